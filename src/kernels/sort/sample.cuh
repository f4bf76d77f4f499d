// Some of a bucket's keys, one from each of so many equal stretches, and what they say of the rest.
#pragma once

#include <utility>

#include "kernels/sort/block_sort.cuh"
#include "kernels/sort/rows.cuh"
#include "kernels/sort/runs.cuh"

namespace cudpp::kernels {

template <class Code>
class Sample {
 public:
  // Has barriers, as have the other functions. The count is a multiple of kTileStep.
  CUDPP_DEVICE Sample(const SortParams& params, const Bucket& bucket, const BucketRuns& runs,
                      u64 before_warp, u32 count)
      : params_(params), rows_(params.layout, count) {
    const u64 stride = bucket.size / count;
    const auto jitter = [most = static_cast<u32>(std::min<u64>(stride, ~0U))](u32 k) {
      const u32 hash = (k + 1) * 0x9E3779B9U;
      return multiply_high((hash ^ hash >> 15) * 0x85EBCA6BU, most);
    };
    u64* places = sole_memory<u64>(kKeysOffset);
    const bool is_input = uniform(bucket.from.side) == Side::kInput;
    if (!is_input) {
      runs.find_items(before_warp, count, stride, jitter,
                      [&](u32 k, u32 tile, u32 start, u32 index) {
                        places[k] = u64{tile} * bucket.from.tile_items + start + index;
                      });
      sync_block();
    }
    const SortJob& job = params.job;
    u8* keys = items_at(params, bucket.from.side, bucket.from.first, bucket.padding).keys;
    rows_.for_each_batch([&](u32 first) {
      const auto chosen = batch_of([&](u32 i) {
        const u32 k = rows_.index(first + i);
        return is_input ? k * stride + jitter(k) : places[k];
      });
      with_key_type<Code>(job.key_bytes, [&]<class Key>(Key /*key*/) {
        in_batch([&](u32 i) {
          rows_[first + i] = load_once(global_array<const Key>(keys) + chosen[i]);
        });
      });
    });
    if (is_input) rows_.change_each([&](Code key) { return job.order.encode(key); });
    // Bad offsets can put any key in a bucket.
    rows_.for_each_batch([&](u32 first) {
      const Batch<Code> ranks = ranks_of(params, rows_.batch(first));
      in_batch([&](u32 i) {
        rows_[first + i] = std::min(std::max(ranks[i], static_cast<Code>(bucket.least)),
                                    static_cast<Code>(bucket.most));
      });
    });
    range_ = block_range<Code>(rows_, [&](u32 first) { return rows_.batch(first); });
  }

  CUDPP_DEVICE const KeyRange<Code>& range() const { return range_; }
  CUDPP_DEVICE bool is_small() const { return rows_.count() <= kSortSmallSample; }

  // The share of the keys in the fullest of so many equal intervals of the range. It is 0 unless
  // they are as even as chance allows, both one by one and added up.
  CUDPP_DEVICE f32 peak_if_even(u32 intervals) const {
    u32* counts = lookup<u32>();
    const u32 interval = thread_index();
    if (interval < intervals) counts[interval] = 0;
    sync_block();
    const Ruler<Code> ruler(range_.least, range_.span());
    rows_.for_each_key([&](u32 row) {
      atomic_add(&counts[ruler.interval(ruler.fraction(rows_[row]), intervals)], 1U);
    });
    sync_block();
    const u32 count = interval < intervals ? counts[interval] : 0;
    const auto before = static_cast<f32>(scan_block(count).before);
    const auto total = static_cast<f32>(rows_.count());
    const f32 mean = rough_quotient(total, static_cast<f32>(intervals));
    const f32 excess = std::max(static_cast<f32>(count) - mean - 2, 0.F);
    const f32 drift = before - mean * static_cast<f32>(interval);
    constexpr f32 kExcessSquared = 18;
    constexpr f32 kDriftSquared = 3;
    const bool is_uneven = interval < intervals && (excess * excess > kExcessSquared * mean ||
                                                    drift * drift > kDriftSquared * total);
    const u32 peak =
        ~warp_min(from_each_warp(commons().sums, warp_min(is_uneven ? 0 : ~count), ~0U));
    return peak == ~0U ? 0 : rough_quotient(static_cast<f32>(peak), total);
  }

  CUDPP_DEVICE void sort(bool is_slice) {
    const u32 count = rows_.count();
    if (is_small()) return sort_by_counting();
    sync_block();
    BlockSort<Code, false, Keys>(params_, rows_, {count, count, is_slice}).run([&](auto placed) {
      sync_block();
      visit_places(count, 0, [&](Visited visited) {
        for (const Placed<Code>& item : placed(visited)) sorted()[item.place] = item.code;
      });
    });
    sync_block();
  }

  // The next two are for a sorted sample.

  // How many of so many equal buckets would start with the same key as the one before.
  CUDPP_DEVICE u32 repeats(u32 buckets) const {
    const u32 own = thread_index();
    return count_threads(own != 0 && own < buckets && pick(own, buckets) == pick(own - 1, buckets));
  }

  // A bucket's floor and its portion. A key that would start two buckets gets one to itself, which
  // needs no more sorting.
  CUDPP_DEVICE std::pair<Code, Portion> cut(u32 bucket, u32 buckets, Code most) const {
    const Code key = pick(bucket, buckets);
    const auto starts = [&](u32 other) { return other < buckets && pick(other, buckets) == key; };
    if (bucket == 0 || key == most) return {key, {}};
    const Code floor = bucket > 1 && starts(bucket - 1) ? key + 1 : key;
    if (!starts(bucket + 1)) return {floor, {}};
    u32 before = 0;
    u32 after = 0;
    CUDPP_NO_UNROLL
    for (u32 step = kMostBuckets / 2; step != 0; step /= 2) {
      if (before + step < bucket && starts(bucket - before - step)) before += step;
      if (starts(bucket + after + step)) after += step;
    }
    return {floor, {static_cast<u16>(before), static_cast<u16>(before + after)}};
  }

 private:
  using Keys = Rows<Code, sort_sample_rows(sizeof(Code))>;

  CUDPP_DEVICE static Code* staged() { return Stage<Code, false>::codes(); }

  // After a gap, since the keys of a crowded bin are compared with some that follow it.
  CUDPP_DEVICE Code* sorted() const {
    return staged() + params_.layout.most_samples + kSortMostInOneBin;
  }

  // A key is compared with all the others, by a thread for each stretch of those.
  CUDPP_DEVICE void sort_by_counting() const {
    struct alignas(16) Rivals {
      std::array<Code, 16 / sizeof(Code)> codes;
    };
    constexpr u32 kEach = sizeof(Rivals) / sizeof(Code);
    static_assert(kSortSmallSample <= kMostBuckets);
    u32* ties = lookup<u32>();  // How many keys have taken a place, from each on.
    const u32 count = rows_.count();
    rows_.for_each_key([&](u32 row) {
      staged()[rows_.index(row)] = rows_[row];
      ties[rows_.index(row)] = 0;
    });
    sync_block();
    const u32 helper_bits = params_.layout.warp_bits - 3;
    const u32 own = thread_index() >> helper_bits;
    const u32 helper = thread_index() - (own << helper_bits);
    const Code code = staged()[std::min(own, count - 1)];
    u32 countdown = 0;
    CUDPP_UNROLL_4
    for (u32 first = helper * kEach; first < count; first += kEach << helper_bits) {
      const Rivals rivals = *reinterpret_cast<const Rivals*>(staged() + first);
      unrolled<kEach>(
          [&](u32 i) { countdown = decrement_if_less(countdown, rivals.codes[i], code); });
    }
    for (u32 bit = 0; bit < helper_bits; ++bit)
      countdown += shuffle(countdown, lane_index() ^ 1U << bit);
    if (helper == 0 && own < count)
      sorted()[atomic_add(&ties[0 - countdown], 1U) - countdown] = code;
    sync_block();
  }

  CUDPP_DEVICE Code pick(u32 bucket, u32 buckets) const {
    const f32 step = rough_quotient(static_cast<f32>(rows_.count()), static_cast<f32>(buckets));
    return sorted()[static_cast<u32>(static_cast<f32>(bucket) * step)];
  }

  const SortParams& params_;
  Keys rows_;
  KeyRange<Code> range_;
};

}  // namespace cudpp::kernels
