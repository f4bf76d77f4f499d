// Gives each tile the combined total of the tiles before it, in the same pass that reads them.
//
// This is decoupled look-back (Merrill and Garland, 2016) on two levels. Tiles form groups of 32.
// A tile posts its total, and reads the totals before it in its group. The last tile of a group
// posts for the whole group instead: first the group's total (partial), then that of everything up
// to its end (complete). One warp's reads therefore span 1,024 tiles, so no walk is needed, and the
// order of combination does not depend on timing, so float results repeat.
#pragma once

#include "kernels/common/mailbox.cuh"

namespace cudpp::kernels {

// Consecutive blocks form a chain, such as the tiles of one row; `position` is this block's place.
template <class Op>
class LookBack {
 public:
  using T = typename Op::Value;

  CUDPP_DEVICE LookBack(const Mailbox<T>& mailbox, u32 position)
      : mailbox_(mailbox), slot_(position % kGroupTiles), group_(position / kGroupTiles) {}

  // Called by one warp. Posts the tile's total, and returns that of the group's earlier tiles.
  CUDPP_DEVICE T earlier_tiles_in_group(T tile_total) const {
    if (!ends_group() && lane_index() == 0) mailbox_.post(block_index(), tile_total);
    const T before = warp_reduce<Op>(
        lane_index() < slot_ ? mailbox_.wait_for(group_start() + lane_index()) : Op::identity());
    if (ends_group() && lane_index() == 0) {
      mailbox_.post(block_index(), Op::combine(before, tile_total));
    }
    return before;
  }

  // Called by another warp, at the same time. Lane k watches the group k + 1 before this one.
  CUDPP_DEVICE T earlier_groups() const {
    TaggedWord seen = mailbox_.wrap(Op::identity(), Stage::kComplete);  // Before the chain.
    bool watching = lane_index() < group_;
    u32 incomplete = 0;  // The lanes up to the nearest complete group, which is left out.
    for (bool waiting = true; waiting;) {
      if (watching) seen = mailbox_.peek(group_start() - 1 - lane_index() * kGroupTiles);
      const u32 complete = ballot(mailbox_.has_reached(seen, Stage::kComplete));
      const u32 missing = ballot(!mailbox_.has_reached(seen, Stage::kPartial));
      incomplete = ~complete & (complete - 1);
      watching = (incomplete >> lane_index() & 1) != 0;
      waiting = complete == 0 || (missing & incomplete) != 0;
    }
    // Oldest first, as the groups themselves do it: the bits are the same wherever this starts.
    const T value = Mailbox<T>::unwrap(seen);
    u32 lane = count_ones(incomplete);
    T before = shuffle(value, lane);
    while (lane-- > 0) before = Op::combine(before, shuffle(value, lane));
    return before;
  }

  // Called by the thread that posted, with the results of the two calls above.
  CUDPP_DEVICE void complete(T earlier_groups, T earlier_tiles, T tile_total) const {
    if (!ends_group()) return;
    mailbox_.post(block_index(),
                  Op::combine(earlier_groups, Op::combine(earlier_tiles, tile_total)),
                  Stage::kComplete);
  }

 private:
  static constexpr u32 kGroupTiles = kWarpSize;

  CUDPP_DEVICE bool ends_group() const { return slot_ == kGroupTiles - 1; }
  CUDPP_DEVICE u32 group_start() const { return block_index() - slot_; }

  Mailbox<T> mailbox_;
  u32 slot_;
  u32 group_;
};

}  // namespace cudpp::kernels
