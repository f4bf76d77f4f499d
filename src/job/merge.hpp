#pragma once

#include "core/item_count.hpp"
#include "core/key_ranks.hpp"
#include "core/raw_items.hpp"

namespace cudpp {

struct MergeInput {
  const void* keys;
  const void* values;
  ItemCount n;
};

// A stable merge, in which the keys of `a` win ties.
struct MergeJob {
  void* keys_out;
  void* values_out;
  MergeInput a;
  MergeInput b;
  KeyRanks ranks;
  u32 key_bytes;
  u32 value_bytes;  // 0, 4 or 8.

  // Only on a GPU, and in place of the other outputs: for each key of one input, how many of the
  // other's come before it.
  Integers bounds{};
  bool bounds_second = false;
};

// How many of the first `outputs` of a merge come from `a`. first_wins(i, j) says whether item i of
// `a` comes before item j of `b`. Whatever it says, neither input is overdrawn.
template <class Index, class FirstWins, class Search>
CUDPP_INLINE Index taken_from_first(Index outputs, Index a_count, Index b_count,
                                    FirstWins first_wins, Search search) {
  return search(outputs > b_count ? outputs - b_count : 0, outputs < a_count ? outputs : a_count,
                [&](Index i) { return first_wins(i, outputs - 1 - i); });
}

namespace cpu {

void merge(const MergeJob& job);

}  // namespace cpu

}  // namespace cudpp
