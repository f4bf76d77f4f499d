#pragma once

#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// Where a tile starts. It holds the nonzeros, and finishes the rows, up to the next tile's start.
struct SpmvTile {
  u64 first_nonzero;
  u64 first_row;
  u32 earlier_pieces;  // How many of the tiles just before it hold the start of its first row.
};

// One block a tile.
struct SpmvParams {
  void* y;
  const void* x;
  const void* values;
  const u32* columns;
  const u32* row_ends;    // Modulo 2^32: the kernel only takes differences within a tile.
  const SpmvTile* tiles;  // With one more entry that marks the end.
  TileStates states;
};

}  // namespace cudpp::kernels
