// The product of compressed rows as the caller has them. A block multiplies a tile's nonzeros, with
// neighbouring lanes on neighbouring ones, and then adds up the products of each row.
#pragma once

#include "kernels/common/pieces.cuh"
#include "kernels/spmv/row_sums.cuh"

namespace cudpp::kernels {

template <class T, class Column>
class CompressedBlock {
 public:
  CUDPP_DEVICE static void multiply(const CompressedParams& params) {
    const CompressedTile tile = params.tiles[block_index()];
    const u32 own_start = load_start(params.matrix.row_starts, tile, thread_index() + 1);
    const u32 next_start =
        load_start(params.matrix.row_starts, tile, kThreads + thread_index() + 1);
    const u64 first = tile.first_nonzero + thread_index();
    const auto* own_columns = global_array<const Column>(params.matrix.columns.items, first);
    const auto* own_values = global_array<const T>(params.matrix.values, first);
    const auto left = static_cast<int>(opaque(tile.nonzeros - thread_index()));
    const auto exists = [left](u32 slot) { return static_cast<int>(slot * kThreads) < left; };
    std::array<Column, kRun> columns;
    std::array<T, kRun> values;
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kRun; ++slot) {
      columns[slot] = exists(slot) ? load_and_evict(own_columns + slot * kThreads) : 0;
      values[slot] = exists(slot) ? load_and_evict(own_values + slot * kThreads) : 0;
    }
    if (thread_index() == 0 && block_index() + kSpmvTilesAhead < block_count())
      prefetch_sector(params.tiles + block_index() + kSpmvTilesAhead);
    const RowWriter<T, kShape.warps()> writer(params.product, params.rows, tile.rows);
    const auto loaded = writer.template load<1>();

    auto& shared = shared_memory<Storage>();
    const auto* x = global_array<const T>(params.product.x, 0);
    std::array<T, kRun> gathered;
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kRun; ++slot)
      gathered[slot] = exists(slot) ? load_constant(x + columns[slot]) : 0;
    list_starts(params.matrix.row_starts, tile, {own_start, next_start});
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kRun; ++slot)
      shared.products.striped(slot) = values[slot] * gathered[slot];
    sync_block();
    add_up_rows(rows_of(tile));
    writer.template store<1>(RowSums{}, loaded);
  }

 private:
  static constexpr TileShape kShape = spmv_compressed_shape(sizeof(T), sizeof(Column));
  static constexpr u32 kThreads = kShape.threads;
  static constexpr u32 kRun = kShape.items_per_thread;

  using Products = Pieces<Add<T>, kThreads, kRun>;

  struct Storage {
    Products products;
    std::array<u16, kShape.items() + 2> starts;  // Of the rows, within the tile.
  };

  // Once they have been added up.
  struct RowSums {
    CUDPP_DEVICE T operator[](u32 row) const {
      auto& shared = shared_memory<Storage>();
      const u32 start = shared.starts[row];
      return start < shared.starts[row + 1] ? shared.products[start] : T{0};
    }
  };

  CUDPP_DEVICE static u32 rows_of(const CompressedTile& tile) {
    return tile.rows.finished_rows + tile.rows.open_rows;
  }

  // The first row may start before the tile, and the last may end after it. The other starts lie
  // within it, so their low words are enough.
  CUDPP_DEVICE static u32 load_start(Indices all, const CompressedTile& tile, u32 row) {
    const u8* first = static_cast<const u8*>(all.items) + tile.rows.first_row * all.bytes;
    return row < rows_of(tile) ? load_and_evict(global_item<const u32>(first, row, all.bytes)) : 0;
  }

  // A thread takes two rows at a time, and has loaded its first two.
  CUDPP_DEVICE static void list_starts(Indices all, const CompressedTile& tile,
                                       std::array<u32, 2> loaded) {
    auto& starts = shared_memory<Storage>().starts;
    const u32 rows = rows_of(tile);
    CUDPP_NO_UNROLL
    for (u32 row = 1 + thread_index(); row < rows;) {
      starts[row] = static_cast<u16>(loaded[0] - tile.first_nonzero);
      if (row + kThreads < rows)
        starts[row + kThreads] = static_cast<u16>(loaded[1] - tile.first_nonzero);
      row += 2 * kThreads;
      loaded = {load_start(all, tile, row), load_start(all, tile, row + kThreads)};
    }
    if (thread_index() != 0) return;
    starts[0] = 0;
    starts[rows] = static_cast<u16>(tile.nonzeros);
  }

  // Each row's sum takes the place of its first product.
  CUDPP_DEVICE static void add_up_rows(u32 rows) {
    auto& shared = shared_memory<Storage>();
    const u32 sharer_bits = Products::sharer_bits_for(rows);
    CUDPP_NO_UNROLL
    for (u32 row = thread_index() >> sharer_bits; ballot(row < rows) != 0; row += kThreads) {
      const u32 start = shared.starts[std::min(row, rows)];
      const u32 end = shared.starts[std::min(row + 1, rows)];
      const T sum = shared.products.total(start, end, sharer_bits);
      sync_warp();
      if (start < end && (thread_index() & ((1U << sharer_bits) - 1)) == 0)
        shared.products[start] = sum;
    }
  }
};

}  // namespace cudpp::kernels
