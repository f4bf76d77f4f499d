// The stored layouts of a sparse matrix, as the planner writes them and the kernels read them.
// docs/internals/spmv.md says when each is chosen.
#pragma once

#include "job/spmv.hpp"
#include "job/spmv/csr.hpp"
#include "kernels/common/tile_states.hpp"
#include "kernels/tuning/spmv.hpp"

namespace cudpp::kernels {

// With no array, every nonzero has the same finite value.
struct StoredValues {
  const void* array;
  u64 shared_bits;
};

// Lanes that each take `Items` items read them 16 bytes at a time, beside their neighbours'.
template <u32 Items>
CUDPP_INLINE constexpr u32 interleaved_width(u64 item_bytes) {
  return Items * item_bytes < 16 ? Items : static_cast<u32>(16 / item_bytes);
}

template <u32 Items>
CUDPP_INLINE constexpr u32 interleaved_index(u64 item_bytes, u32 lanes, u32 lane, u32 item) {
  const u32 width = interleaved_width<Items>(item_bytes);
  return (item & ~(width - 1)) * lanes + lane * width + (item & (width - 1));
}

struct ScaleParams {
  Product product;
  u64 rows;
};

// A slice is 32 rows. It has their first nonzeros together, then their second, and so on.
//
// A pattern is a row's columns less its own index, modulo 2^32. With patterns, the columns are in a
// table, `stride` a pattern. If there are no slices either, so are the values.
struct SlicesParams {
  Product product;
  const u8* row_codes;  // A row's pattern, or else its length. Padded to whole blocks with 0.
  const u32* pattern_lengths;  // Null without patterns.
  const u32* columns;
  const void* values;
  const u32* slice_starts;  // In units of 32 nonzeros, with one more for the end.
  u32 rows;
  u32 stride;
  u32 sharing_shift;    // 2^this warps share a slice.
  u32 prefetch_blocks;  // How far ahead a block asks L2 for input, or 0.
};

// The other layouts cut the nonzeros into tiles, one a block, and a long row may span several.
struct alignas(16) RowTile {
  u64 first_row;
  u32 earlier_pieces;  // How many of the tiles just before it hold the start of its first row.
  u16 finished_rows;
  u16 open_rows;  // 1 if it ends in the middle of a row.
};

struct TiledRows {
  const u32* indices;  // Where each row is in y, or null if they are all there in order.
  TileStates states;
};

struct alignas(16) CompressedTile {
  RowTile rows;
  u64 first_nonzero;
  u32 nonzeros;
};

// The matrix is as the caller gave it.
struct CompressedParams {
  Product product;
  TiledRows rows;
  const CompressedTile* tiles;
  Csr matrix;
};

// A thread multiplies any of its tile's nonzeros, and then sums a run of consecutive products.
struct alignas(4) PlainRun {
  u16 first_row;  // Within the tile.
  u8 ends;        // A bit for each product that ends its row.
  u8 real;        // A bit for each nonzero that is not padding.
};

// Where columns leave these bits free, a tile is in column order and they give each product's
// place.
inline constexpr u32 kPlaceBits = 12;
static_assert(kSpmvPlainShape.items() <= 1U << kPlaceBits);

// Every tile takes the same room.
struct PlainParams {
  Product product;
  TiledRows rows;
  StoredValues values;
  const RowTile* tiles;
  const PlainRun* runs;
  const u32* entries;
  u32 tile_runs;
  u32 place_bits;  // kPlaceBits or 0.
};

// A window holds the chunks of x that a tile uses, after a chunk of zeros for padding.
inline constexpr u32 kChunkColumns = 8;
// An entry is twice its place in the window, plus 1 if it ends its row.
inline constexpr u32 kMostWindowItems = 1U << 15;

struct alignas(16) WindowTile {
  RowTile rows;
  u64 first_entry;
  u64 first_chunk;
  u32 chunks;
  u32 runs;   // One a thread, as in the plain layout.
  u32 steps;  // In each, every run moves on by the shape's items.
};

struct WindowParams {
  Product product;
  TiledRows rows;
  StoredValues values;
  const WindowTile* tiles;
  const u16* first_rows;  // One for each thread of each block.
  const u32* chunks;
  const u16* entries;
  u64 width;  // Of x.
};

// A warp takes a group of entries, and a team of warps a batch, in which no slot appears twice.
inline constexpr u32 kGroupEntries = kWarpSize * kSpmvColumnOrderShape.items_per_thread;
CUDPP_INLINE constexpr u32 team_threads(u64 item_bytes) {
  return kSpmvColumnOrderShape.threads / spmv_teams(item_bytes);
}

// An entry has a slot, where its row is summed, below its column's distance from its group's first.
// Before the rows' slots, each thread of a team has one for its padding.
inline constexpr u32 kSlotBits = 15;
inline constexpr u32 kMostSlots = 1U << kSlotBits;
inline constexpr u32 kGroupSpan = 1U << (32 - kSlotBits);

// The further slots of a row that needs more than one. They end where the next row's begin.
struct alignas(4) ExtraSlots {
  u16 own;  // The slot that they are added to.
  u16 first;
};

struct alignas(16) ColumnOrderTile {
  RowTile rows;
  u64 first_group;
  u64 first_extra;
  u32 groups;
  u32 slots;
  u32 short_extras;  // These come first, and a thread adds up each. A warp does for the rest.
  u32 extras;
};

struct ColumnOrderParams {
  Product product;
  TiledRows rows;
  StoredValues values;
  const ColumnOrderTile* tiles;
  const u32* first_columns;  // One a group.
  const u32* entries;
  const ExtraSlots* extras;
};

}  // namespace cudpp::kernels
