// The part of a segmented scan that runs in one thread's registers.
#pragma once

#include <array>

#include "core/operators.hpp"
#include "kernels/common/intrinsics.cuh"

namespace cudpp::kernels {

// One bit for each of the thread's items: is there a segment boundary just before it, or after it?
struct Boundaries {
  u32 before;
  u32 after;
};

// Scans the Width items from `first` in place, on from `running`. Returns what they pass on.
template <class Op, u32 Width, class T, std::size_t Count>
CUDPP_DEVICE T scan_segments(std::array<T, Count>& items, u32 first, Boundaries boundaries,
                             T running, bool exclusive) {
  CUDPP_UNROLL
  for (u32 i = 0; i < Width; ++i) {
    const u32 item = first + i;
    const T before = (boundaries.before >> item & 1) != 0 ? Op::identity() : running;
    const T through = Op::combine(before, items[item]);
    items[item] = exclusive ? before : through;
    running = (boundaries.after >> item & 1) != 0 ? Op::identity() : through;
  }
  return running;
}

// What the Width items from `first` pass on by themselves.
template <class Op, u32 Width, class T, std::size_t Count>
CUDPP_DEVICE SegmentCarry<T> carry_of(std::array<T, Count> items, u32 first,
                                      Boundaries boundaries) {
  static_assert(Width < 32);
  return {scan_segments<Op, Width>(items, first, boundaries, Op::identity(), false),
          (boundaries.before | boundaries.after) >> first & ((1U << Width) - 1)};
}

}  // namespace cudpp::kernels
