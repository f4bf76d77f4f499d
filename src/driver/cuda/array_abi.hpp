// The driver's types for arrays, textures and surfaces. See abi.hpp.
#pragma once

#include <array>
#include <cstddef>

struct CUarray_st;
struct CUmipmappedArray_st;

namespace cudpp::cuda {

using Array = CUarray_st*;
using Mipmap = CUmipmappedArray_st*;
using ArrayView = unsigned long long;  // A texture object, or a surface object.

enum class ChannelFormat : int {
  kU8 = 1,
  kU16 = 2,
  kU32 = 3,
  kI8 = 8,
  kI16 = 9,
  kI32 = 10,
  kHalf = 16,
  kFloat = 32
};
enum class Addressing : int { kWrap = 0, kClamp = 1, kMirror = 2, kBorder = 3 };
enum class Filter : int { kNearest = 0, kLinear = 1 };
enum class ViewedType : int { kArray = 0, kMipmap = 1 };

inline constexpr unsigned kLayeredArray = 1;
inline constexpr unsigned kArrayForSurfaces = 2;
inline constexpr unsigned kReadAsInteger = 1;
inline constexpr unsigned kNormalizedCoordinates = 2;
inline constexpr unsigned kExactLevelFilter = 0x20;
inline constexpr unsigned kRegisterForSurfaces = 4;

struct ArrayShape {
  std::size_t width;
  std::size_t height;
  std::size_t depth;  // Or its layers.
  ChannelFormat format;
  unsigned channels;
  unsigned flags;
};

struct Viewed {
  ViewedType type;
  alignas(8) void* handle;
  std::array<char, 128 - sizeof(void*)> rest{};
  unsigned flags = 0;
};

struct Sampling {
  std::array<Addressing, 3> addressing;
  Filter filter;
  unsigned flags;
  unsigned most_anisotropy;
  Filter level_filter;
  float level_bias;
  float least_level;
  float most_level;
  std::array<float, 4> border;
  std::array<int, 12> reserved;
};

}  // namespace cudpp::cuda
