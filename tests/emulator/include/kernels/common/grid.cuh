// The emulator's version of src/kernels/common/grid.cuh.
#pragma once

#include "kernels/common/intrinsics.cuh"

namespace cudpp::kernels {

inline void sync_grid() { emulator::sync_grid(); }

}  // namespace cudpp::kernels
