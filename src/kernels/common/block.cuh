// A scan across the threads of a block, one value each.
#pragma once

#include <array>

#include "kernels/common/warp.cuh"

namespace cudpp::kernels {

template <class T, TileShape Shape>
using WarpTotals = std::array<T, Shape.warps()>;

// Has one barrier. The caller puts another between two uses of the same `totals`.
template <class Op, class T, std::size_t Warps>
CUDPP_DEVICE Scanned<T> block_scan(T value, std::array<T, Warps>& totals) {
  const Scanned<T> in_warp = warp_scan<Op>(value);
  if (lane_index() == 0) totals[warp_index()] = in_warp.total;
  sync_block();
  const Scanned<T> warps =
      warp_scan<Op, Warps>(lane_index() < Warps ? totals[lane_index()] : Op::identity());
  return {Op::combine(shuffle(warps.before, warp_index()), in_warp.before), warps.total};
}

}  // namespace cudpp::kernels
