// Every tile shape and threshold of the kernels. Plans and kernels both read this table.
// The values were measured on Hopper; each shape also fits Turing (48 KB, 1,024 threads an SM).
#pragma once

#include "core/portable.hpp"

namespace cudpp::kernels {

inline constexpr u32 kWarpSize = 32;

struct TileShape {
  u32 threads;
  u32 items_per_thread;
  u32 blocks_per_sm;  // Caps the registers, so that this many blocks are resident.

  CUDPP_INLINE constexpr u32 warps() const { return threads / kWarpSize; }
  CUDPP_INLINE constexpr u32 items() const { return threads * items_per_thread; }
};

// Small tiles spread a short input over more SMs; large ones keep more bytes in flight.
struct Tuning {
  TileShape small;
  TileShape large;
  u64 small_limit;  // The most items that take the small shape.
};

CUDPP_INLINE constexpr Tuning scan_tuning(u64 item_bytes) {
  if (item_bytes == 1) return {{256, 32, 2}, {256, 64, 2}, 1U << 20};
  return {{256, 8, 4}, {256, 32, 4}, 1U << 18};
}

inline constexpr Tuning kSegmentedScanTuning{{256, 8, 4}, {256, 16, 4}, 1U << 19};
inline constexpr Tuning kCompactTuning{{256, 8, 4}, {512, 16, 2}, 1U << 19};
inline constexpr Tuning kReduceTuning{{256, 16, 4}, {256, 32, 4}, 1U << 19};
inline constexpr Tuning kSortKeysTuning{{256, 8, 4}, {384, 20, 2}, 1U << 19};
inline constexpr Tuning kSortPairsTuning{{256, 8, 4}, {256, 32, 2}, 1U << 19};
inline constexpr TileShape kSortHistogramShape{512, 16, 2};
inline constexpr TileShape kSpmvShape{256, 8, 4};
inline constexpr TileShape kRandShape{256, 4, 4};

// How far ahead of its own tile a block asks L2 for input. Only Hopper and later have the bulk
// prefetch that makes this cheap.
constexpr u64 prefetch_bytes(int compute_major) { return compute_major >= 9 ? 5U << 20 : 0; }

}  // namespace cudpp::kernels
