#pragma once

#include <algorithm>

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// Keeping wide values in order takes more registers.
CUDPP_INLINE constexpr TileShape groups_reduce_shape(u64 value_bytes, bool commutes) {
  if (value_bytes > 16) return {256, static_cast<u32>(144 / value_bytes), 3};
  return {256, value_bytes > 8 ? 8U : 16U, commutes || value_bytes <= 4 ? 4U : 3U};
}

// Each thread takes consecutive items from shared memory, so an odd number spreads them over the
// banks.
CUDPP_INLINE constexpr TileShape groups_scan_shape(u64 value_bytes) {
  if (value_bytes <= 4) return {256, 15, 4};
  if (value_bytes > 16) return {256, value_bytes > 24 ? 5U : 7U, 3};
  return {256, value_bytes > 8 ? 9U : 19U, 3};
}

// A thread takes that many rows of one column.
CUDPP_INLINE constexpr TileShape columns_shape(u64 value_bytes) {
  return {256, static_cast<u32>(192 / std::max<u64>(value_bytes, 4)), 2};
}

// A scan's totals move down that many blocks in each round trip to L2, if a band has to read no
// more than that many of them.
inline constexpr u32 kColumnsWindowBlocks = 128;
inline constexpr u32 kColumnsMostReadByBand = 8;

inline constexpr TileShape kGroupHeadsShape{256, 1, 6};

}  // namespace cudpp::kernels
