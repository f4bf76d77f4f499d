// Finds the chunks of x that each tile uses, and writes the tiles of the window layout.
#pragma once

#include "kernels/common/any_block.cuh"
#include "kernels/spmv_plan/params.hpp"

namespace cudpp::kernels {

// A hash set in shared memory.
class ChunkSet {
 public:
  // Has barriers. Past kMostChunks it gives up.
  CUDPP_DEVICE u32 collect(const ListedRows& list, EntrySpan span) {
    for_each_index(kCells, [&](u32 cell) { cells_[cell] = kFree; });
    if (thread_index() == 0) count_ = 0;
    sync_block();
    const auto share = static_cast<u32>(ceil_div(span.end - span.begin, thread_count()));
    const u32 begin = span.begin + thread_index() * share;
    u32 latest = kFree;
    bool has_room = true;
    list.for_each_entry(begin, std::min(begin + share, span.end),
                        [&](u32 /*entry*/, u32 /*row*/, u32 nonzero, bool /*ends_row*/) {
                          if (nonzero == kPadding || !has_room) return;
                          const u32 chunk = list.column_of(nonzero) / kChunkColumns;
                          if (chunk != latest) has_room = insert(chunk);
                          latest = chunk;
                        });
    sync_block();
    return count_;
  }

  // Has a barrier. Afterwards the set takes no more.
  CUDPP_DEVICE const u32* sort() {
    for_each_index(count_, [&](u32 i) {
      const u32 chunk = chunks_[i];
      u32 rank = 0;
      for (u32 other = 0; other < count_; ++other) rank += chunks_[other] < chunk ? 1U : 0U;
      cells_[rank] = chunk;
    });
    sync_block();
    return cells_.data();
  }

 private:
  static constexpr u32 kCellBits = 13;
  static constexpr u32 kCells = 1U << kCellBits;
  static constexpr u32 kFree = ~0U;
  static_assert(kCells >= 2 * (kMostChunks + kSpmvWindowShape.threads));

  // Says whether the thread may go on.
  CUDPP_DEVICE bool insert(u32 chunk) {
    // With one multiplication, chunks at some strides would all crowd into a few runs of cells.
    const u32 mixed = chunk * 0x9E3779B1;
    for (u32 cell = (mixed ^ mixed >> 15) * 0x85EBCA77 >> (32 - kCellBits);;
         cell = (cell + 1) % kCells) {
      const u32 held = compare_and_swap(&cells_[cell], kFree, chunk);
      if (held == chunk) return true;
      if (held == kFree) break;
    }
    const u32 place = atomic_add(&count_, 1U);
    if (place < kMostChunks) chunks_[place] = chunk;
    return place < kMostChunks;
  }

  std::array<u32, kCells> cells_;
  std::array<u32, kMostChunks> chunks_;
  u32 count_;
};

CUDPP_DEVICE void count_chunks(const CountChunksParams& params) {
  const u32 count = shared_memory<ChunkSet>().collect(params.list, params.spans[block_index()]);
  if (thread_index() == 0) params.counts[block_index()] = count;
}

// Where a chunk goes in its window. The runs of a dense row start a multiple of eight columns
// apart, so in order they would all read one bank. Each four chunks are therefore shuffled.
CUDPP_DEVICE u32 place_of_chunk(u32 chunk, u32 chunks) {
  return (chunk | 3) < chunks ? chunk ^ (chunk / 4 * 0x9E37'79B1U >> 30) : chunk;
}

// A thread writes the run that the same thread of the product reads.
CUDPP_DEVICE void fill_windows(const FillWindowsParams& params) {
  constexpr u32 kItems = kSpmvWindowShape.items_per_thread;
  const ListedRows& list = params.list;
  const EntrySpan span = params.spans[block_index()];
  const WindowTile tile = params.tiles[block_index()];
  auto& set = shared_memory<ChunkSet>();
  set.collect(list, span);
  const u32* chunks = set.sort();
  for_each_index(tile.chunks, [&](u32 i) {
    params.chunks[tile.first_chunk + place_of_chunk(i, tile.chunks)] = chunks[i];
  });

  u16& first_row = params.first_rows[u64{block_index()} * thread_count() + thread_index()];
  first_row = 0;
  if (thread_index() >= tile.runs) return;
  const u32 length = tile.steps * kItems;
  u32 in_run = 0;
  const auto put = [&](u32 nonzero, bool ends_row) {
    const auto place = [&](u64 item_bytes) {
      return tile.first_entry + u64{in_run / kItems} * tile.runs * kItems +
             interleaved_index<kItems>(item_bytes, tile.runs, thread_index(), in_run % kItems);
    };
    const u32 column = list.column_of(nonzero);
    const u32 chunk =
        Bisect{}(0U, tile.chunks, [&](u32 i) { return chunks[i] < column / kChunkColumns; });
    const u32 first_place = (1 + place_of_chunk(chunk, tile.chunks)) * kChunkColumns;
    const u32 in_window = nonzero != kPadding ? first_place + column % kChunkColumns : 0;
    params.entries[place(sizeof(u16))] = static_cast<u16>(2 * in_window + (ends_row ? 1 : 0));
    params.values.put(place(list.matrix.type.bytes), nonzero);
    ++in_run;
  };
  const u32 begin = span.begin + thread_index() * length;
  list.for_each_entry(begin, std::min(begin + length, span.end),
                      [&](u32 entry, u32 row, u32 nonzero, bool ends_row) {
                        if (entry == begin) first_row = static_cast<u16>(row - span.first_row);
                        put(nonzero, ends_row);
                      });
  while (in_run < length) put(kPadding, false);
}

}  // namespace cudpp::kernels
