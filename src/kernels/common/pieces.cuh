// A tile of values in shared memory, and the totals of pieces of it that have any lengths. A few
// neighbouring lanes share each piece. They take its values in turn, which is quickest, if the
// operator commutes.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/common/warp.cuh"

namespace cudpp::kernels {

template <class Op, u32 Threads, u32 Slots, bool Commutes = true>
class Pieces {
 public:
  using T = typename Op::Value;

  // The gaps keep pieces whose length is a power of two out of each other's banks.
  CUDPP_DEVICE T& operator[](u32 place) { return values_[place + place / kWarpSize]; }

  // The place slot * Threads + thread_index().
  CUDPP_DEVICE T& striped(u32 slot) {
    return (&(*this)[thread_index()])[slot * (Threads + Threads / kWarpSize)];
  }

  // The logarithm of the lanes that each of that many pieces can have, up to a warp.
  CUDPP_DEVICE static u32 sharer_bits_for(u32 pieces) {
    return highest_bit(std::clamp(Threads >> (highest_bit(2 * pieces - 1)), 1U, u32{kWarpSize}));
  }

  // The whole warp calls this, and the first lane of each piece gets its total. A piece that is too
  // long for its lanes is left to all of them.
  CUDPP_DEVICE T total(u32 begin, u32 end, u32 sharer_bits) {
    const u32 sharers = 1U << sharer_bits;
    const bool is_long = sharers < kWarpSize && end > begin + kMostSteps * sharers;
    T own = shared_total(begin, is_long ? begin : end, sharers);
    CUDPP_NO_UNROLL
    for (u32 left = ballot(is_long && (lane_index() & (sharers - 1)) == 0); left != 0;) {
      const u32 lane = highest_bit(left);
      const T whole = shared_total(shuffle(begin, lane), shuffle(end, lane), kWarpSize);
      if (lane_index() == lane) own = whole;
      left ^= 1U << lane;
    }
    return own;
  }

 private:
  static constexpr u32 kMostSteps = 32;

  CUDPP_DEVICE T shared_total(u32 begin, u32 end, u32 sharers) {
    if constexpr (!Commutes) return total_in_order(begin, end, sharers);
    T sum = Op::identity();
    CUDPP_NO_UNROLL
    for (u32 place = begin + (lane_index() & (sharers - 1)); place < end; place += 4 * sharers) {
      const auto later = [&](u32 steps) {
        return place + steps * sharers < end ? (*this)[place + steps * sharers] : Op::identity();
      };
      sum = Op::combine(
          sum, Op::combine(Op::combine((*this)[place], later(1)), Op::combine(later(2), later(3))));
    }
    CUDPP_NO_UNROLL
    for (u32 distance = sharers / 2; distance != 0; distance /= 2)
      sum = Op::combine(sum, shuffle(sum, lane_index() ^ distance));
    return sum;
  }

  // Each lane takes a stretch. An odd length keeps those out of each other's banks.
  CUDPP_DEVICE T total_in_order(u32 begin, u32 end, u32 sharers) {
    const u32 each = (std::max(end, begin) - begin + sharers - 1) >> highest_bit(sharers) | 1;
    const u32 first = begin + (lane_index() & (sharers - 1)) * each;
    T sum = Op::identity();
    CUDPP_UNROLL_4
    for (u32 place = first; place < std::min(first + each, end); ++place)
      sum = Op::combine(sum, (*this)[place]);
    CUDPP_NO_UNROLL
    for (u32 distance = 1; distance < sharers; distance *= 2)
      sum = Op::combine(sum, shuffle(sum, lane_index() ^ distance));
    return shuffle(sum, lane_index() & ~(sharers - 1));
  }

  std::array<T, std::size_t{Slots} * (Threads + Threads / kWarpSize)> values_;
};

}  // namespace cudpp::kernels
