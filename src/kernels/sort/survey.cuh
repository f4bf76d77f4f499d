// The first launch of a large sort. It reads the keys, chooses the passes and counts their digits.
//
// Where it can, it chooses one or two passes over the top bits of the keys' range, which leave
// buckets that a block can sort on chip. It knows the size of every bucket before it commits to
// that. Otherwise it chooses passes over all the bits that vary.
#pragma once

#include "kernels/sort/census.cuh"
#include "kernels/sort/sample.cuh"

namespace cudpp::kernels {

template <class Code>
class SortSurvey {
 public:
  CUDPP_DEVICE static void run(const SortSurveyParams& params) { SortSurvey(params).survey(); }

 private:
  CUDPP_DEVICE explicit SortSurvey(const SortSurveyParams& params)
      : params_(params), tables_(*params.tables), n_(params.job.n.get()) {}

  CUDPP_DEVICE void survey() const {
    if (n_ == 0) return choose_passes({0, kUsualDigitBits});
    const Sample<Code> sample(params_.job, n_);
    clear_scratch();
    const Window<Code> window = sample.window();
    const bool try_buckets = suits_buckets(sample, window);
    Digits digits = try_buckets ? Digits{bits_between(window.bits - params_.bin_bits, window.bits),
                                         params_.bin_bits}
                                : passes_over(sample.varying_bits());

    const Census<Code> guessed(params_, try_buckets ? window.base : 0, digits);
    const KeyRange<Code> range = grid_range(guessed.count(), tables_.ranges);
    if (try_buckets ? window.holds(range) : (range.varying_bits() & ~digits.covered()) == 0) {
      guessed.add_to(try_buckets ? params_.bin_counts : tables_.digit_starts.data());
      if (!try_buckets) return choose_passes(digits);
      if (choose_buckets(window)) return;
    }

    digits = passes_over(range.varying_bits());
    const Census<Code> exact(params_, 0, digits);
    exact.count();
    sync_block();
    exact.add_to(tables_.digit_starts.data());
    choose_passes(digits);
  }

  // The narrowest digits that need no more than the fewest passes. Each lane tries one width.
  CUDPP_DEVICE Digits passes_over(Code bits) const {
    const u32 count = Digits{bits, std::clamp(lane_index(), 1U, u32{kWidestDigitBits})}.count();
    const u32 passes =
        passes_for(params_.ring.digit_bits, [count](u32 width) { return shuffle(count, width); });
    return {bits, lowest_bit(ballot(count <= passes) & ~1U)};
  }

  // Two passes of the widest digits are slower than two narrow ones and a sort on chip.
  CUDPP_DEVICE u32 quick_digit_bits() const {
    return std::min(params_.ring.digit_bits, u32{kWideDigitBits});
  }

  template <class T>
  CUDPP_DEVICE static void clear(T* words, u32 count) {
    const u32 stride = block_count() * thread_count();
    CUDPP_NO_UNROLL
    for (u32 i = block_index() * thread_count() + thread_index(); i < count; i += stride)
      words[i] = 0;
  }

  CUDPP_DEVICE void clear_scratch() const {
    clear(tables_.tickets.data(), kMostPasses);
    clear(tables_.digit_starts.data(), kMostDigitCounters);
    clear(params_.bin_counts, 1U << params_.bin_bits);
    clear(params_.ring.states, params_.ring.slots << params_.ring.digit_bits);
  }

  // Ends with a barrier.
  CUDPP_DEVICE bool suits_buckets(const Sample<Code>& sample, Window<Code> window) const {
    const bool may_save_a_trip = params_.bin_bits != 0 &&
                                 window.bits >= lowest_bit(params_.job.field) + params_.bin_bits &&
                                 Digits{sample.varying_bits(), quick_digit_bits()}.count() > 2;
    sync_block();
    return may_save_a_trip &&
           !sample.is_lumpy(window, params_.bin_bits, params_.bucket_capacity, n_);
  }

  // The small jobs that end the survey go to different blocks.
  CUDPP_DEVICE static bool does_job(u32 job) { return job % block_count() == block_index(); }

  // Writes where each of `size` counts starts. It may write over the counts.
  template <class CountOf>
  CUDPP_DEVICE static void write_starts(u64* starts, u32 size, CountOf count_of) {
    const u32 share = (size + thread_count() - 1) / thread_count();
    const u32 begin = std::min(thread_index() * share, size);
    const u32 end = std::min(begin + share, size);
    u64 total = 0;
    CUDPP_UNROLL_4
    for (u32 i = begin; i < end; ++i) total += count_of(i);
    u64 start = scan_block(total).before;
    CUDPP_UNROLL_4
    for (u32 i = begin; i < end; ++i) {
      const u64 count = count_of(i);
      starts[i] = start;
      start += count;
    }
    sync_block();
  }

  CUDPP_DEVICE void choose_passes(Digits digits) const {
    const u32 passes = digits.count();
    CUDPP_NO_UNROLL
    for (u32 pass = 0; pass < passes; ++pass) {
      if (!does_job(pass)) continue;
      u64* table = &tables_.digit_starts[pass << digits.width];
      write_starts(table, 1U << digits.width, [&](u32 digit) { return table[digit]; });
    }
    if (block_index() == 0 && thread_index() == 0) tables_.strategy = {0, digits, 0};
  }

  // Buckets are runs of bins. With buckets there are fewer than 2^32 keys.
  CUDPP_DEVICE u32 size_of_bucket(u32 bucket, u32 bucket_bits) const {
    const u32 bins = 1U << (params_.bin_bits - bucket_bits);
    u64 size = 0;
    CUDPP_NO_UNROLL
    for (u32 bin = 0; bin < bins; ++bin) size += params_.bin_counts[bucket * bins + bin];
    return static_cast<u32>(size);
  }

  // Leaves their sizes in shared memory.
  CUDPP_DEVICE bool buckets_fit(u32 bucket_bits) const {
    u32 largest = 0;
    for (u32 bucket = thread_index(); bucket < 1U << bucket_bits; bucket += thread_count()) {
      const u32 size = size_of_bucket(bucket, bucket_bits);
      launch_memory<u32>(0)[bucket] = size;
      largest = std::max(largest, size);
    }
    return !any_in_block(largest > params_.bucket_capacity);
  }

  // Takes the largest buckets that all fit. False if not even single bins do.
  CUDPP_DEVICE bool choose_buckets(Window<Code> window) const {
    u32 bits = std::max(bit_width((n_ - 1) / params_.bucket_capacity), 1U);
    // Half the size pays if it saves the second of two passes on chip.
    if (window.bits - lowest_bit(params_.job.field) - bits == kUsualDigitBits + 1 &&
        bits < params_.bin_bits)
      ++bits;
    while (bits <= params_.bin_bits && !buckets_fit(bits)) ++bits;
    if (bits > params_.bin_bits) return false;

    const u32 width = bits <= quick_digit_bits() ? bits : (bits + 1) / 2;
    const u32* sizes = launch_memory<u32>(0);
    // Sums `terms` sizes, starting at a different one in each thread to spread over the banks.
    const auto sum = [&](u32 first, u32 stride, u32 terms) {
      u32 total = 0;
      CUDPP_UNROLL_4
      for (u32 i = 0; i < terms; ++i)
        total += sizes[first + ((i + thread_index()) & (terms - 1)) * stride];
      return total;
    };
    const u32 lows = 1U << width;
    const u32 highs = 1U << (bits - width);
    if (does_job(0)) {
      write_starts(tables_.digit_starts.data(), lows,
                   [&](u32 low) { return sum(low, lows, highs); });
    }
    if (does_job(1)) {
      write_starts(&tables_.digit_starts[lows], highs,
                   [&](u32 high) { return sum(high * lows, 1, lows); });
    }
    if (does_job(2)) {
      write_starts(params_.bucket_starts, 1U << bits, [&](u32 bucket) { return sizes[bucket]; });
    }
    if (block_index() == 0 && thread_index() == 0) {
      params_.bucket_starts[1U << bits] = n_;
      tables_.strategy = {
          window.base, {bits_between(window.bits - bits, window.bits), width}, 1U << bits};
    }
    return true;
  }

  const SortSurveyParams& params_;
  SurveyTables& tables_;
  u64 n_;
};

}  // namespace cudpp::kernels
