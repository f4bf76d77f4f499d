// Reduces and scans of rows, ragged segments and columns, for each algebra. See
// docs/internals/groups.md.
#include "kernels/groups/columns.cuh"
#include "kernels/groups/reduce.cuh"
#include "kernels/groups/scan.cuh"

namespace cudpp::kernels {

// NOLINTBEGIN(bugprone-macro-parentheses): Algebra is a type.
#define CUDPP_GROUP_REDUCE_KERNEL(name, Algebra)                                    \
  CUDPP_KERNEL(groups_reduce_##name, groups_reduce_shape(sizeof(Algebra::T), true), \
               SegmentsParams, SegmentReducer<Algebra>::run)
#define CUDPP_GROUP_SCAN_KERNELS(name, Algebra)                                           \
  CUDPP_KERNEL(groups_scan_##name, groups_scan_shape(sizeof(Algebra::T)), SegmentsParams, \
               SegmentScanner<Algebra>::run)                                              \
  CUDPP_KERNEL(groups_columns_##name, columns_shape(sizeof(Algebra::T)), ColumnsParams,   \
               ColumnWalker<Algebra, true>::run)
#define CUDPP_COLUMN_REDUCE_KERNEL(name, Algebra)                                       \
  CUDPP_KERNEL(groups_columns_##name, columns_shape(sizeof(Algebra::T)), ColumnsParams, \
               ColumnWalker<Algebra, false>::run)
// NOLINTEND(bugprone-macro-parentheses)
CUDPP_FOR_EACH_REDUCED_ALGEBRA(CUDPP_GROUP_REDUCE_KERNEL)
CUDPP_FOR_EACH_SCANNED_ALGEBRA(CUDPP_GROUP_SCAN_KERNELS)
CUDPP_FOR_EACH_EXTREME(CUDPP_COLUMN_REDUCE_KERNEL)

CUDPP_KERNEL(groups_heads, kGroupHeadsShape, SegmentsParams, mark_group_heads)

}  // namespace cudpp::kernels
