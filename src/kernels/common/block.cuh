// A scan and a reduction across the threads of a block, one value each.
#pragma once

#include <array>
#include <type_traits>

#include "kernels/common/warp.cuh"

namespace cudpp::kernels {

template <class T, TileShape Shape>
using WarpTotals = std::array<T, Shape.warps()>;

// Has one barrier. The caller puts another between two uses of the same `totals`.
template <class Op, class T, std::size_t Warps>
CUDPP_DEVICE Scanned<T> block_scan(T value, std::array<T, Warps>& totals, u32 live_warps = Warps) {
  const Scanned<T> in_warp = warp_scan<Op>(value);
  if (lane_index() == 0) totals[warp_index()] = in_warp.total;
  sync_block();
  const Scanned<T> warps =
      warp_scan<Op, Warps>(lane_index() < live_warps ? totals[lane_index()] : Op::identity());
  return {Op::combine(shuffle(warps.before, warp_index()), in_warp.before), warps.total};
}

// Has one barrier, like block_scan, and about half its latency.
template <class Op, class T, std::size_t Warps>
CUDPP_DEVICE T block_reduce(T value, std::array<T, Warps>& totals) {
  T in_warp;
  if constexpr (std::is_same_v<Op, Add<T>> && std::is_integral_v<T> && sizeof(T) <= sizeof(u32)) {
    in_warp = static_cast<T>(warp_sum(value));
  } else {
    in_warp = warp_inclusive_scan<Op>(value);
  }
  if (lane_index() == kWarpSize - 1) totals[warp_index()] = in_warp;
  sync_block();
  T total = totals[0];
  CUDPP_UNROLL
  for (u32 warp = 1; warp < Warps; ++warp) total = Op::combine(total, totals[warp]);
  return total;
}

}  // namespace cudpp::kernels
