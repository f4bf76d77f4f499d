#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// A thread's items are consecutive equations: for floats, one sector of each array.
inline constexpr TileShape kTridiagonalShape{256, 8, 2};

}  // namespace cudpp::kernels
