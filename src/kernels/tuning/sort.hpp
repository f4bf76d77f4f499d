#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// A block holds as many items as its shared memory allows, so this shape is an upper limit. Keys of
// up to four bytes share their kernels.
CUDPP_INLINE constexpr TileShape sort_shape(u64 key_bytes, bool tagged) {
  if (key_bytes > 4) return {1024, 12, 1};
  return {1024, tagged ? 16U : 24U, 1};
}

// The most keys that a thread samples.
CUDPP_INLINE constexpr u32 sort_sample_rows(u64 key_bytes) { return key_bytes > 4 ? 8 : 12; }

// A sample of up to this many keys is sorted by comparing all pairs.
inline constexpr u32 kSortSmallSample = 256;

// How far ahead of a task the input is fetched into L2, and how far the buckets are if full.
inline constexpr u32 kSortPrefetchKibibytes = 5120;
inline constexpr u32 kSortKibibytesOfBlocksAhead = 8192;

// One block sorts this many keys sooner than several can split them.
inline constexpr u32 kSortMostInOneBlock = 12288;

// Each warp repeats the fixed work of a task, so such a block has few.
constexpr u32 sort_threads_for(u64 keys) { return keys < 2000 ? 256 : keys <= 8192 ? 512 : 1024; }

// Smaller tiles and buckets than this would use more SMs, but end no sooner.
inline constexpr u32 kSortLeastTile = 1024;

// How full a block is meant to be with an average bucket. Buckets from a sample vary more than
// those of evenly spread keys, and one that overflows takes two more levels. Later levels have so
// many buckets that they make a few more.
inline constexpr u32 kSortSampledPercent = 55;
inline constexpr u32 kSortEvenPercent = 75;
inline constexpr u32 kSortPeakPercent = 87;  // With the fullest of equal intervals.
inline constexpr u32 kSortSpareBucketsOneIn = 10;

// Crowded bins are worth sorting if a key needs no more comparisons than this for each radix pass
// that it is spared, and if no bin has more keys than this.
inline constexpr u32 kSortComparisonsPerPass = 4;
inline constexpr u32 kSortMostInOneBin = 128;

// Segments of up to this length are sorted by comparing each key with all the others.
inline constexpr u32 kSortMostCompared = 16;

}  // namespace cudpp::kernels
