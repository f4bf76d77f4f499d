// Segmented scan: a plain scan of (value, boundary) pairs, so tiles are even whatever the segments.
#include "kernels/segmented_scan.hpp"

#include "kernels/common/chain_scan.cuh"
#include "kernels/common/segments.cuh"
#include "kernels/common/tile.cuh"

namespace cudpp::kernels {
namespace {

template <class Op, TileShape Shape>
CUDPP_DEVICE void segmented_scan(const SegmentedScanParams& params) {
  using T = typename Op::Value;
  constexpr u32 kWidth = kFullWidth<u32>;  // The flags are the widest array.
  using FlaggedTile = Tile<Shape, kWidth>;
  using Chain = ChainScan<Segmented<Op>, Shape>;
  const auto* in = static_cast<const T*>(params.in);
  const auto tile_at = [&params](u32 block) {
    return FlaggedTile::in_order(block, block_count(), 0, params.n, params.backward);
  };

  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, block_index());
  if (prefetches(params.prefetch_tiles)) {
    const FlaggedTile ahead = tile_at(block_index() + params.prefetch_tiles);
    ahead.prefetch(params.flags);
    ahead.prefetch(in);
  }
  const FlaggedTile tile = tile_at(block_index());
  const auto flags = tile.load(params.flags, 0U);
  auto items = tile.load(in, flipped<Op>(Op::identity(), params.flip));

  // A flag marks a segment's lowest index, which a backward scan meets last.
  const u32 flagged = FlaggedTile::to_bits(flags);
  const Boundaries boundaries{params.backward ? 0 : flagged, params.backward ? flagged : 0};
  CUDPP_UNROLL
  for (T& item : items) item = flipped<Op>(item, params.flip);

  std::array<SegmentCarry<T>, FlaggedTile::kVectors> carries;
  CUDPP_UNROLL
  for (u32 v = 0; v < FlaggedTile::kVectors; ++v) {
    carries[v] = carry_of<Op, kWidth>(items, v * kWidth, boundaries);
  }

  chain.before_vectors(carries);

  CUDPP_UNROLL
  for (u32 v = 0; v < FlaggedTile::kVectors; ++v) {
    scan_segments<Op, kWidth>(items, v * kWidth, boundaries, carries[v].value, params.exclusive);
  }
  CUDPP_UNROLL
  for (T& item : items) item = flipped<Op>(item, params.flip);
  tile.store(static_cast<T*>(params.out), items);
}

}  // namespace

#define CUDPP_SEGMENTED_SCAN_KERNEL(name, Op, size)                                          \
  CUDPP_KERNEL(segmented_scan_##name##_##size, kSegmentedScanTuning.size, SegmentedScanParams, \
               segmented_scan<Op, kSegmentedScanTuning.size>)
#define CUDPP_SEGMENTED_SCAN_KERNELS(name, Op) \
  CUDPP_SEGMENTED_SCAN_KERNEL(name, Op, small) CUDPP_SEGMENTED_SCAN_KERNEL(name, Op, large)
CUDPP_FOR_EACH_OPERATOR(CUDPP_SEGMENTED_SCAN_KERNELS)

}  // namespace cudpp::kernels
