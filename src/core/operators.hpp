// The associative operators that scans and reductions are compiled for, on both back ends.
//
// Three operators on three storage types serve every datatype and operator of the API. Signed and
// unsigned integers add and multiply alike, and every minimum or maximum is Min on items whose bits
// are XORed with a mask on the way in and out (see Monoid).
#pragma once

#include <bit>
#include <cmath>
#include <limits>
#include <type_traits>

#include "core/portable.hpp"

namespace cudpp {

template <class T>
struct Add {
  using Value = T;
  static constexpr bool kUsesFlip = false;
  CUDPP_INLINE static constexpr T identity() { return T{0}; }
  CUDPP_INLINE static T combine(T left, T right) { return static_cast<T>(left + right); }
};

template <class T>
struct Multiply {
  using Value = T;
  static constexpr bool kUsesFlip = false;
  CUDPP_INLINE static constexpr T identity() { return T{1}; }
  CUDPP_INLINE static T combine(T left, T right) { return static_cast<T>(left * right); }
};

// Skips NaNs. Every fold starts from the identity, so no result is one.
template <class T>
struct Min {
  using Value = T;
  static constexpr bool kUsesFlip = true;
  CUDPP_INLINE static constexpr T identity() { return std::numeric_limits<T>::max(); }
  CUDPP_INLINE static T combine(T left, T right) {
    if constexpr (std::is_same_v<T, float>) {
#ifdef __CUDA_ARCH__
      return fminf(left, right);
#else
      return right < left || std::isnan(left) ? right : left;  // Unlike fminf, this vectorises.
#endif
    } else {
      return right < left ? right : left;
    }
  }
};

// Maps an item into Op's domain, or back out of it.
template <class Op, class T>
CUDPP_INLINE T flipped(T item, u64 flip) {
  if constexpr (!Op::kUsesFlip) {
    return item;
  } else if constexpr (std::is_same_v<T, float>) {
    return std::bit_cast<float>(std::bit_cast<u32>(item) ^ static_cast<u32>(flip));
  } else {
    return static_cast<T>(item ^ flip);
  }
}

// What a run of items passes to the next in a segmented scan.
template <class T>
struct SegmentCarry {
  T value;       // The items after the run's last segment boundary, combined.
  u32 boundary;  // Nonzero if the run has a boundary, which nothing earlier gets past.
};

template <class Op>
struct Segmented {
  using Value = SegmentCarry<typename Op::Value>;
  CUDPP_INLINE static constexpr Value identity() { return {Op::identity(), 0}; }
  CUDPP_INLINE static Value combine(Value left, Value right) {
    return {right.boundary != 0 ? right.value : Op::combine(left.value, right.value),
            left.boundary | right.boundary};
  }
};

}  // namespace cudpp

// Calls X(name, type) for each compiled operator. Monoid::name() gives the same names.
#define CUDPP_FOR_EACH_OPERATOR(X) \
  X(add_u8, Add<u8>)               \
  X(add_u32, Add<u32>)             \
  X(add_f32, Add<float>)           \
  X(multiply_u8, Multiply<u8>)     \
  X(multiply_u32, Multiply<u32>)   \
  X(multiply_f32, Multiply<float>) \
  X(min_u8, Min<u8>)               \
  X(min_u32, Min<u32>)             \
  X(min_f32, Min<float>)
