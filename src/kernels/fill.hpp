#pragma once

#include <array>

#include "core/portable.hpp"

namespace cudpp::kernels {

inline constexpr u32 kMostFillItemBytes = 1024;
inline constexpr u32 kFillVectorBytes = 16;

// One round of the grid must cover whole items.
struct FillParams {
  u8* out;
  u64 bytes;
  u32 item_bytes;
  // The item, and its start again, so that a vector can begin at any of its bytes.
  std::array<u8, kMostFillItemBytes + kFillVectorBytes> pattern;
};

}  // namespace cudpp::kernels
