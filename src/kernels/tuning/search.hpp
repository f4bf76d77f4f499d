#pragma once

#include "kernels/common/shape.hpp"

namespace cudpp::kernels {

// Keys of up to four bytes share their kernels.
inline constexpr TileShape kSearchShape{1024, 4, 1};

// The most shared memory for the tree of keys.
inline constexpr u32 kSearchTreeBytes = 64U << 10;

// Sorted queries are merged with the keys, which reads all of those.
inline constexpr u64 kSearchMostKeysPerMergedQuery = 4;

// An index takes a pass over the keys and a launch, which only this many queries repay.
inline constexpr u64 kSearchLeastIndexedQueries = 1U << 17;
inline constexpr u64 kSearchMostKeysPerIndexedQuery = 8;

inline constexpr TileShape kSearchIndexShape{256, 4, 6};

}  // namespace cudpp::kernels
