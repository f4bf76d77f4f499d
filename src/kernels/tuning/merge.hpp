#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// Each thread walks its own stretch of shared memory, so an odd length spreads them over the banks.
// Keys of up to four bytes share their kernel.
CUDPP_INLINE constexpr TileShape merge_shape(u64 key_bytes) {
  return key_bytes > 4 ? TileShape{128, 7, 6} : TileShape{256, 7, 5};
}

// In each round of the search for a block's start. Every probe costs two random reads.
inline constexpr u32 kMergeProbes = 8;

}  // namespace cudpp::kernels
