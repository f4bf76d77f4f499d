// Reads a part's table for one bucket: how large that is, where it belongs, and where each of its
// items lies. Each warp takes an equal share of the tiles.
#pragma once

#include "kernels/sort/items.cuh"

namespace cudpp::kernels {

// The part of a tile that belongs to one bucket.
struct Run {
  u32 start;
  u32 end;

  CUDPP_DEVICE u32 length() const { return end - start; }
};

class BucketRuns {
 public:
  struct Sums {
    u64 before;  // The part's items in lower buckets.
    u64 size;
    u64 before_warp;  // The bucket's items in the tiles of earlier warps.
  };

  BucketRuns() = default;

  // Of the tiles from `first` up to `end`.
  CUDPP_DEVICE BucketRuns(const SortParams& params, u32 level, const Runs& runs, u32 first, u32 end)
      : starts_(params.tables[level % 2].starts + runs.starts), tiles_(runs.tiles) {
    const u32 share = (end - first + warp_count() - 1) >> params.layout.warp_bits;
    first_tile_ = uniform(std::min(first + warp_index() * share, end));
    end_tile_ = uniform(std::min(first_tile_ + share, end));
    first_run_ = run_in(first_tile_ + lane_index());
  }

  // Has one barrier, and needs another before its next use.
  CUDPP_DEVICE Sums add_up() const {
    using Pair = std::array<u64, 2>;
    const Run all = add_up_lane();
    const Pair of_warp = from_each_warp(
        commons().sums, Pair{warp_sum(u64{all.start}), warp_sum(u64{all.length()})}, Pair{});
    return {warp_sum(of_warp[0]), warp_sum(of_warp[1]),
            warp_sum(lane_index() < warp_index() ? of_warp[1] : 0)};
  }

  // The same for runs of few items. Gives only those in the tiles of earlier warps.
  CUDPP_DEVICE u32 add_up_few() const {
    return scan_warps(warp_sum(add_up_lane().length())).before;
  }

  // All lanes call visit(tile, run, lengths) for 32 runs at a time, which may be empty. The last
  // argument scans the lengths of those.
  template <class Visit>
  CUDPP_DEVICE void for_each_run(Visit visit) const {
    Run ahead = first_run_;
    CUDPP_NO_UNROLL
    for (u32 tile = first_tile_; tile < end_tile_; tile += kWarpSize) {
      const Run run = ahead;
      if (tile + kWarpSize < end_tile_) ahead = run_in(tile + kWarpSize + lane_index());
      const u32 inclusive = warp_inclusive_scan<Add<u32>>(run.length());
      visit(tile + lane_index(), run,
            Scanned<u32>{inclusive - run.length(), shuffle(inclusive, kWarpSize - 1)});
    }
  }

  // Looks for the item at k * stride + jitter(k) in the bucket, for each k below `count`. The
  // jitter is less than the stride. Calls found(k, its tile, its run's start, its index in that).
  template <class Jitter, class Found>
  CUDPP_DEVICE void find_items(u64 before_warp, u32 count, u64 stride, Jitter jitter,
                               Found found) const {
    u64 before = before_warp;
    auto next = static_cast<u32>(before / stride);
    for_each_run([&](u32 tile, Run run, Scanned<u32> lengths) {
      for (u32 passed = kWarpSize; passed == kWarpSize; next += passed) {
        const u32 k = next + lane_index();
        const u64 position = k * stride + jitter(k);
        const bool is_passed = k < count && position < before + lengths.total;
        passed = count_ones(ballot(is_passed));
        if (passed == 0) break;
        const auto wanted = static_cast<u32>(position - before);
        const u32 lane = last_lane_at_most(lengths.before, wanted);
        const u32 start = shuffle(run.start, lane);
        const u32 index = wanted - shuffle(lengths.before, lane);
        if (is_passed && position >= before) found(k, tile - lane_index() + lane, start, index);
      }
      before += lengths.total;
    });
  }

 private:
  CUDPP_DEVICE Run add_up_lane() const {
    Run all = first_run_;
    CUDPP_NO_UNROLL
    for (u32 tile = first_tile_ + kWarpSize; tile < end_tile_; tile += kTileStep) {
      const auto runs =
          batch_of([&](u32 i) { return run_in(tile + i * kWarpSize + lane_index()); });
      in_batch([&](u32 i) { all = {all.start + runs[i].start, all.end + runs[i].end}; });
    }
    return all;
  }

  // The table has the ends of a bucket's runs right after their starts.
  CUDPP_DEVICE Run run_in(u32 tile) const {
    const auto entry = [&](u32 index) -> u32 {
      return tile < end_tile_ ? *global_item<const u16>(starts_, index, sizeof(u16)) : 0;
    };
    return {entry(tile), entry(tiles_ + tile)};
  }

  // The lanes' values never fall, and the first is 0.
  CUDPP_DEVICE static u32 last_lane_at_most(u32 value, u32 limit) {
    u32 lane = 0;
    CUDPP_UNROLL
    for (u32 step = kWarpSize / 2; step != 0; step /= 2) {
      if (shuffle(value, lane + step) <= limit) lane += step;
    }
    return lane;
  }

  const u16* starts_ = nullptr;
  u32 tiles_ = 0;
  u32 first_tile_ = 0;
  u32 end_tile_ = 0;
  Run first_run_{};
};

}  // namespace cudpp::kernels
