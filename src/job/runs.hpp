#pragma once

#include <cstddef>

#include "core/item_count.hpp"
#include "core/key_ranks.hpp"
#include "core/raw_items.hpp"

namespace cudpp {

// Finds the runs of adjacent keys that have one rank. Any output may be null.
struct RunsJob {
  const void* keys;
  ItemCount n;
  KeyRanks ranks;
  u32 key_bytes;
  void* first_keys;
  Integers offsets;  // One more than there are runs.
  Integers lengths;
  Integers numbers;  // One for each key.
  std::size_t* count;

  // The runs of fewer than 2^32 unsigned integers.
  template <class Word>
  static RunsJob of_words(const Word* words, ItemCount n, Word* firsts, u32* starts,
                          std::size_t* count) {
    const Datatype type = unsigned_type(sizeof(Word));
    return {words,      n,      KeyRanks::of(type, {0, type.bits(), false}),
            type.bytes, firsts, {starts, sizeof *starts},
            {},         {},     count};
  }

  // What some keys tell those after them.
  template <class Count>
  struct SeenBy {
    Count runs;
    Count last_start;

    struct Joined {
      using Value = SeenBy;
      CUDPP_INLINE static constexpr SeenBy identity() { return {0, 0}; }
      CUDPP_INLINE static SeenBy combine(SeenBy left, SeenBy right) {
        return {left.runs + right.runs, right.runs != 0 ? right.last_start : left.last_start};
      }
    };
  };
  using Seen = SeenBy<u64>;

  // Writes what is known once a run starts, or the keys end, at that index.
  CUDPP_INLINE void end_run(Seen before, u64 index) const {
    offsets.put(before.runs, index);
    if (before.runs != 0) lengths.put(before.runs - 1, index - before.last_start);
  }

  CUDPP_INLINE void finish(Seen all, u64 keys_in_all) const {
    end_run(all, keys_in_all);
    if (count != nullptr) *count = static_cast<std::size_t>(all.runs);
  }
};

namespace cpu {

void runs(const RunsJob& job);

}  // namespace cpu

}  // namespace cudpp
