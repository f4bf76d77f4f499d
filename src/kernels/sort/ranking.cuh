// Gives each key of a block its place in the order of one digit.
//
// One atomic a key is stable only if lanes that meet at a counter are served in lane order. GPUs do
// so, but NVIDIA does not promise it. So every caller checks the order that results, and if it is
// wrong ranks again by ballots, which rest on documented behaviour alone.
#pragma once

#include "kernels/sort/rows.cuh"

namespace cudpp::kernels {

enum class RankBy { kAtomics, kBallots };

class Ranking {
 public:
  // Each warp with keys has a counter for each value of the digit, and the block has a thread.
  CUDPP_DEVICE Ranking(const SortLayout& layout, Digit digit)
      : layout_(layout), digit_(digit), stride_(std::max(digit.values(), u32{kVectorWords})) {}

  // Calls on_run(start, count) in the thread whose index is the digit.
  // Leaves each counter at the place of its first key, and ends with a barrier.
  template <class Rows, class OnRun>
  CUDPP_DEVICE void count(const Rows& rows, OnRun on_run) {
    if (warp_index() < layout_.key_warps) count_in_warp(rows);
    sync_block();

    // Warps with no digits skip the scan, which leaves the SM to those that have.
    auto& totals = shared_memory<std::array<u32, kWarpSize>>();
    const u32 digit = thread_index();
    const bool warp_has_digits = warp_index() * kWarpSize <= digit_.mask;
    u32 count = 0;
    u32 place = 0;
    if (warp_has_digits) {
      if (digit <= digit_.mask)
        for_each_warp(digit, [&](u32& /*counter*/, u32 own) { count += own; });
      place = warp_inclusive_scan<Add<u32>>(count) - count;
      if (lane_index() == kWarpSize - 1) totals[warp_index()] = place + count;
    }
    sync_block();
    if (warp_has_digits) place += warp_sum(lane_index() < warp_index() ? totals[lane_index()] : 0);
    if (digit <= digit_.mask) {
      on_run(place, count);
      for_each_warp(digit, [&](u32& counter, u32 own) {
        counter = place;
        place += own;
      });
    }
    sync_block();
  }

  // Calls put(row, place) for each key of the thread.
  template <class Rows, class Put>
  CUDPP_DEVICE void rank(const Rows& rows, RankBy method, Put put) const {
    u32* cursors = own_counters();
    if (method == RankBy::kBallots) {
      rows.deal(
          [&](u32 row) { return place_by_ballots(cursors, digit_.of(rows[row]), rows.holds(row)); },
          put);
    } else if (common_ == kNone) {
      rows.deal(
          [&](u32 row) {
            const u32 place = rows.holds(row) ? atomic_add(&cursors[digit_.of(rows[row])], 1U) : 0;
            expect_lockstep();
            return place;
          },
          put);
    } else if (is_unanimous_) {
      const u32 first = cursors[common_] + lane_index() - rows.first_index();
      rows.deal([&](u32 row) { return first + rows.index(row); }, put);
    } else {
      u32 cursor = cursors[common_];
      u32* idle = &shared_memory<IdleCounters>().of_lane[lane_index()];
      rows.deal(
          [&](u32 row) {
            const u32 digit = digit_.of(rows[row]);
            const u32 crowd = ballot(digit == common_);
            const u32 in_crowd = cursor + count_ones(crowd & lower_lanes());
            cursor += count_ones(crowd);
            const bool is_single = digit != common_ && rows.holds(row);
            const u32 single = atomic_add(is_single ? &cursors[digit] : idle, 1U);
            return is_single ? single : in_crowd;
          },
          put);
    }
  }

 private:
  static constexpr u32 kNone = ~0U;
  static constexpr u32 kVectorWords = sizeof(Vector) / sizeof(u32);

  // For lanes with nothing to count, since that is cheaper than a branch.
  struct IdleCounters {
    std::array<u32, kWarpSize> of_lane;
  };

  // Without `opaque`, every access would add up the offset again.
  CUDPP_DEVICE u32* own_counters() const {
    return launch_memory<u32>(opaque(layout_.counters + warp_index() * stride_ * u32{sizeof(u32)}));
  }

  template <class Rows>
  CUDPP_DEVICE void count_in_warp(const Rows& rows) {
    u32* counts = own_counters();
    CUDPP_NO_UNROLL
    for (u32 vector = lane_index(); vector < stride_ / kVectorWords; vector += kWarpSize) {
      reinterpret_cast<Vector*>(counts)[vector] = {};
    }
    sync_warp();
    rows.for_each_key([&](u32 row) { atomic_add(&counts[digit_.of(rows[row])], 1U); });
    sync_warp();
    find_common_digit(digit_.of(rows[Rows::kTail]), rows.warp_keys());
  }

  // Atomics on one counter take turns, so a digit that a quarter of the warp's keys share is ranked
  // by a ballot. One row is enough to meet it.
  CUDPP_DEVICE void find_common_digit(u32 digit, u32 warp_keys) {
    const u32 best = ~warp_min(~(own_counters()[digit] << 16 | digit));
    common_ = (best >> 16) * 4 > warp_keys ? best & 0xFFFF : kNone;
    is_unanimous_ = best >> 16 == warp_keys;
  }

  // Reads the counters of a few warps at a time, and then calls use(counter, count) for each.
  template <class Use>
  CUDPP_DEVICE void for_each_warp(u32 digit, Use use) const {
    u32* counters = launch_memory<u32>(layout_.counters);
    CUDPP_NO_UNROLL
    for (u32 warp = 0; warp < layout_.key_warps; warp += kSortWarpStep) {
      std::array<u32, kSortWarpStep> counts;
      CUDPP_UNROLL
      for (u32 i = 0; i < kSortWarpStep; ++i) counts[i] = counters[digit + (warp + i) * stride_];
      CUDPP_UNROLL
      for (u32 i = 0; i < kSortWarpStep; ++i)
        use(counters[digit + (warp + i) * stride_], counts[i]);
    }
  }

  CUDPP_DEVICE u32 place_by_ballots(u32* cursors, u32 digit, bool has_key) const {
    u32 peers = ballot(has_key);
    CUDPP_NO_UNROLL
    for (u32 bit = 1; bit <= digit_.mask; bit *= 2) peers &= lanes_agreeing_in(digit, bit);
    const u32 place = cursors[digit] + count_ones(peers & lower_lanes());
    sync_warp();
    if (peers >> lane_index() == 1) cursors[digit] = place + 1;  // The highest peer.
    sync_warp();
    return place;
  }

  const SortLayout& layout_;
  Digit digit_;
  u32 stride_;
  u32 common_ = kNone;
  bool is_unanimous_ = false;
};

}  // namespace cudpp::kernels
