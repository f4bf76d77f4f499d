#pragma once

#include "job/histogram.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// Any number of blocks, as long as none gets 2^32 items.
struct HistogramParams {
  HistogramJob job;
  u32 slots;  // In shared memory.
  // Whether the first block clears the sums, and tells any others. If not, they are zero at first.
  bool clears_sums;
  TileStates states;
};

}  // namespace cudpp::kernels
