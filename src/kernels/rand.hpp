#pragma once

#include "core/portable.hpp"

namespace cudpp::kernels {

// Any number of blocks; threads take the groups of four words in turn.
struct RandParams {
  u32* out;
  u64 n;
  u32 seed;
};

}  // namespace cudpp::kernels
