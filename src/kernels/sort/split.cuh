// Makes a part of a bucket: chooses how to split it, and adds its tasks to the next level.
//
// A bucket can be finished only from the spare arrays, since it is written to the output. So a part
// whose tiles go to the output needs one more level in any case.
#pragma once

#include "kernels/sort/dispatcher.cuh"
#include "kernels/sort/sample.cuh"

namespace cudpp::kernels {

template <class Code>
class Split {
 public:
  // The bucket is the one in the commons.
  CUDPP_DEVICE Split(const SortParams& params, u32 level, u64 before_warp)
      : params_(params),
        level_(level),
        bucket_(commons().being_split),
        before_warp_(before_warp),
        size_(static_cast<f32>(bucket_.size)),
        tables_(params.tables[level % 2 ^ 1]),
        grain_(params.grain) {
    if (const ItemCount& length = params.job.segments.length; length.on_device != nullptr)
      grain_ = Grain::of(length.get(), params.workers, params.layout.capacity, params.least_tile);
    // Each part ends with a short tile, and those must not make one more wave of tasks.
    const u32 more = (grain_.tile_items / 12 + kTileStep) / kTileStep * kTileStep;
    if (level != 0)
      grain_.tile_items = std::min(grain_.tile_items + more, u32{params.layout.capacity});
  }

  CUDPP_DEVICE void run(const Dispatcher& dispatcher) const {
    const auto tiles = static_cast<u32>(ceil_div(bucket_.size, grain_.tile_items));
    const Choice choice = choose();
    const u32 buckets = choice.fan.buckets;
    const auto first = dispatcher.add_part({1, tiles, buckets, (buckets + 1) * tiles});
    if (!uniform(first.has_value())) return;
    if (thread_index() == 0) {
      *global_array<Part>(tables_.parts + first->parts) = {bucket_,
                                                           choice.low,
                                                           choice.high,
                                                           first->tiles,
                                                           first->buckets,
                                                           first->starts,
                                                           tiles,
                                                           static_cast<u16>(grain_.tile_items),
                                                           static_cast<u16>(buckets),
                                                           choice.method,
                                                           choice.fan.to};
    }
    if (thread_index() < buckets) {
      const u64 floor = thread_index() == 0 ? bucket_.least : choice.own_floor;
      global_array<BucketTask>(tables_.buckets)[first->buckets + thread_index()] = {
          floor, first->parts, choice.own_portion};
    }
    add_tiles(global_array<TileTask>(params_.tiles + first->tiles), tiles, first->parts);
  }

 private:
  struct Fan {
    Side to;
    u32 buckets;
  };

  struct Choice {
    Fan fan;
    SplitBy method = SplitBy::kNothing;
    Code own_floor = 0;  // Of the bucket that is the thread's index.
    Code low = 0;
    Code high = 0;
    Portion own_portion{};
  };

  CUDPP_DEVICE BucketRuns runs() const {
    return {params_, level_, bucket_.from, 0, bucket_.from.tiles};
  }

  CUDPP_DEVICE Side other_side() const {
    return bucket_.from.side == Side::kSpare ? Side::kOutput : Side::kSpare;
  }

  CUDPP_DEVICE f32 pieces_of(u32 items) const {
    return rough_quotient(size_, static_cast<f32>(items));
  }

  // The scratch has room for this many. Every bucket in the output becomes a part.
  CUDPP_DEVICE u32 most_buckets(Side to) const {
    constexpr f32 kJustUnderOne = 1 - 0x1p-20F;
    const u32 least = to == Side::kOutput ? params_.layout.capacity : grain_.least_bucket;
    const u64 ranks = std::min<u64>(bucket_.most - bucket_.least, kMostBuckets) + 1;
    return std::min(
        std::min(static_cast<u32>(pieces_of(least) * kJustUnderOne), static_cast<u32>(ranks)),
        u32{tables_.most_buckets});
  }

  // So that the buckets fill that much of a block, after this level or after the next.
  CUDPP_DEVICE Fan fan_for(u32 percent) const {
    const u32 most = tables_.most_buckets;
    const u32 needed = static_cast<u32>(100 * pieces_of(params_.layout.capacity * percent)) + 1;
    const u32 roomy = level_ != 0 ? needed + needed / kSortSpareBucketsOneIn : needed;
    u32 wanted = std::max(roomy, static_cast<u32>(pieces_of(grain_.bucket_items)));
    // A second wave of buckets takes as long however few it has.
    if (level_ == 0 && wanted > params_.workers)
      wanted = std::max(wanted, std::min(2 * params_.workers, most));
    const bool takes_two =
        needed > most && needed <= most * params_.tables[level_ % 2].most_buckets;
    if (other_side() == Side::kSpare && (bucket_.from.side == Side::kOutput || !takes_two))
      return {Side::kSpare, std::min(wanted, most_buckets(Side::kSpare))};
    // This level takes a little more than its share, since its buckets vary in size.
    constexpr f32 kLead = 1.25F;
    const auto root = static_cast<u32>(kLead * rough_root(static_cast<f32>(wanted)));
    const u32 buckets = std::min(root, most_buckets(Side::kOutput));
    return {Side::kOutput, buckets > 2 ? buckets : 1};
  }

  // Enough that hardly any bucket is too large for what comes next. With k keys of the sample in
  // each, the root of a bucket's size varies by 1 / (2 sqrt(k)), and this allows four times that.
  CUDPP_DEVICE u32 sample_size(Fan fan) const {
    constexpr f32 kLeastMargin = 0.3F;
    constexpr f32 kLeastEach = 5;
    const auto buckets = static_cast<f32>(fan.buckets);
    const u32 next_fan = fan.to == Side::kSpare ? 1 : params_.tables[level_ % 2].most_buckets / 2;
    f32 room = rough_quotient(buckets, pieces_of(params_.layout.capacity * next_fan));
    if (level_ != 0 && fan.to == Side::kSpare) room = std::min(room, 100.F / kSortSampledPercent);
    const f32 margin = std::max(rough_root(room) - 1, f32{kLeastMargin});
    const f32 each = std::max(rough_quotient(4, margin * margin), f32{kLeastEach});
    const u32 wanted = std::max(static_cast<u32>(each * buckets), u32{kSortSmallSample});
    const auto most = static_cast<u32>(std::min<u64>(params_.layout.most_samples, bucket_.size));
    return std::min(wanted + kTileStep / 2, most) / kTileStep * kTileStep;
  }

  CUDPP_DEVICE Choice choose() const {
    if (uniform(bucket_.least >= bucket_.most))
      return {{other_side(), other_side() == Side::kSpare ? 1U : 0U}};
    if (uniform(bucket_.size <= params_.layout.capacity)) return {{Side::kSpare, 1}};
    const Fan fan = fan_for(kSortSampledPercent);
    if (uniform(fan.buckets) == 1) return {fan};
    if (uniform(level_ >= params_.sampled_levels && fan.to == Side::kSpare)) return by_bounds();

    Sample<Code> sample(params_, bucket_, runs(), before_warp_, uniform(sample_size(fan)));
    const KeyRange<Code>& range = sample.range();
    // The first bucket and the last take the keys that the sample missed.
    const Code low = range.least - (range.least != bucket_.least ? 1 : 0);
    const Code high = range.most() + (range.most() != bucket_.most ? 1 : 0);
    if (uniform(high - low < kMostBuckets) && uniform(high - low < most_buckets(other_side()))) {
      const Fan each{other_side(), static_cast<u32>(high - low) + 1};
      return {each, SplitBy::kValue, low + thread_index(), low, high};
    }
    if (!sample.is_small() || uniform(fan.to) == Side::kOutput) {
      constexpr u32 kLeastInterval = 8;  // Narrower ones would differ much in width.
      Fan even = fan_for(kSortEvenPercent);
      const bool is_wide =
          range.span() >= std::max(kLeastInterval * even.buckets, u32{kMostBuckets});
      const f32 peak = uniform(is_wide && even.buckets > 1) ? sample.peak_if_even(even.buckets) : 0;
      // A slice of other keys may have a short step in its density, which a sample cannot tell from
      // chance, so leave room for one.
      const f32 safe = peak * static_cast<f32>(even.buckets) *
                       pieces_of(params_.layout.capacity * kSortPeakPercent / 100);
      if (level_ != 0 && fan.to == Side::kSpare && even.to == Side::kSpare)
        even.buckets = std::max(even.buckets, std::min(static_cast<u32>(safe), fan.buckets));
      if (uniform(peak != 0)) return {even, SplitBy::kInterval, 0, range.least, range.most()};
    }
    sample.sort(level_ != 0);
    return by_search(sample, fan);
  }

  // Cuts cannot fall between equal keys, so with many of those the buckets should be smaller. If
  // most buckets would hold one key, one level does instead of two.
  CUDPP_DEVICE Choice by_search(const Sample<Code>& sample, Fan fan) const {
    if (uniform(other_side()) == Side::kSpare) {
      const bool is_last = fan.to == Side::kSpare;
      const u32 finer = std::min(is_last ? 2 * fan.buckets : ~0U, most_buckets(Side::kSpare));
      if (sample.repeats(finer) > (is_last ? 0 : finer * 3 / 5)) fan = {Side::kSpare, finer};
    }
    const u32 own = std::min(thread_index(), fan.buckets - 1);
    const auto [floor, portion] = sample.cut(own, fan.buckets, static_cast<Code>(bucket_.most));
    return {fan, SplitBy::kSearch, floor, 0, 0, portion};
  }

  // Each such level narrows the ranks, so the sort ends whatever keys the samples meet.
  CUDPP_DEVICE Choice by_bounds() const {
    const u32 buckets = most_buckets(Side::kSpare);
    const u64 span = bucket_.most - bucket_.least;
    const u64 step = std::min((span / buckets + 1) * thread_index(), span);
    return {{Side::kSpare, buckets}, SplitBy::kSearch, static_cast<Code>(bucket_.least + step)};
  }

  CUDPP_DEVICE void add_tiles(TileTask* tasks, u32 tiles, u32 part) const {
    if (uniform(bucket_.from.side) == Side::kInput) {
      if (params_.roots != 1) for_each_index(tiles, [&](u32 tile) { tasks[tile].part = part; });
      return;
    }
    if (thread_index() == 0) tasks[tiles - 1].last_run = bucket_.from.tiles - 1;
    runs().find_items(
        before_warp_, tiles, grain_.tile_items, [](u32 /*tile*/) { return 0U; },
        [&](u32 tile, u32 run, u32 /*start*/, u32 index) {
          tasks[tile].part = part;
          tasks[tile].first_run = run;
          tasks[tile].skipped = index;
          if (tile != 0) tasks[tile - 1].last_run = run;
        });
  }

  const SortParams& params_;
  u32 level_;
  const Bucket& bucket_;
  u64 before_warp_;
  f32 size_;
  const LevelTables& tables_;  // Of the next level.
  Grain grain_;
};

}  // namespace cudpp::kernels
