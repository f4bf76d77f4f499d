// Selects in a row that fits in a warp's registers, when only its first few places are wanted. The
// warp finds a rank that few keys come before, lists those keys, and sorts the list by shuffles.
#pragma once

#include "kernels/top_k/entries.cuh"

namespace cudpp::kernels {

// Places past the row's end have the greatest rank, so they come last.
template <u32 Slots>
class WarpRow {
 public:
  CUDPP_DEVICE static void select(const TopKJob& job, const TopKJob::Segment& row) {
    const WarpRow keys(job, row);
    const TopKJob::Places places = job.places_in(row.length);
    Pair pair = keys.first_entries(static_cast<u32>(places.end));
    put_in_order(pair);
    const u32 indices = pick_bytes(static_cast<u32>(pair[0]), static_cast<u32>(pair[1]), 0x5410);
    CUDPP_UNROLL
    for (u32 half = 0; half < pair.size(); ++half) {
      const u32 place = half * kWarpSize + lane_index();
      // An index has 16 bits, so one shuffle lets neighbouring lanes write neighbouring outputs.
      const u32 index = shuffle(indices, place / 2) >> place % 2 * 16 & 0xFFFF;
      if (place >= places.first && place < places.end) job.write(row, place - places.first, index);
    }
    CUDPP_NO_UNROLL
    for (u64 output = places.end - places.first + lane_index(); output < job.outputs_per_segment();
         output += kWarpSize)
      job.write(row, output, row.length);
  }

 private:
  using Pair = std::array<u64, 2>;
  static constexpr u32 kListed = kTopKWarpPlaces;
  static_assert(kListed == 2 * kWarpSize);

  CUDPP_DEVICE WarpRow(const TopKJob& job, const TopKJob::Segment& row) {
    const auto left = static_cast<int>(opaque(static_cast<u32>(row.length) - lane_index()));
    const auto exists = [left](u32 slot) { return static_cast<int>(slot * kWarpSize) < left; };
    with_width<u32>(job.key_bytes, [&]<class Key>(Key /*key*/) {
      const Key* own = global_array<const Key>(job.keys, row.begin + lane_index());
      unrolled<Slots>([&](u32 slot) {
        ranks_[slot] = exists(slot) ? load_constant(own + u64{slot} * kWarpSize) : 0;
      });
    });
    unrolled<Slots>([&](u32 slot) { ranks_[slot] = exists(slot) ? job.ranks(ranks_[slot]) : ~0U; });
  }

  CUDPP_DEVICE u64 entry(u32 slot) const {
    return u64{ranks_[slot]} << 32 | (slot * kWarpSize + lane_index());
  }

  // Two for each lane, among which are the first `wanted`.
  CUDPP_DEVICE Pair first_entries(u32 wanted) const {
    if (Slots == 2) return {entry(0), entry(1)};
    using List = std::array<u64, kListed>;
    List& list = shared_memory<std::array<List, kTopKWarpRows.large.warps()>>()[warp_index()];
    const auto [bound, has_ties] = bound_for(wanted);
    u32 listed = 0;
    CUDPP_NO_UNROLL
    for (u32 pass = 0; pass < (has_ties ? 2 : 1); ++pass) {
      const u32 least = pass == 0 ? 0 : bound;
      const u32 ranks = pass == 0 ? bound : 1;
      unrolled<Slots>([&](u32 slot) {
        const bool is_chosen = ranks_[slot] - least < ranks;
        const u32 chosen = ballot(is_chosen);
        const u32 place = listed + count_ones(chosen & lower_lanes());
        if (is_chosen && place < kListed) list[place] = entry(slot);
        listed += count_ones(chosen);
      });
    }
    sync_warp();
    const auto at = [&](u32 place) { return place < listed ? list[place] : ~u64{0}; };
    return {at(lane_index()), at(kWarpSize + lane_index())};
  }

  // The keys before it fit in the list. If they are too few, the first that tie with it follow.
  struct Bound {
    u32 rank;
    bool has_ties;
  };

  // Each lane has two groups of keys. As many keys as the list holds are no greater than the
  // greatest of the groups' least, and the search by halves starts from there.
  CUDPP_DEVICE Bound bound_for(u32 wanted) const {
    std::array<u32, 2> least{~0U, ~0U};
    unrolled<Slots>([&](u32 slot) { least[slot % 2] = std::min(least[slot % 2], ranks_[slot]); });
    u32 low = warp_min(std::min(least[0], least[1]));
    u32 high = ~warp_min(~std::max(least[0], least[1]));
    CUDPP_NO_UNROLL
    while (low < high) {
      const u32 middle = high - (high - low) / 2;
      u32 countdown = 0;
      unrolled<Slots>(
          [&](u32 slot) { countdown = decrement_if_less(countdown, ranks_[slot], middle); });
      const u32 lesser = warp_sum(-countdown);
      if (lesser >= wanted && lesser <= kListed) return {middle, false};
      lesser < wanted ? low = middle : high = middle - 1;
    }
    return {low, true};
  }

  // A bitonic sort, in which a lane has two adjacent places.
  CUDPP_DEVICE static void put_in_order(Pair& pair) {
    CUDPP_UNROLL
    for (u32 lanes = 1; lanes <= kWarpSize; lanes *= 2) {
      const bool rises = (lane_index() & lanes) == 0;
      CUDPP_UNROLL
      for (u32 distance = lanes / 2; distance != 0; distance /= 2) {
        const bool keeps_lesser = rises == ((lane_index() & distance) == 0);
        for (u64& own : pair) {
          const u64 other = shuffle(own, lane_index() ^ distance);
          own = (other < own) == keeps_lesser ? other : own;
        }
      }
      if ((pair[1] < pair[0]) == rises) pair = {pair[1], pair[0]};
    }
  }

  std::array<u32, Slots> ranks_;
};

template <TileShape Shape>
CUDPP_DEVICE void select_in_warp_rows(const TopKJob& job) {
  constexpr u32 kSlots = Shape.items_per_thread;
  const u64 number = u64{block_index()} * Shape.warps() + uniform(warp_index());
  if (number >= job.segments.count.most) return;
  const TopKJob::Segment row{number, number * job.segments.pitch, job.segments.length.most};
  if constexpr (kSlots > 8) {
    if (row.length <= u64{8} * kWarpSize) return WarpRow<8>::select(job, row);
  }
  WarpRow<kSlots>::select(job, row);
}

}  // namespace cudpp::kernels
