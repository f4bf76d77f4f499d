// Every tile shape of the kernels, and the sizes that choose between them.
// Plans and kernels both read this table.
// The values were measured on Hopper; each block also fits Turing (64 KB, 1,024 threads an SM).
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
  if (item_bytes == 2) return {{256, 16, 4}, {256, 64, 2}, 1U << 19};
  if (item_bytes == 8) return {{256, 4, 4}, {256, 16, 4}, 1U << 17};
  return {{256, 8, 4}, {256, 32, 4}, 1U << 18};
}

CUDPP_INLINE constexpr Tuning segmented_scan_tuning(u64 item_bytes) {
  if (item_bytes == 8) return {{256, 4, 4}, {256, 12, 4}, 1U << 17};
  return {{256, 8, 4}, {256, 16, 4}, 1U << 18};
}

CUDPP_INLINE constexpr Tuning compact_tuning(u64 item_bytes) {
  if (item_bytes == 8) return {{256, 4, 4}, {256, 16, 4}, 1U << 16};
  return {{256, 8, 4}, {256, 28, 4}, 1U << 17};
}

CUDPP_INLINE constexpr Tuning compact_if_tuning(u64 item_bytes) {
  if (item_bytes == 8) return compact_tuning(item_bytes);
  return {{256, item_bytes == 1 ? 16U : 8U, 4}, {256, 32, 4}, 1U << 17};
}

CUDPP_INLINE constexpr Tuning reduce_tuning(u64 item_bytes) {
  const auto items_in = [item_bytes](u64 bytes) { return static_cast<u32>(bytes / item_bytes); };
  return {{256, items_in(64), 4}, {512, items_in(64), 2}, items_in(2U << 20)};
}

CUDPP_INLINE constexpr TileShape sequence_shape(u64 item_bytes) {
  return {256, static_cast<u32>(32 / item_bytes), 4};
}

inline constexpr TileShape kShortRowsShape{256, 16, 4};
inline constexpr TileShape kGatherShape{256, 4, 4};
inline constexpr TileShape kRandShape{256, 4, 4};
inline constexpr u32 kRandWaves = 8;

// A fill's items are vectors. Where a warp's lanes need different ones, they cost more to make.
inline constexpr TileShape kFillShape{256, 2, 4};
inline constexpr u32 kUnevenFillRounds = 16;

// The sort's tiles are as large as shared memory allows, so these shapes are upper limits. Keys of
// up to four bytes share one set of kernels.
CUDPP_INLINE constexpr TileShape sort_shape(u64 key_bytes, u32 items_of_four_bytes) {
  return {1024, key_bytes > 4 ? (items_of_four_bytes + 2) / 4 * 2 : items_of_four_bytes, 1};
}
CUDPP_INLINE constexpr TileShape sort_pass_shape(u64 key_bytes) {
  return sort_shape(key_bytes, 32);
}
CUDPP_INLINE constexpr TileShape sort_grid_shape(u64 key_bytes) {
  return sort_shape(key_bytes, 12);
}
// An eighth more than a power of two, since even buckets still differ by chance.
CUDPP_INLINE constexpr TileShape sort_block_shape(u64 key_bytes) {
  return sort_shape(key_bytes, 18);
}

// The ranges of size in which the methods of the sort win.
inline constexpr u64 kSortLeastAllPairs = 1025;
inline constexpr u64 kSortMostAllPairs = 4608;
CUDPP_INLINE constexpr u64 sort_most_in_one_block(u64 key_bytes) {
  return sort_grid_shape(key_bytes).items();
}

// Slices and plain tiles may be launched with fewer threads than their shapes have.
CUDPP_INLINE constexpr TileShape spmv_slices_shape(u64 item_bytes) {
  return {256, 8, item_bytes == 8 ? 5U : 6U};
}
inline constexpr TileShape kSpmvPlainShape{512, 8, 2};
inline constexpr TileShape kSpmvWindowShape{512, 8, 2};
inline constexpr TileShape kSpmvColumnOrderShape{1024, 4, 1};
inline constexpr TileShape kSpmvScaleShape{256, 4, 4};
inline constexpr u32 kSpmvWindowSteps = 8;
CUDPP_INLINE constexpr u32 spmv_teams(u64 item_bytes) { return item_bytes == 8 ? 2 : 4; }

// The most shared memory that a block takes. The rest is L1, which loads need while in flight.
inline constexpr u32 kSpmvWindowBytes = 80U << 10;
inline constexpr u32 kSpmvColumnOrderBytes = 162U << 10;

// The ranges of size in which the layouts of a sparse matrix win, in nonzeros for each SM.
constexpr u64 spmv_most_sliced(u64 item_bytes) { return (128U << 10) / (item_bytes + sizeof(u32)); }
inline constexpr u64 kSpmvLeastTiled = 7168;     // For a window or column order.
inline constexpr u64 kSpmvLeastInParts = 32768;  // For a second launch, of the odd rows.

// How far ahead of its own tile a block asks L2 for input. Only Hopper and later have the bulk
// prefetch that makes this cheap.
constexpr u64 prefetch_bytes(int compute_major) { return compute_major >= 9 ? 5U << 20 : 0; }

}  // namespace cudpp::kernels
