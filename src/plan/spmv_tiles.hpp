#pragma once

#include <vector>

#include "core/csr.hpp"
#include "kernels/spmv.hpp"

namespace cudpp::plan {

// Cuts a matrix into tiles of at most `capacity` rows plus nonzeros, and adds an entry for the end.
// Short rows stay whole, so that most tiles wait for no other.
std::vector<kernels::SpmvTile> cut_into_tiles(const Csr& matrix, u32 capacity);

}  // namespace cudpp::plan
