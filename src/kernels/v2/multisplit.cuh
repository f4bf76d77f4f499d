// A multisplit in place must move each key twice, so it needs no pass just for counting. The first
// launch orders each tile by bucket into a spare array, and counts. After a scan of the counts, the
// second moves each tile's runs to their places.
#pragma once

#include <algorithm>
#include <utility>

#include "kernels/common/block.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/tuning/v2.hpp"
#include "kernels/v2/params.hpp"

namespace cudpp::kernels {

class SplitTile {
 public:
  CUDPP_DEVICE static void order(const MultisplitParams& params) {
    const SplitTile tile(params);
    const Words keys = tile.load(params.job.keys);
    tile.prefetch_ahead();
    Words places = tile.ranks_in_warp(keys);
    tile.add_up_counts();
    for_own([&](u32 i, u32 /*index*/) {
      places[i] = shared().counts[warp_index()][places[i] >> 16] + (places[i] & 0xFFFF);
    });
    tile.store_in_order(params.spare_keys, keys, places);
    if (params.job.values == nullptr) return;
    const Words values = tile.load(params.job.values);
    sync_block();
    tile.store_in_order(params.spare_values, values, places);
  }

  CUDPP_DEVICE static void deal(const MultisplitParams& params) {
    const SplitTile tile(params);
    const Words keys = tile.load(params.spare_keys);
    auto& shifts = shared_memory<std::array<u32, kShape.threads>>();
    if (thread_index() < params.job.buckets)
      shifts[thread_index()] = tile.count_of(thread_index()) - tile.start_of(thread_index());
    sync_block();
    Words places = tile.buckets_of(keys);
    for_own([&](u32 i, u32 index) { places[i] = shifts[places[i]] + index; });
    const auto put = [&](u32* array, const Words& words) {
      for_own([&](u32 i, u32 index) {
        if (index < tile.size_) array[places[i]] = words[i];
      });
    };
    put(params.job.keys, keys);
    if (params.job.values != nullptr) put(params.job.values, tile.load(params.spare_values));
  }

 private:
  static constexpr TileShape kShape = kMultisplitShape;
  using Words = std::array<u32, kShape.items_per_thread>;

  struct Shared {
    std::array<std::array<u16, kShape.threads>, kShape.warps()> counts;  // By warp and bucket.
    WarpTotals<u32, kShape> totals;
    std::array<u32, kShape.items()> stage;
  };

  CUDPP_DEVICE explicit SplitTile(const MultisplitParams& params)
      : params_(params),
        first_(block_index() * kShape.items()),
        size_(std::min(params.job.n - first_, kShape.items())) {}

  CUDPP_DEVICE static Shared& shared() { return shared_memory<Shared>(); }

  // Each warp has a stretch of the tile, and takes 32 adjacent keys at a time.
  template <class Visit>
  CUDPP_DEVICE static void for_own(Visit visit) {
    CUDPP_UNROLL
    for (u32 i = 0; i < kShape.items_per_thread; ++i)
      visit(i, (warp_index() * kShape.items_per_thread + i) * kWarpSize + lane_index());
  }

  CUDPP_DEVICE u32& count_of(u32 bucket) const {
    return params_.counts[bucket * block_count() + block_index()];
  }
  CUDPP_DEVICE u16& start_of(u32 bucket) const {
    return params_.starts[block_index() * params_.job.buckets + bucket];
  }

  CUDPP_DEVICE Words load(const u32* array) const {
    const u32* own = global_array<const u32>(array, first_);
    Words words;
    for_own([&](u32 i, u32 index) { words[i] = index < size_ ? own[u64{index}] : 0; });
    return words;
  }

  CUDPP_DEVICE void prefetch_ahead() const {
    const u64 first = u64{block_index() + kMultisplitTilesAhead} * kShape.items();
    if (thread_index() != 0) return;
    if (first + kShape.items() <= params_.job.n)
      prefetch_items(params_.job.keys + first, kShape.items());
    if (params_.job.values != nullptr) prefetch_items(params_.job.values + first_, size_);
  }

  // The places past the array's end go last.
  CUDPP_DEVICE Words buckets_of(const Words& keys) const {
    Words buckets;
    params_.job.mapper.simplified([&](auto map) {
      for_own([&](u32 i, u32 index) {
        buckets[i] = index < size_ ? map(keys[i]) : params_.job.buckets - 1;
      });
    });
    return buckets;
  }

  // Each key's bucket, above the number of the warp's earlier keys in it.
  CUDPP_DEVICE Words ranks_in_warp(const Words& keys) const {
    auto& counts = shared().counts[warp_index()];
    for (u32 bucket = lane_index(); bucket < kShape.threads; bucket += kWarpSize)
      counts[bucket] = 0;
    Words ranks = buckets_of(keys);
    Words peers;
    for_own([&](u32 i, u32 /*index*/) { peers[i] = lanes_agreeing_in(ranks[i], 1); });
    CUDPP_NO_UNROLL
    for (u32 bit = 2; bit < params_.job.buckets; bit *= 2)
      for_own([&](u32 i, u32 /*index*/) { peers[i] &= lanes_agreeing_in(ranks[i], bit); });
    for_own([&](u32 i, u32 /*index*/) {
      const u32 bucket = ranks[i];
      sync_warp();
      const u32 rank = counts[bucket] + count_ones(peers[i] & lower_lanes());
      sync_warp();
      if (peers[i] >> lane_index() == 1) counts[bucket] = static_cast<u16>(rank + 1);
      ranks[i] = bucket << 16 | rank;
    });
    return ranks;
  }

  // Turns each warp's counts into the places of its first keys, and reports the tile's.
  CUDPP_DEVICE void add_up_counts() const {
    const u32 bucket = thread_index();
    sync_block();
    u32 count = 0;
    for (const auto& of_warp : shared().counts) count += of_warp[bucket];
    const u32 start = block_scan<Add<u32>>(count, shared().totals).before;
    u32 place = start;
    for (auto& of_warp : shared().counts)
      place += std::exchange(of_warp[bucket], static_cast<u16>(place));
    if (bucket < params_.job.buckets) {
      count_of(bucket) = std::min(count, size_ - start);
      start_of(bucket) = static_cast<u16>(start);
    }
    sync_block();
  }

  CUDPP_DEVICE void store_in_order(u32* array, const Words& words, const Words& places) const {
    for_own([&](u32 i, u32 /*index*/) { shared().stage[places[i]] = words[i]; });
    sync_block();
    for_own([&](u32 /*i*/, u32 index) {
      if (index < size_) array[first_ + index] = shared().stage[index];
    });
  }

  const MultisplitParams& params_;
  u32 first_;
  u32 size_;
};

}  // namespace cudpp::kernels
