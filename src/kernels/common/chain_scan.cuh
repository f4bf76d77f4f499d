// A scan across every warp of a chain of blocks: the core of scan, segmented scan and compact.
#pragma once

#include <array>

#include "kernels/common/look_back.cuh"

namespace cudpp::kernels {

template <class Op, TileShape Shape>
class ChainScan {
 public:
  using T = typename Op::Value;

  struct Storage {
    u64 spent_tags;
    WarpTotals<T, Shape> warp_totals;
    WarpTotals<T, Shape> earlier_warps;
    T earlier_tiles;
    T earlier_groups;
  };

  // Construct this before loading the tile. `position` is the block's place in its chain.
  CUDPP_DEVICE ChainScan(Storage& storage, const TileStates& states, u32 position)
      : storage_(storage),
        states_(states),
        position_(position),
        spent_tags_(Mailbox<T>::read_counter(states)) {}

  // Takes each warp's total, and returns that of all the warps before it in the chain.
  CUDPP_DEVICE T before_warp(T warp_total) const {
    if (thread_index() == 0) storage_.spent_tags = spent_tags_;
    if (lane_index() == 0) storage_.warp_totals[warp_index()] = warp_total;
    sync_block();
    if (states_.counter == nullptr) return shuffle(scan_warp_totals().before, warp_index());

    // Three warps each wait for one round trip to L2, side by side.
    const Mailbox<T> mailbox(states_, storage_.spent_tags);
    const LookBack<Op> look_back(mailbox, position_);
    T tile_total = Op::identity();
    if (warp_index() == 0) {
      const Scanned<T> warps = scan_warp_totals();
      tile_total = warps.total;
      const T earlier_tiles = look_back.earlier_tiles_in_group(tile_total);
      if (lane_index() < kWarps) storage_.earlier_warps[lane_index()] = warps.before;
      if (lane_index() == 0) storage_.earlier_tiles = earlier_tiles;
    } else if (warp_index() == 1) {
      const T earlier_groups = look_back.earlier_groups();
      if (lane_index() == 0) storage_.earlier_groups = earlier_groups;
    } else if (thread_index() == 2 * kWarpSize) {
      mailbox.check_in();
    }
    sync_block();

    const T groups = storage_.earlier_groups;
    const T tiles = storage_.earlier_tiles;
    if (thread_index() == 0) look_back.complete(groups, tiles, tile_total);
    return Op::combine(groups, Op::combine(tiles, storage_.earlier_warps[warp_index()]));
  }

  // Replaces the total of each of a Tile's vectors with that of everything before it in the chain.
  template <std::size_t Vectors>
  CUDPP_DEVICE void before_vectors(std::array<T, Vectors>& values) const {
    T warp_total = Op::identity();
    CUDPP_UNROLL
    for (T& value : values) {
      const Scanned<T> lanes = warp_scan<Op>(value);
      value = Op::combine(warp_total, lanes.before);
      warp_total = Op::combine(warp_total, lanes.total);
    }
    const T before = before_warp(warp_total);
    CUDPP_UNROLL
    for (T& value : values) value = Op::combine(before, value);
  }

 private:
  static constexpr u32 kWarps = Shape.warps();
  static_assert(kWarps >= 3);

  CUDPP_DEVICE Scanned<T> scan_warp_totals() const {
    return warp_scan<Op, kWarps>(lane_index() < kWarps ? storage_.warp_totals[lane_index()]
                                                       : Op::identity());
  }

  Storage& storage_;
  TileStates states_;
  u32 position_;
  u64 spent_tags_;
};

}  // namespace cudpp::kernels
