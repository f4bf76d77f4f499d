#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// The few blocks an SM leave the registers free. A pass that needs fewer still gets more blocks.
inline constexpr TileShape kPassShape{256, 1, 2};

// Several times what an SM holds, so that the last blocks do not run alone for long.
inline constexpr u32 kPassBlocksPerSm = 32;

}  // namespace cudpp::kernels
