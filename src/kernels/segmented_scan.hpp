#pragma once

#include "core/item_count.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// One block a tile.
struct SegmentedScanParams {
  void* out;
  const void* in;
  const u32* flags;
  ItemCount n;
  u64 flip;
  TileStates states;
  u32 prefetch_tiles;
  bool backward;
  bool exclusive;
};

}  // namespace cudpp::kernels
