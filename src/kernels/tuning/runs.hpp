#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

inline constexpr u32 kRunsThreads = 128;

// What a lane has in shared memory at one time.
inline constexpr u32 kRunsLaneBytes = 128;

// Of the usual distance. Twice as far, the keys leave L2 before they are read.
inline constexpr u32 kRunsPrefetchPercent = 140;

// Keys of up to four bytes share their kernels.
CUDPP_INLINE constexpr Tuning runs_tuning(u64 key_bytes) {
  const u32 own = kRunsLaneBytes / (key_bytes > 4 ? 8 : 4);
  return {{kRunsThreads, own, 8}, {kRunsThreads, 2 * own, 7}, own << 17};
}

CUDPP_INLINE constexpr TileShape run_sums_shape(u64 key_bytes, u64 value_bytes) {
  return {kRunsThreads, kRunsLaneBytes / (key_bytes > 4 || value_bytes > 4 ? 8 : 4), 7};
}

}  // namespace cudpp::kernels
