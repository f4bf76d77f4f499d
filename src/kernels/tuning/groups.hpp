#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

CUDPP_INLINE constexpr TileShape groups_reduce_shape(u64 value_bytes) {
  return {256, value_bytes > 8 ? 8U : 16U, 4};
}

// Each thread takes consecutive items from shared memory, so an odd number spreads them over the
// banks.
CUDPP_INLINE constexpr TileShape groups_scan_shape(u64 value_bytes) {
  if (value_bytes <= 4) return {256, 15, 4};
  return {256, value_bytes > 8 ? 9U : 19U, 3};
}

// A thread takes that many rows of one column.
CUDPP_INLINE constexpr TileShape columns_shape(u64 value_bytes) {
  return {256, value_bytes > 4 ? 8U : 16U, value_bytes > 8 ? 3U : 4U};
}

inline constexpr TileShape kGroupHeadsShape{256, 1, 6};

}  // namespace cudpp::kernels
