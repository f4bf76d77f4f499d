// For the kernels that lay out windows and column order, in which a block takes a tile.
#pragma once

#include "kernels/spmv/params.hpp"
#include "kernels/spmv_plan/row_list.hpp"

namespace cudpp::kernels {

// Some of a list's entries, and the rows that they lie in.
struct EntrySpan {
  u32 begin;
  u32 end;
  u32 first_row;
  u32 rows;
};

inline constexpr u32 kMostChunks = kSpmvWindowBytes / sizeof(u32) / kChunkColumns;

struct CountChunksParams {
  ListedRows list;
  const EntrySpan* spans;
  u32* counts;  // Exact up to kMostChunks.
};

struct FillWindowsParams {
  ListedRows list;
  const EntrySpan* spans;
  const WindowTile* tiles;
  u16* first_rows;
  u32* chunks;
  u16* entries;
  ValueSink values;
};

// What the dealing of a tile into batches came to.
struct Deal {
  u32 fits;  // A bool would leave padding, which is then copied unwritten.
  u32 groups;
  u32 slots;
  u32 short_extras;
  u32 extras;
};

// The limit on the nonzeros that wait for a later batch bounds the time that a hopeless tile takes.
CUDPP_INLINE constexpr u32 batch_entries(u64 item_bytes) {
  return team_threads(item_bytes) * kSpmvColumnOrderShape.items_per_thread;
}
CUDPP_INLINE constexpr u32 most_waiting(u64 item_bytes) {
  return 8 * batch_entries(item_bytes) + kSpmvColumnOrderShape.threads;
}

// A row's number within its tile, and how many of its nonzeros come earlier in the same batch.
struct alignas(4) RowTurn {
  u16 row;
  u16 turn;
};
inline constexpr u16 kNoRow = 0xFFFF;

struct DealParams {
  ListedRows list;
  const EntrySpan* spans;
  u32 most_slots;
  // These four have an item for each entry, and each tile's are in column order.
  const u32* columns;
  u32* sources;  // Entries at first, and then their nonzeros.
  RowTurn* turns;
  u32* places;
  u32* waiting;  // most_waiting() for each tile.
  // These two have room for each row of each tile, and one more.
  u16* first_extras;
  ExtraSlots* extras;
  Deal* deals;

  CUDPP_INLINE u64 first_in_rooms(u32 tile) const { return spans[tile].first_row + u64{2} * tile; }
};

struct FillBatchesParams {
  DealParams dealt;
  const ColumnOrderTile* tiles;
  u32* first_columns;
  u32* entries;
  ExtraSlots* extras;
  ValueSink values;
};

}  // namespace cudpp::kernels
