#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// A lane has at most 128 bytes of keys and as many of values, which fills the shared memory.
CUDPP_INLINE constexpr TileShape runs_shape(u64 key_bytes, u64 value_bytes) {
  return {128, key_bytes > 4 || value_bytes > 4 ? 16U : 32U, value_bytes != 0 ? 5U : 8U};
}

}  // namespace cudpp::kernels
