// Scan and multiscan: one launch, and one read and one write an item. Each row is a chain of tiles.
#include "kernels/scan.hpp"

#include "kernels/common/chain_scan.cuh"
#include "kernels/common/tile.cuh"

namespace cudpp::kernels {
namespace {

struct Place {
  u32 row;
  u32 position;
};

CUDPP_DEVICE Place place_of(u32 block, u32 tiles_per_row) {
  if (block < tiles_per_row) return {0, block};  // Spares a plain scan the division.
  return {block / tiles_per_row, block % tiles_per_row};
}

template <class RowTile>
CUDPP_DEVICE RowTile tile_at(Place place, const ScanParams& params) {
  const u64 row_start = place.row * params.pitch;
  return RowTile::in_order(place.position, params.tiles_per_row, row_start, row_start + params.n,
                           params.backward);
}

template <class Op, TileShape Shape>
CUDPP_DEVICE void scan(const ScanParams& params) {
  using T = typename Op::Value;
  constexpr u32 kWidth = kFullWidth<T>;
  using RowTile = Tile<Shape, kWidth>;
  using Chain = ChainScan<Op, Shape>;
  const auto* in = static_cast<const T*>(params.in);

  const Place place = place_of(block_index(), params.tiles_per_row);
  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, place.position);
  if (prefetches(params.prefetch_tiles)) {
    const Place ahead = place_of(block_index() + params.prefetch_tiles, params.tiles_per_row);
    tile_at<RowTile>(ahead, params).prefetch(in);
  }
  const auto tile = tile_at<RowTile>(place, params);
  auto items = tile.load(in, flipped<Op>(Op::identity(), params.flip));

  std::array<T, RowTile::kVectors> running;
  CUDPP_UNROLL
  for (u32 item = 0; item < RowTile::kThreadItems; ++item) {
    T& total = running[item / kWidth];
    items[item] = flipped<Op>(items[item], params.flip);
    total = item % kWidth == 0 ? items[item] : Op::combine(total, items[item]);
  }

  chain.before_vectors(running);

  CUDPP_UNROLL
  for (u32 item = 0; item < RowTile::kThreadItems; ++item) {
    const T before = running[item / kWidth];
    const T through = Op::combine(before, items[item]);
    running[item / kWidth] = through;
    items[item] = flipped<Op>(params.exclusive ? before : through, params.flip);
  }
  tile.store(static_cast<T*>(params.out), items);
}

template <class Op>
constexpr Tuning kTuning = scan_tuning(sizeof(typename Op::Value));

}  // namespace

#define CUDPP_SCAN_KERNELS(name, Op)                                                          \
  CUDPP_KERNEL(scan_##name##_small, kTuning<Op>.small, ScanParams, scan<Op, kTuning<Op>.small>) \
  CUDPP_KERNEL(scan_##name##_large, kTuning<Op>.large, ScanParams, scan<Op, kTuning<Op>.large>)
CUDPP_FOR_EACH_OPERATOR(CUDPP_SCAN_KERNELS)

}  // namespace cudpp::kernels
