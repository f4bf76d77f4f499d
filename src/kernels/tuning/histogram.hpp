#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// One block an SM, so that it can have all the shared memory.
inline constexpr TileShape kHistogramShape{1024, 12, 1};

// The most bins that a block keeps on chip when it cannot keep all.
inline constexpr u32 kHistogramCachedBins = 16384;

// The most sums that a block clears in less time than a memset would take.
inline constexpr u32 kHistogramMostCleared = 8192;

inline constexpr TileShape kBinListShape{256, 1, 6};

}  // namespace cudpp::kernels
