// Decoupled look-back for one tile of one pass. Each value of the digit has a chain of its own,
// which a single thread walks.
//
// The states are a ring, whose tags rise with each lap and pass, so it needs no clearing between
// them. A tile posts only once the tile a third of the ring behind it, its forerunner, is complete.
// That ends every walk within one third, and means that the walks still under way start within two,
// so none reads a slot that is being reused.
#pragma once

#include <array>

#include "kernels/common/intrinsics.cuh"
#include "kernels/sort/params.hpp"

namespace cudpp::kernels {

class DigitLookBack {
 public:
  CUDPP_DEVICE DigitLookBack(const StateRing& ring, u32 pass, u32 tile)
      : ring_(ring),
        tile_(tile),
        slot_(tile % ring_.slots),
        tag_(u64{pass + 1} << kPassShift | tile / ring_.slots * kLap) {}

  // A first look at the state that post_count() has to wait for, early enough to cost no time.
  CUDPP_DEVICE u64 peek_forerunner(u32 digit) const {
    return tile_ >= ring_.lead ? load_relaxed(state(ring_.lead, digit)) : ~u64{0};
  }

  // How many keys of this tile have the digit.
  CUDPP_DEVICE void post_count(u32 digit, u32 count, u64 forerunner) const {
    while (forerunner < tag(ring_.lead) + kComplete) forerunner = peek_forerunner(digit);
    if (tile_ > 0) store_relaxed(state(0, digit), tag_ | count);
  }

  // Where in the output they start. Tile 0 reads that from `digit_starts`, and stops every walk.
  CUDPP_DEVICE u64 find_start(u32 digit, u32 count, const u64* digit_starts) const {
    const u64 start = tile_ == 0 ? digit_starts[digit] : walk(digit);
    store_relaxed(state(0, digit), tag_ | kComplete | (start + count));
    return start;
  }

 private:
  // A state has, from the top: the pass, the lap, whether it is complete, and a count. The
  // laps run out only past 2^30 keys for each SM, which is more than any GPU holds.
  static constexpr u64 kComplete = u64{1} << 41;
  static constexpr u64 kLap = 2 * kComplete;
  static constexpr u32 kPassShift = 60;
  static constexpr u32 kWindow = 4;  // States read in one round trip.

  // Both are of the tile `distance` before this one.
  CUDPP_DEVICE u64* state(u32 distance, u32 digit) const {
    const u32 slot = slot_ - distance + (distance > slot_ ? ring_.slots : 0);
    return global_array<u64>(ring_.states) + (slot << ring_.digit_bits | digit);
  }

  CUDPP_DEVICE u64 tag(u32 distance) const { return distance > slot_ ? tag_ - kLap : tag_; }

  CUDPP_DEVICE u64 walk(u32 digit) const {
    const u32 reach = std::min(tile_, ring_.lead);
    u64 start = 0;
    for (u32 nearest = 1;; nearest += kWindow) {
      std::array<u64, kWindow> seen;
      CUDPP_UNROLL
      for (u32 i = 0; i < kWindow; ++i)
        seen[i] = load_relaxed(state(std::min(nearest + i, reach), digit));
      CUDPP_UNROLL
      for (u32 i = 0; i < kWindow; ++i) {
        while (seen[i] < tag(nearest + i)) seen[i] = load_relaxed(state(nearest + i, digit));
        start += seen[i] % kComplete;
        if ((seen[i] & kComplete) != 0) return start;
      }
    }
  }

  const StateRing& ring_;
  u32 tile_;
  u32 slot_;
  u64 tag_;
};

}  // namespace cudpp::kernels
