#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// Slices and plain tiles may be launched with fewer threads than their shapes have.
CUDPP_INLINE constexpr TileShape spmv_slices_shape(u64 item_bytes) {
  return {256, 8, item_bytes == 8 ? 5U : 6U};
}
inline constexpr TileShape kSpmvPlainShape{512, 8, 2};
inline constexpr TileShape kSpmvWindowShape{512, 8, 2};
inline constexpr TileShape kSpmvColumnOrderShape{1024, 4, 1};
inline constexpr TileShape kSpmvScaleShape{256, 4, 4};
inline constexpr TileShape kSpmvPassShape{256, 4, 4};
inline constexpr u32 kSpmvWindowSteps = 8;
CUDPP_INLINE constexpr u32 spmv_teams(u64 item_bytes) { return item_bytes == 8 ? 2 : 4; }

// The most shared memory that a block takes. The rest is L1, which loads need while in flight.
inline constexpr u32 kSpmvWindowBytes = 80U << 10;
inline constexpr u32 kSpmvColumnOrderBytes = 162U << 10;

// The ranges of size in which the layouts of a sparse matrix win, in nonzeros for each SM.
constexpr u64 spmv_most_sliced(u64 item_bytes) { return (128U << 10) / (item_bytes + sizeof(u32)); }
inline constexpr u64 kSpmvLeastTiled = 7168;     // For a window or column order.
inline constexpr u64 kSpmvLeastInParts = 32768;  // For a second launch, of the odd rows.

// A block asks L2 only for the description of a later tile. Asking for its nonzeros was slower.
inline constexpr u32 kSpmvTilesAhead = 768;
CUDPP_INLINE constexpr TileShape spmv_compressed_shape(u64 item_bytes, u64 column_bytes) {
  if (item_bytes + column_bytes == 8) return {256, 10, 6};
  return {256, item_bytes + column_bytes == 12 ? 9U : 7U, 4};
}

// The products that repay the planning of a large matrix, in slices or in tiles. Planning also has
// a fixed cost, which is that of so many nonzeros.
inline constexpr u64 kSpmvProductsForSlices = 32;
inline constexpr u64 kSpmvProductsForTiles = 64;
inline constexpr u64 kSpmvFixedPlanningNonzeros = 8'000'000;

}  // namespace cudpp::kernels
