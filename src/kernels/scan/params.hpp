#pragma once

#include "core/folds.hpp"
#include "core/item_count.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// One block a tile, row after row.
struct ScanParams {
  void* out;
  const void* in;
  ItemCount n;  // Of a row. With a count on the device there is one row.
  u64 pitch;
  Coding coding;
  u64 start;  // The value that comes before each row.
  TileStates states;
  u32 tiles_per_row;
  u32 reciprocal;  // (2^32 - 1) / tiles_per_row.
  u32 prefetch_tiles;
  bool backward;
  bool exclusive;
};

}  // namespace cudpp::kernels
