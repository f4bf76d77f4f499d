// y += A x for a CSR matrix, in tiles that the plan has balanced over rows plus nonzeros (the idea
// of Merrill and Garland's merge-based product, 2016).
//
// A tile's products stay on chip, where a segmented scan sums them by row. A row that spans tiles
// is added up by the tile that finishes it, in a fixed order and without atomics.
#include "kernels/spmv.hpp"

#include "kernels/common/mailbox.cuh"
#include "kernels/common/segments.cuh"
#include "kernels/common/tile.cuh"

namespace cudpp::kernels {
namespace {

using NonzeroTile = Tile<kSpmvShape, 1>;
constexpr u32 kThreads = kSpmvShape.threads;
constexpr u32 kRun = kSpmvShape.items_per_thread;  // Consecutive products that one thread sums.

template <class T>
struct SpmvStorage {
  std::array<Vector<T, kRun>, kThreads> sums;  // First products, then running sums within rows.
  std::array<Vector<u8, kRun>, kThreads> ends_row;
  WarpTotals<SegmentCarry<T>, kSpmvShape> carries;
  WarpTotals<T, kSpmvShape> pieces;
  u64 spent_tags;

  CUDPP_DEVICE T& sum(u32 nonzero) { return sums[nonzero / kRun].items[nonzero % kRun]; }
};

// The rows that a tile finishes, as ranges of the tile's nonzeros.
struct TileRows {
  const u32* ends;
  u32 first_nonzero;
  u32 count;

  CUDPP_DEVICE u32 begin(u32 row) const { return row == 0 ? 0 : end(row - 1); }
  CUDPP_DEVICE u32 end(u32 row) const { return ends[row] - first_nonzero; }
};

template <class T>
CUDPP_DEVICE void stage_products(const SpmvParams& params, const NonzeroTile& tile,
                                 const TileRows& rows, SpmvStorage<T>& storage) {
  storage.ends_row[thread_index()] = {};
  sync_block();

  // Padding multiplies x[0], which always exists, and lies after every row, so it reaches none.
  const auto columns = tile.load(params.columns, 0U);
  const auto values = tile.load(static_cast<const T*>(params.values), T{0});
  for (u32 row = thread_index(); row < rows.count; row += kThreads) {
    const u32 end = rows.end(row);
    if (end > rows.begin(row)) storage.ends_row[(end - 1) / kRun].items[(end - 1) % kRun] = 1;
  }
  NonzeroTile::Items<T> gathered;
  CUDPP_UNROLL
  for (u32 item = 0; item < kRun; ++item) {
    gathered[item] = static_cast<const T*>(params.x)[columns[item]];
  }
  CUDPP_UNROLL
  for (u32 item = 0; item < kRun; ++item) {
    storage.sum(NonzeroTile::offset(item)) = values[item] * gathered[item];
  }
  sync_block();
}

template <class T>
CUDPP_DEVICE void sum_within_rows(SpmvStorage<T>& storage) {
  Vector<T, kRun> run = storage.sums[thread_index()];
  const Vector<u8, kRun> ends_row = storage.ends_row[thread_index()];
  Boundaries boundaries{0, 0};
  CUDPP_UNROLL
  for (u32 item = 0; item < kRun; ++item) boundaries.after |= u32{ends_row.items[item]} << item;

  scan_runs_of_block<Add<T>>(run.items, boundaries, false, storage.carries);
  storage.sums[thread_index()] = run;
  sync_block();
}

template <class T>
CUDPP_DEVICE void multiply(const SpmvParams& params) {
  auto& storage = shared_memory<SpmvStorage<T>>();
  const SpmvTile start = params.tiles[block_index()];
  const SpmvTile next = params.tiles[block_index() + 1];
  const NonzeroTile tile(start.first_nonzero, next.first_nonzero);
  const TileRows rows{params.row_ends + start.first_row, static_cast<u32>(start.first_nonzero),
                      static_cast<u32>(next.first_row - start.first_row)};
  const u64 spent_tags = Mailbox<T>::read_counter(params.states);
  if (thread_index() == 0) storage.spent_tags = spent_tags;

  stage_products(params, tile, rows, storage);
  sum_within_rows(storage);

  T earlier_pieces{0};
  if (params.states.counter != nullptr) {
    const Mailbox<T> mailbox(params.states, storage.spent_tags);
    if (thread_index() == 0 && next.earlier_pieces > 0) {
      mailbox.post(storage.sum(tile.count() - 1));
    }
    if (thread_index() == kThreads - 1) mailbox.check_in();
    if (start.earlier_pieces > 0 && rows.count > 0) {
      earlier_pieces = mailbox.template gather<Add<T>>(block_index() - start.earlier_pieces,
                                                       block_index(), storage.pieces);
    }
  }

  T* y = static_cast<T*>(params.y) + start.first_row;
  for (u32 row = thread_index(); row < rows.count; row += kThreads) {
    const u32 end = rows.end(row);
    if (end > rows.begin(row)) y[row] += (row == 0 ? earlier_pieces : T{0}) + storage.sum(end - 1);
  }
}

}  // namespace

CUDPP_KERNEL(spmv_u32, kSpmvShape, SpmvParams, multiply<u32>)
CUDPP_KERNEL(spmv_f32, kSpmvShape, SpmvParams, multiply<float>)

}  // namespace cudpp::kernels
