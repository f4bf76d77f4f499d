#pragma once

#include "job/groups.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// A reduce takes any number of blocks, and a scan one for each tile of the most items.
struct SegmentsParams {
  GroupsJob job;
  TileStates states;

  // Only for a scan of ragged segments. Each word has a bit for each of `run` places, which is set
  // where a segment starts.
  u32* heads;
  u32 run;
};

// A block for each strip of columns, in each matrix, in each chunk of rows.
struct ColumnsParams {
  GroupsJob job;
  TileStates states;  // For each column of each chunk.
  u32 strip_bits;     // A strip has 2^strip_bits columns.
  u32 strips;
  u64 first_matrix;
  u32 matrices;
  u32 chunks;
  u64 chunk_rows;    // A scan of several chunks holds each at once.
  u32 window;        // How many chunks' own totals a later one reads.
  u32 chunks_ahead;  // Of the one to fetch into L2, or 0 for none.
};

}  // namespace cudpp::kernels
