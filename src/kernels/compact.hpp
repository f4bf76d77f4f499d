#pragma once

#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// One block a tile, and one block for no items.
struct CompactParams {
  void* out;
  u64* count;
  const void* in;
  const u32* valid;
  u64 n;
  TileStates states;
  u32 prefetch_tiles;
  bool backward;
};

}  // namespace cudpp::kernels
