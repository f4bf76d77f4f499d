#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// A thread for each bucket, so these kernels take no more buckets than they have threads.
inline constexpr TileShape kMultisplitShape{256, 16, 4};
inline constexpr u32 kMultisplitTilesAhead = 320;

// A warp takes a chunk of that many bytes, one after another.
inline constexpr u32 kMoveToFrontChunk = 1024;
inline constexpr TileShape kMoveToFrontShape{128, 1, 8};

}  // namespace cudpp::kernels
