// Scans and reductions across a warp. Operands combine in lane order and in a fixed tree, so
// operators need not commute and float results repeat.
#pragma once

#include <array>

#include "core/operators.hpp"
#include "kernels/common/intrinsics.cuh"
#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

CUDPP_DEVICE u32 lane_index() { return thread_index() % kWarpSize; }
CUDPP_DEVICE u32 warp_index() { return thread_index() / kWarpSize; }
CUDPP_DEVICE u32 warp_count() { return thread_count() / kWarpSize; }
CUDPP_DEVICE u32 lower_lanes() { return (1U << lane_index()) - 1; }

// Calls visit(i) for each i below Count. Each call is compiled by itself, so i can index registers.
template <u32 Count, class Visit>
CUDPP_DEVICE void unrolled(Visit visit) {
  CUDPP_UNROLL
  for (u32 i = 0; i < Count; ++i) visit(i);
}

// Applies a shuffle of 32-bit words to each word of a value.
template <class T, class Move>
CUDPP_DEVICE T move_words(T value, Move move) {
  if constexpr (sizeof(T) > sizeof(u64)) {
    auto words = std::bit_cast<std::array<u32, sizeof(T) / sizeof(u32)>>(value);
    CUDPP_UNROLL
    for (u32 i = 0; i < words.size(); ++i) words[i] = move(words[i]);
    return std::bit_cast<T>(words);
  } else {
    const u64 bits = to_bits(value);
    const u64 low = move(static_cast<u32>(bits));
    return from_bits<T>(sizeof(T) > 4 ? u64{move(static_cast<u32>(bits >> 32))} << 32 | low : low);
  }
}

template <class T, class Move>
CUDPP_DEVICE SegmentCarry<T> move_words(SegmentCarry<T> carry, Move move) {
  return {move_words(carry.value, move), move(carry.boundary)};
}

template <class T>
CUDPP_DEVICE T shuffle(T value, u32 lane) {
  return move_words(value, [lane](u32 word) { return shuffle_word(word, lane); });
}

template <class T>
CUDPP_DEVICE T shuffle_up(T value, u32 distance) {
  return move_words(value, [distance](u32 word) { return shuffle_word_up(word, distance); });
}

// Combines each lane's value with those of the `reach` lanes before it.
template <class Op, u32 Lanes, class T>
CUDPP_DEVICE T combine_with_earlier_lanes(T value, u32 reach) {
  CUDPP_UNROLL
  for (u32 distance = 1; distance < Lanes; distance *= 2) {
    const T earlier = shuffle_up(value, distance);
    if (distance <= reach) value = Op::combine(earlier, value);
  }
  return value;
}

// Only the first Lanes lanes count, and only they get a meaningful result.
template <class Op, u32 Lanes = kWarpSize, class T>
CUDPP_DEVICE T warp_inclusive_scan(T value) {
  return combine_with_earlier_lanes<Op, Lanes>(value, lane_index());
}

// One ballot tells each lane where its segment starts, so the boundaries need no shuffles.
template <class Op, u32 Lanes = kWarpSize, class T>
CUDPP_DEVICE SegmentCarry<T> warp_inclusive_scan(SegmentCarry<T> carry) {
  const u32 lanes_above = kWarpSize - 1 - lane_index();
  const u32 boundaries = ballot(carry.boundary != 0) << lanes_above;
  const u32 reach = leading_zeros(boundaries | 1U << lanes_above);
  return {combine_with_earlier_lanes<typename Op::Inner, Lanes>(carry.value, reach), boundaries};
}

template <class Op, u32 Lanes = kWarpSize, class T>
CUDPP_DEVICE T warp_reduce(T value) {
  return shuffle(warp_inclusive_scan<Op, Lanes>(value), Lanes - 1);
}

template <class T>
struct Scanned {
  T before;  // The values of earlier threads, combined.
  T total;   // The values of all threads, combined.
};

template <class Op, u32 Lanes = kWarpSize, class T>
CUDPP_DEVICE Scanned<T> warp_scan(T value) {
  const T inclusive = warp_inclusive_scan<Op, Lanes>(value);
  const T before = shuffle_up(inclusive, 1);
  return {lane_index() == 0 ? Op::identity() : before, shuffle(inclusive, Lanes - 1)};
}

}  // namespace cudpp::kernels
