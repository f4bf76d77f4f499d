// The barrier of a cooperative launch. It is apart from intrinsics.cuh because its header is slow
// to compile.
#pragma once

#include <cooperative_groups.h>

#include "kernels/common/intrinsics.cuh"

namespace cudpp::kernels {

// Waits for every thread of the grid, and makes their writes visible.
CUDPP_DEVICE void sync_grid() { cooperative_groups::this_grid().sync(); }

}  // namespace cudpp::kernels
