// Batches of a thread's keys, and sums over the sort's block.
#pragma once

#include "kernels/common/any_block.cuh"
#include "kernels/sort/commons.cuh"

namespace cudpp::kernels {

// A thread's items from as many consecutive rows. Their accesses overlap, and they share the cost
// of each branch.
template <class T>
using Batch = std::array<T, kBatch>;

template <class Visit>
CUDPP_DEVICE void in_batch(Visit visit) {
  unrolled<kBatch>(visit);
}

template <class Make>
CUDPP_DEVICE auto batch_of(Make make) {
  Batch<decltype(make(0U))> batch;
  in_batch([&](u32 i) { batch[i] = make(i); });
  return batch;
}

// Of values below 2^51.
CUDPP_DEVICE u64 warp_sum(u64 wide) {
  constexpr u32 kLowBits = 24;
  return (u64{warp_sum(static_cast<u32>(wide >> kLowBits))} << kLowBits) +
         warp_sum(static_cast<u32>(wide & low_bits(kLowBits)));
}

// These two have one barrier, and need another before either is used again.
CUDPP_DEVICE Scanned<u32> scan_warps(u32 warp_total) {
  const u32 total = from_each_warp(commons().totals, warp_total, 0U);
  return {warp_sum(lane_index() < warp_index() ? total : 0), warp_sum(total)};
}

CUDPP_DEVICE Scanned<u32> scan_block(u32 value) {
  const u32 inclusive = warp_inclusive_scan<Add<u32>>(value);
  const Scanned<u32> warps = scan_warps(inclusive);
  return {warps.before + inclusive - value, warps.total};
}

}  // namespace cudpp::kernels
