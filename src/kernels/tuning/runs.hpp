#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// With more threads, the values of eight bytes would not fit in shared memory.
inline constexpr TileShape kRunsShape{128, 32, 8};

}  // namespace cudpp::kernels
