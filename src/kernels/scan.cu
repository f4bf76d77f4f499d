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
  return RowTile::in_order(place.position, params.tiles_per_row, row_start, row_start + params.n);
}

template <class Op, TileShape Shape, bool Backward, bool Exclusive>
CUDPP_DEVICE void scan_tile(const ScanParams& params) {
  using T = typename Op::Value;
  constexpr u32 kWidth = kFullWidth<T>;
  using RowTile = Tile<Shape, kWidth, Backward>;
  using Chain = ChainScan<Op, Shape>;
  const auto* in = static_cast<const T*>(params.in);

  const Place place = place_of(block_index(), params.tiles_per_row);
  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, place.position);
  const auto tile = tile_at<RowTile>(place, params);
  auto items = tile.load(in, flipped<Op>(Op::identity(), params.flip));
  if (prefetches(params.prefetch_tiles)) {
    const Place ahead = place_of(block_index() + params.prefetch_tiles, params.tiles_per_row);
    tile_at<RowTile>(ahead, params).prefetch(in);
  }

  // Scan each vector by itself, and then across the vectors' totals.
  std::array<T, RowTile::kVectors> vectors;
  CUDPP_UNROLL
  for (u32 item = 0; item < RowTile::kThreadItems; ++item) {
    const T own = flipped<Op>(items[item], params.flip);
    items[item] = item % kWidth == 0 ? own : Op::combine(items[item - 1], own);
    vectors[item / kWidth] = items[item];
  }
  chain.before_vectors(vectors);

  tile.store(static_cast<T*>(params.out), [&](u32 item) {
    const T before = vectors[item / kWidth];
    if (Exclusive && item % kWidth == 0) return flipped<Op>(before, params.flip);
    return flipped<Op>(Op::combine(before, items[Exclusive ? item - 1 : item]), params.flip);
  });
}

// One branch here is measurably faster than a selection for every item.
template <class Op, TileShape Shape>
CUDPP_DEVICE void scan(const ScanParams& params) {
  if (params.backward) {
    params.exclusive ? scan_tile<Op, Shape, true, true>(params)
                     : scan_tile<Op, Shape, true, false>(params);
  } else {
    params.exclusive ? scan_tile<Op, Shape, false, true>(params)
                     : scan_tile<Op, Shape, false, false>(params);
  }
}

template <class Op>
constexpr Tuning kTuning = scan_tuning(sizeof(typename Op::Value));

}  // namespace

#define CUDPP_SCAN_KERNELS(name, Op)                                                            \
  CUDPP_KERNEL(scan_##name##_small, kTuning<Op>.small, ScanParams, scan<Op, kTuning<Op>.small>) \
  CUDPP_KERNEL(scan_##name##_large, kTuning<Op>.large, ScanParams, scan<Op, kTuning<Op>.large>)
CUDPP_FOR_EACH_OPERATOR(CUDPP_SCAN_KERNELS)

}  // namespace cudpp::kernels
