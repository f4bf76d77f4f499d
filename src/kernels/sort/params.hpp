#pragma once

#include "core/key_order.hpp"

namespace cudpp::kernels {

// Any number of blocks, provided that none gets 2^32 keys; they take the tiles in turn.
struct SortHistogramParams {
  const void* keys;
  u64* digit_counts;  // kDigitValues a pass, zeroed.
  u64 n;
  KeyOrder order;
  u32 key_bits;
};

// One block a tile.
struct SortPassParams {
  void* keys_out;
  const void* keys_in;
  u32* values_out;
  const u32* values_in;
  const u64* digit_counts;  // This pass's.
  u64* digit_states;        // kDigitValues a tile, zeroed before the first pass and shared by all.
  u64 n;
  KeyOrder order;
  Digit digit;
  u32 pass;
  u32 prefetch_tiles;
};

}  // namespace cudpp::kernels
