// Compact: a scan of the flags, fused with the scatter.
//
// Lanes hold neighbouring items, so a ballot ranks them and each store is contiguous. Only kept
// items are read, and they arrive while the block waits for its prefix.
#include "kernels/compact.hpp"

#include "kernels/common/chain_scan.cuh"
#include "kernels/common/tile.cuh"

namespace cudpp::kernels {
namespace {

template <class T, TileShape Shape, bool Backward>
CUDPP_DEVICE void compact_tile(const CompactParams& params) {
  using StripedTile = Tile<Shape, 1, Backward>;
  using Chain = ChainScan<Add<u64>, Shape>;
  const auto* in = static_cast<const T*>(params.in);
  const auto tile_at = [&params](u32 block) {
    return StripedTile::in_order(block, block_count(), 0, params.n);
  };

  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, block_index());
  const StripedTile tile = tile_at(block_index());
  const auto flags = tile.load(params.valid, 0U);
  if (prefetches(params.prefetch_tiles)) {
    tile_at(block_index() + params.prefetch_tiles).prefetch(params.valid);
  }

  // Lane i remembers the ballot on item i, so that the flags take one register and not 32.
  static_assert(StripedTile::kThreadItems <= kWarpSize);
  u32 my_ballot = 0;
  CUDPP_UNROLL
  for (u32 item = 0; item < StripedTile::kThreadItems; ++item) {
    const u32 keepers = ballot(flags[item] != 0);
    if (lane_index() == item) my_ballot = keepers;
  }
  const auto items = tile.load_selected(in, flags);
  const u32 warp_kept = warp_reduce<Add<u32>>(count_ones(my_ballot));
  // Where one item in eight is kept, most sectors are read anyway. The tile ahead is likely alike.
  if (prefetches(params.prefetch_tiles) && warp_kept >= kWarpSize * StripedTile::kThreadItems / 8) {
    tile_at(block_index() + params.prefetch_tiles).prefetch(in);
  }
  const u64 warp_start = chain.before_warp(warp_kept);

  T* out = static_cast<T*>(params.out) + warp_start;
  u32 written = 0;
  CUDPP_UNROLL
  for (u32 item = 0; item < StripedTile::kThreadItems; ++item) {
    const u32 keepers = shuffle(my_ballot, item);
    const u32 place = written + count_ones(keepers & lower_lanes());
    if ((keepers & 1U << lane_index()) != 0) out[place] = items[item];
    written += count_ones(keepers);
  }

  if (block_index() == block_count() - 1 && thread_index() == Shape.threads - 1) {
    *params.count = warp_start + written;
  }
}

template <class T, TileShape Shape>
CUDPP_DEVICE void compact(const CompactParams& params) {
  params.backward ? compact_tile<T, Shape, true>(params) : compact_tile<T, Shape, false>(params);
}

}  // namespace

#define CUDPP_COMPACT_KERNEL(T, size)                                    \
  CUDPP_KERNEL(compact_##T##_##size, kCompactTuning.size, CompactParams, \
               compact<T, kCompactTuning.size>)
CUDPP_COMPACT_KERNEL(u8, small)
CUDPP_COMPACT_KERNEL(u8, large)
CUDPP_COMPACT_KERNEL(u32, small)
CUDPP_COMPACT_KERNEL(u32, large)

}  // namespace cudpp::kernels
