#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// Short segments take fewer threads. Each list on chip holds one tile of entries.
CUDPP_INLINE constexpr TileShape top_k_shape(bool is_wide) { return {512, is_wide ? 4U : 8U, 2}; }

// Blocks share a segment only if it has more tiles than this, and each then takes at least two.
inline constexpr u32 kTopKTilesAlone = 8;

// How far ahead a block asks L2 for its tiles.
inline constexpr u32 kTopKTilesAhead = 1;

// How far a bracket reaches past its estimate, in standard deviations. When blocks share a segment
// and miss, one of them must read it all again, so they take the wider margin.
inline constexpr f32 kTopKMarginAlone = 3;
inline constexpr f32 kTopKMarginShared = 5;

// Sorting this many entries too many is quicker than narrowing once more.
inline constexpr u32 kTopKSpareEntries = 32;

// In rows of up to this length, each key is compared with all the others.
inline constexpr u32 kTopKShortRow = 64;
inline constexpr TileShape kTopKShortRowsShape{256, 4, 4};

// A warp takes a row that is longer than itself, if it can hold it and no later place is wanted.
inline constexpr Tuning kTopKWarpRows{{128, 2, 16}, {128, 32, 8}, 64};
inline constexpr u32 kTopKWarpPlaces = 64;

inline constexpr TileShape kTopKWinnersShape{256, 1, 6};

}  // namespace cudpp::kernels
