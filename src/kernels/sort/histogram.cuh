// Counts the digits of every pass in one read of the keys.
#pragma once

#include "kernels/common/tile.cuh"
#include "kernels/sort/params.hpp"

namespace cudpp::kernels {

template <class Key>
CUDPP_DEVICE void count_digits(const SortHistogramParams& params) {
  constexpr TileShape kShape = kSortHistogramShape;
  constexpr u32 kMaxPasses = pass_count(8 * sizeof(Key));
  constexpr u32 kCopies = 8;  // Lanes spread over copies of a counter, and so collide less.
  auto& counters =
      shared_memory<std::array<u32, std::size_t{kMaxPasses} * kDigitValues * kCopies>>();
  const u32 passes = pass_count(params.key_bits);
  const u32 bins = passes * kDigitValues;

  for (u32 i = thread_index(); i < bins * kCopies; i += kShape.threads) counters[i] = 0;
  sync_block();

  // Padding lands in the highest digit, whose count no digit's start depends on.
  const Key padding = params.order.decode(static_cast<Key>(~Key{0}));
  const u64 stride = u64{block_count()} * kShape.items();
  for (u64 first = u64{block_index()} * kShape.items(); first < params.n; first += stride) {
    const auto keys = Tile<kShape, kFullWidth<Key>>(first, params.n)
                          .load(static_cast<const Key*>(params.keys), padding);
    CUDPP_UNROLL
    for (u32 pass = 0; pass < kMaxPasses; ++pass) {
      if (pass >= passes) break;
      const Digit digit = digit_of_pass(pass, params.key_bits);
      CUDPP_UNROLL
      for (const Key key : keys) {
        const u32 bin = pass * kDigitValues + digit.of(params.order.encode(key));
        atomic_add(&counters[bin * kCopies + lane_index() % kCopies], 1U);
      }
    }
  }
  sync_block();

  for (u32 bin = thread_index(); bin < bins; bin += kShape.threads) {
    u32 count = 0;
    CUDPP_UNROLL
    for (u32 copy = 0; copy < kCopies; ++copy) count += counters[bin * kCopies + copy];
    if (count != 0) atomic_add(&params.digit_counts[bin], u64{count});
  }
}

}  // namespace cudpp::kernels
