// Scans rows in one launch, with one read and one write an item. Each row is a chain of tiles.
#pragma once

#include "kernels/common/chain_scan.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/scan/params.hpp"
#include "kernels/tuning/scan.hpp"

namespace cudpp::kernels {

struct Place {
  u32 row;
  u32 position;
};

// Dividing would cost short rows 6% of their time. The estimate is at most one too low.
CUDPP_DEVICE Place place_of(u32 block, const ScanParams& params) {
  const auto row = static_cast<u32>(u64{block} * params.reciprocal >> 32);
  const u32 rest = block - row * params.tiles_per_row;
  return rest < params.tiles_per_row ? Place{row, rest}
                                     : Place{row + 1, rest - params.tiles_per_row};
}

template <class RowTile>
CUDPP_DEVICE RowTile tile_at(Place place, TiledRow row, const ScanParams& params) {
  const u64 row_start = place.row * params.pitch;
  return RowTile::in_order(place.position, row.tiles, row_start, row_start + row.n);
}

template <class Fold, TileShape Shape, class RowTile, class T>
CUDPP_DEVICE void load_values(const ScanParams& params, TiledRow row, const RowTile& tile,
                              std::array<T, Shape.items_per_thread>& values) {
  Fold::with_items(params.in, params.coding, [&](const auto* in, auto padding, auto read) {
    const auto items = tile.load(in, padding);
    if (prefetches(params.prefetch_tiles)) {
      const Place ahead = place_of(block_index() + params.prefetch_tiles, params);
      if (ahead.position < row.tiles) tile_at<RowTile>(ahead, row, params).prefetch(in);
    }
    CUDPP_UNROLL
    for (u32 item = 0; item < Shape.items_per_thread; ++item)
      values[item] = static_cast<T>(read(items[item]));
  });
}

// with_tile(use) calls use(tile). Only the load and the store depend on the kind of tile.
template <class Fold, TileShape Shape, class WithTile>
CUDPP_DEVICE void scan_tile(const ScanParams& params, TiledRow row, u32 position, bool exclusive,
                            WithTile with_tile) {
  // The operator within a warp, and that across warps.
  constexpr bool kIsSmall = Fold::kConversion == Conversion::kSmallSum;
  using Op = std::conditional_t<kIsSmall, Sum<u32>, typename Fold::Op>;
  using Chain = ChainScan<typename Fold::Op, Shape>;
  using T = typename Op::Value;
  constexpr u32 kWidth = kFullWidth<typename Fold::Result>;

  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, position);
  std::array<T, Shape.items_per_thread> values;
  with_tile([&](const auto& tile) { load_values<Fold, Shape>(params, row, tile, values); });

  // Scan each vector by itself, and then across the vectors' totals.
  std::array<T, Shape.items_per_thread / kWidth> vectors;
  CUDPP_UNROLL
  for (u32 item = 0; item < Shape.items_per_thread; ++item) {
    if (item % kWidth != 0) values[item] = Op::combine(values[item - 1], values[item]);
    vectors[item / kWidth] = values[item];
  }
  [[maybe_unused]] const auto widened = [](u32 value) {
    return static_cast<u64>(static_cast<std::int32_t>(value));
  };
  [[maybe_unused]] u64 before_warp = 0;
  if constexpr (kIsSmall) {
    before_warp = params.start + chain.before_warp(widened(scan_vectors_in_warp<Op>(vectors)));
  } else {
    chain.before_vectors(vectors, from_bits<T>(params.start));
  }

  with_tile([&](const auto& tile) {
    tile.store(static_cast<typename Fold::Result*>(params.out), [&](u32 item) {
      const T earlier = item % kWidth == 0 ? Op::identity() : values[item - 1];
      const T own = values[item];
      const T value = Op::combine(vectors[item / kWidth], exclusive ? earlier : own);
      if constexpr (kIsSmall) {
        return before_warp + widened(value);
      } else {
        return Fold::result(value, params.coding);
      }
    });
  });
}

template <class T, class RowTile>
CUDPP_DEVICE bool is_whole_tile(const ScanParams& params, const RowTile& tile) {
  return tile.is_whole_vectors(static_cast<const T*>(params.in)) &&
         tile.is_whole_vectors(static_cast<const T*>(params.out));
}

// For a kernel that is compiled once its plan is known.
template <class Fold, TileShape Shape, bool Backward, bool Exclusive>
CUDPP_DEVICE void scan_in_one_way(const ScanParams& params) {
  using T = typename Fold::Result;
  const auto row = TiledRow::of<Shape>(params.n, params.tiles_per_row);
  const Place place = place_of(block_index(), params);
  if (place.position >= row.tiles) return Mailbox<u64>::sit_out(params.states);
  const auto tile = tile_at<Tile<Shape, kFullWidth<T>, Backward>>(place, row, params);
  const auto scan = [&](const auto& own) {
    scan_tile<Fold, Shape>(params, row, place.position, Exclusive, [&](auto use) { use(own); });
  };
  is_whole_tile<T>(params, tile) ? scan(tile.as_whole()) : scan(tile);
}

}  // namespace cudpp::kernels
