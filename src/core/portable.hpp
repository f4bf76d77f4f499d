// Small definitions that both the host compiler and nvcc read.
#pragma once

#include <cstdint>

#ifdef __CUDACC__
#define CUDPP_INLINE __host__ __device__ __forceinline__
#define CUDPP_UNROLL _Pragma("unroll")
#define CUDPP_NO_UNROLL _Pragma("unroll 1")
#else
#define CUDPP_INLINE inline
#define CUDPP_UNROLL
#define CUDPP_NO_UNROLL
#endif

namespace cudpp {

using u8 = std::uint8_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

CUDPP_INLINE constexpr u64 ceil_div(u64 value, u64 divisor) {
  return value / divisor + (value % divisor != 0 ? 1 : 0);
}

CUDPP_INLINE constexpr u64 round_up(u64 value, u64 multiple) {
  return ceil_div(value, multiple) * multiple;
}

}  // namespace cudpp
