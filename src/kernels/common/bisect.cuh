#pragma once

#include <algorithm>

#include "kernels/common/warp.cuh"

namespace cudpp::kernels {

// As Bisect, by a whole warp. That many lanes each probe one index, so it takes fewer trips to
// memory, but reads more.
template <u32 Probes>
struct WarpBisect {
  template <class Holds>
  CUDPP_DEVICE u64 operator()(u64 low, u64 high, Holds holds) const {
    while (low < high) {
      const u64 step = (high - low) / Probes + 1;
      const u64 probe = low + step * (lane_index() + 1) - 1;
      const u32 before = trailing_zeros(~ballot(probe < high && holds(probe)));
      low += step * before;
      high = std::min(high, low + step - 1);
    }
    return low;
  }
};

// It looks around a guess first, and needs only that trip if the guess is close.
struct WarpBisectNear {
  u64 guess;

  template <class Holds>
  CUDPP_DEVICE u64 operator()(u64 low, u64 high, Holds holds) const {
    constexpr u64 kReach = kWarpSize / 2;
    const u64 first = std::max(std::min(guess, high), low + kReach) - kReach;
    const u64 probe = first + lane_index();
    const u32 before = trailing_zeros(~ballot(probe < high && holds(probe)));
    return WarpBisect<kWarpSize>{}(before == 0 ? low : first + before,
                                   before == kWarpSize ? high : first + before, holds);
  }
};

}  // namespace cudpp::kernels
