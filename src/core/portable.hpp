// Small definitions that both the host compiler and nvcc read.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#ifdef __CUDACC__
#define CUDPP_INLINE __host__ __device__ __forceinline__
#define CUDPP_UNROLL _Pragma("unroll")
#define CUDPP_UNROLL_4 _Pragma("unroll 4")
#define CUDPP_NO_UNROLL _Pragma("unroll 1")
#else
#define CUDPP_INLINE inline
#define CUDPP_UNROLL
#define CUDPP_UNROLL_4
#define CUDPP_NO_UNROLL
#endif

namespace cudpp {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using f32 = float;
using f64 = double;

// The unsigned integer of a type's size.
template <class T>
using BitsOf = std::conditional_t<sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, u8, u16>,
                                  std::conditional_t<sizeof(T) == 4, u32, u64>>;

template <class T>
CUDPP_INLINE u64 to_bits(T item) {
  return std::bit_cast<BitsOf<T>>(item);
}

template <class T>
CUDPP_INLINE T from_bits(u64 bits) {
  return std::bit_cast<T>(static_cast<BitsOf<T>>(bits));
}

CUDPP_INLINE constexpr u64 ceil_div(u64 value, u64 divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

CUDPP_INLINE constexpr u64 round_up(u64 value, u64 multiple) {
  return ceil_div(value, multiple) * multiple;
}

}  // namespace cudpp

// Calls X(type) for each type that items are moved as, and for each that they are computed in.
// Datatype gives the same names.
#define CUDPP_FOR_EACH_WIDTH(X) X(u8) X(u16) X(u32) X(u64)
#define CUDPP_FOR_EACH_ARITHMETIC_TYPE(X) \
  CUDPP_FOR_EACH_WIDTH(X)                 \
  X(f32) X(f64)
