#pragma once

#include <array>

#include "job/search.hpp"

namespace cudpp::kernels {

// A copy of the sorted keys' ranks, in nodes of one sector. Each level above the first has the last
// rank of each node below it but the last. Every level is padded to a node's end with the greatest.
struct SearchIndex {
  static constexpr u32 kNodeBytes = 32;
  static constexpr u32 kMostLevels = 16;

  std::array<void*, kMostLevels> levels;
  u32 height;  // The top level's number, or 0 if there is no index.

  // Without the padding.
  CUDPP_INLINE static u64 ranks_in(u32 level, u64 n, u32 rank_bytes) {
    return level == 0 || n == 0 ? n : (n - 1) >> (rank_bytes == sizeof(u32) ? 3 : 2) * level;
  }
};

// Any number of blocks take the tiles in turn.
struct SearchParams {
  SearchJob job;
  u32 tree_depth;  // The most.
  u32 tile_queries;
  SearchIndex index;
};

}  // namespace cudpp::kernels
