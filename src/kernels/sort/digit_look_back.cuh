// Decoupled look-back for one digit value in one pass of the sort, run by a single thread.
#pragma once

#include <array>

#include "kernels/common/intrinsics.cuh"
#include "kernels/sort/params.hpp"

namespace cudpp::kernels {

// A state is a tag above a count. Tags rise from pass to pass, so the passes share the states.
class DigitLookBack {
 public:
  CUDPP_DEVICE DigitLookBack(const SortPassParams& params, u32 digit)
      : states_(params.digit_states + digit),
        partial_(u64{2 * params.pass + 1} << kCountBits),
        complete_(u64{2 * params.pass + 2} << kCountBits) {}

  // How many keys of this tile have the digit.
  CUDPP_DEVICE void post_count(u32 count) const {
    store_relaxed(state(block_index()), partial_ | count);
  }

  // Where in the output this tile's keys with the digit end.
  CUDPP_DEVICE void post_end(u64 end) const {
    store_relaxed(state(block_index()), complete_ | end);
  }

  // Where they start. Not for tile 0, which posts its end unaided and so stops every walk.
  CUDPP_DEVICE u64 find_start() const {
    u64 start = 0;
    for (u32 nearest = block_index() - 1;; nearest -= kWindow) {
      std::array<u64, kWindow> seen;
      CUDPP_UNROLL
      for (u32 i = 0; i < kWindow; ++i)
        seen[i] = i <= nearest ? load_relaxed(state(nearest - i)) : 0;
      CUDPP_UNROLL
      for (u32 i = 0; i < kWindow; ++i) {
        while (seen[i] < partial_) seen[i] = load_relaxed(state(nearest - i));
        start += seen[i] & kCountMask;
        if (seen[i] >= complete_) return start;
      }
    }
  }

 private:
  static constexpr u32 kCountBits = 56;
  static constexpr u64 kCountMask = (u64{1} << kCountBits) - 1;
  static constexpr u32 kWindow = 4;  // States read in one round trip.

  CUDPP_DEVICE u64* state(u32 tile) const { return states_ + u64{tile} * kDigitValues; }

  u64* states_;
  u64 partial_;
  u64 complete_;
};

}  // namespace cudpp::kernels
