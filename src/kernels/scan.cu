// Scan and multiscan, for each fold.
#include "kernels/scan/rows.cuh"

namespace cudpp::kernels {
namespace {

// Copies of the code that test nothing for each item. False if the tile is not whole and aligned.
template <class Fold, TileShape Shape, class RowTile>
CUDPP_DEVICE bool scan_if_whole(const ScanParams& params, TiledRow row, u32 position,
                                const RowTile& tile) {
  if (!is_whole_tile<typename Fold::Result>(params, tile)) return false;
  const auto with_tile = [&](auto use) { use(tile.as_whole()); };
  params.exclusive ? scan_tile<Fold, Shape>(params, row, position, true, with_tile)
                   : scan_tile<Fold, Shape>(params, row, position, false, with_tile);
  return true;
}

template <class Fold>
constexpr Tuning kTuning = scan_tuning(sizeof(typename Fold::Result), Fold::kConversion);

template <class Fold, TileShape Shape>
CUDPP_DEVICE void scan(const ScanParams& params) {
  using Result = typename Fold::Result;
  const auto row = TiledRow::of<Shape>(params.n, params.tiles_per_row);
  const Place place = place_of(block_index(), params);
  if (place.position >= row.tiles) return Mailbox<u64>::sit_out(params.states);
  const auto forward = tile_at<Tile<Shape, kFullWidth<Result>, false>>(place, row, params);
  const auto backward = tile_at<Tile<Shape, kFullWidth<Result>, true>>(place, row, params);

  // Copies are slow to compile. So they are only for plain forward sums, which are the usual case,
  // and for long scans of bytes, which are bound by instructions.
  constexpr bool kIsPlainSum = kIsSum<typename Fold::Op> && Fold::kConversion == Conversion::kNone;
  constexpr bool kIsLongBytes =
      sizeof(Result) == 1 && Shape.items() == scan_tuning(1).large.items();
  if constexpr (kIsPlainSum || kIsLongBytes) {
    if (!params.backward && scan_if_whole<Fold, Shape>(params, row, place.position, forward))
      return;
  }
  if constexpr (kIsLongBytes) {
    if (params.backward && scan_if_whole<Fold, Shape>(params, row, place.position, backward))
      return;
  }
  scan_tile<Fold, Shape>(params, row, place.position, params.exclusive,
                         [&](auto use) { params.backward ? use(backward) : use(forward); });
}

}  // namespace

#define CUDPP_SCAN_KERNEL(name, Fold, size) \
  CUDPP_KERNEL(scan_##name##_##size, kTuning<Fold>.size, ScanParams, scan<Fold, kTuning<Fold>.size>)
#define CUDPP_SCAN_KERNELS(name, Fold) \
  CUDPP_SCAN_KERNEL(name, Fold, small) CUDPP_SCAN_KERNEL(name, Fold, large)
CUDPP_FOR_EACH_FOLD(CUDPP_SCAN_KERNELS)

}  // namespace cudpp::kernels
