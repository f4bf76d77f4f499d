#pragma once

#include "core/item_count.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// Any number of blocks; they take the tiles in turn.
struct ReduceParams {
  void* out;
  const void* in;
  ItemCount n;
  u64 flip;
  TileStates states;
};

}  // namespace cudpp::kernels
