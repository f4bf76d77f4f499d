#pragma once

#include "job/groups/numbers.hpp"
#include "job/runs.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// The values that a kernel adds up for each run. It is all zeros if there are none.
struct RunValues {
  const void* items;
  void* results;
  NumberFormat format;
  NumberFormat result_format;
};

// One block for each tile of the most keys.
struct RunsParams {
  RunsJob job;
  TileStates states;
  u32 prefetch_tiles;
  RunValues values;
};

}  // namespace cudpp::kernels
