// A hash table that is built by sorting; docs/internals/hash-table.md explains it.
#pragma once

#include <array>
#include <cstddef>

#include "core/bisect.hpp"
#include "core/pass.hpp"
#include "core/raw_items.hpp"
#include "core/scramble.hpp"

namespace cudpp::hash {

inline constexpr u64 kBucketBytes = 32;

// In place of a first bucket.
struct Header {
  u64 buckets;       // 0 if there are no keys.
  u64 latest_start;  // After this bucket, entries may lie before their homes.
};

// A table's keys and values both have the size of a Word. It holds a key as its hash, which is one
// to one, and narrower keys are hashed as Words.
template <class Word>
struct alignas(16) Bucket {
  static constexpr u32 kSlots = kBucketBytes / (2 * sizeof(Word));

  std::array<Word, kSlots> hashes;
  std::array<Word, kSlots> values;
};

// Homes are in the order of the hashes.
template <class Word>
CUDPP_INLINE u64 home_of(Word hash, u64 buckets) {
  return (hash >> (8 * sizeof(Word) - 32)) * buckets >> 32;
}

template <class Word>
CUDPP_INLINE Word load_word(const void* array, u32 item_bytes, u64 index) {
  if (sizeof(Word) == sizeof(u32) || item_bytes == sizeof(u32)) return load_raw<u32>(array, index);
  return load_raw<Word>(array, index);
}

// The distinct hashes, in order.
template <class Word>
struct Entries {
  const Word* hashes;
  const std::size_t* count;
  u64 buckets;
};

template <class Word>
struct HashKeys {
  static constexpr const char* kName = sizeof(Word) == sizeof(u32) ? "keys_u32" : "keys_u64";

  Word* hashes;
  const void* keys;
  u32 key_bytes;

  CUDPP_INLINE void operator()(u64 i) const {
    hashes[i] = scrambled(load_word<Word>(keys, key_bytes, i));
  }
};

// For each bucket, the entries whose homes are before it plus the slots from it to the end.
template <class Word>
struct MeasureRoom {
  static constexpr const char* kName = sizeof(Word) == sizeof(u32) ? "room_u32" : "room_u64";

  u64* room;
  Entries<Word> entries;

  CUDPP_INLINE void operator()(u64 bucket) const {
    const u32 before = Bisect()(0U, static_cast<u32>(*entries.count), [&](u32 entry) {
      return home_of(entries.hashes[entry], entries.buckets) < bucket;
    });
    room[bucket] = before + (entries.buckets - bucket) * Bucket<Word>::kSlots;
  }
};

// With the running minimum of those. A bucket gets the next entries that the ones before it have no
// room for, and then any that follow, so no slot is empty and no key is needed to say so.
template <class Word>
struct FillBuckets {
  static constexpr const char* kName = sizeof(Word) == sizeof(u32) ? "fill_u32" : "fill_u64";

  void* table;
  const u64* least_room;
  Entries<Word> entries;
  const u32* starts;   // Of each entry's run, among the values.
  const void* values;  // If null, an entry's value is its own number.
  u32 value_bytes;

  CUDPP_INLINE void operator()(u64 bucket) const {
    const u64 count = *entries.count;
    const auto has_room = [&](u64 from) { return least_room[from] >= count; };
    if (has_room(bucket) && (bucket + 1 == entries.buckets || !has_room(bucket + 1)))
      *static_cast<Header*>(table) = {count != 0 ? entries.buckets : 0, bucket};
    if (count == 0) return;

    const u64 room = has_room(bucket) ? least_room[bucket] : count;
    const u64 first = room - (entries.buckets - bucket) * Bucket<Word>::kSlots;
    Bucket<Word> filled;
    CUDPP_UNROLL
    for (u32 slot = 0; slot < Bucket<Word>::kSlots; ++slot) {
      const u64 entry = first + slot < count ? first + slot : count - 1;
      filled.hashes[slot] = entries.hashes[entry];
      filled.values[slot] = values != nullptr ? load_word<Word>(values, value_bytes, starts[entry])
                                              : static_cast<Word>(entry);
    }
    static_cast<Bucket<Word>*>(table)[1 + bucket] = filled;
  }
};

struct FindJob {
  void* values;  // Either output may be null.
  u8* found;
  const void* table;
  u64 most_buckets;  // That the table's memory holds, whatever its header says.
  const void* keys;
  u64 missing;
  u32 key_bytes;
  u32 value_bytes;
};

template <class Word>
struct FindKeys {
  static constexpr const char* kName = sizeof(Word) == sizeof(u32) ? "find_u32" : "find_u64";

  FindJob job;

  CUDPP_INLINE void operator()(u64 i) const {
    const Header header = *static_cast<const Header*>(job.table);
    const u64 buckets = header.buckets <= job.most_buckets ? header.buckets : 0;
    const Word hash = scrambled(load_word<Word>(job.keys, job.key_bytes, i));
    Match match{false, static_cast<Word>(job.missing)};
    if (buckets != 0) {
      const u64 home = home_of(hash, buckets);
      search_from(home < header.latest_start ? home : header.latest_start, buckets, hash, match);
    }
    const auto [is_found, value] = match;
    if (job.found != nullptr) job.found[i] = is_found ? 1 : 0;
    if (job.values == nullptr) return;
    job.value_bytes == sizeof(u32) ? store_raw(job.values, i, static_cast<u32>(value))
                                   : store_raw(job.values, i, u64{value});
  }

 private:
  struct Match {
    bool is_found;
    Word value;

    CUDPP_INLINE void look_in(const Bucket<Word>& bucket, Word hash) {
      CUDPP_UNROLL
      for (u32 slot = 0; slot < Bucket<Word>::kSlots; ++slot) {
        is_found |= bucket.hashes[slot] == hash;
        value = bucket.hashes[slot] == hash ? bucket.values[slot] : value;
      }
    }
  };

  // Ends at the first bucket whose last hash is not less, or else at the table's last. It looks in
  // each bucket that it reads, or the compiler would come back later for the values.
  CUDPP_INLINE void search_from(u64 start, u64 buckets, Word hash, Match& match) const {
    const auto* all = static_cast<const Bucket<Word>*>(job.table) + 1;
    const u64 last = buckets - 1;
    constexpr u32 kNeighbours = 8;
    CUDPP_NO_UNROLL
    for (u32 step = 0; step < kNeighbours; ++step, ++start) {
      const Bucket<Word> bucket = all[start];
      match.look_in(bucket, hash);
      if (bucket.hashes.back() >= hash || start == last) return;
    }
    // Doubling steps keep the reads few even for keys that were chosen to collide.
    const auto falls_short = [&](u64 bucket) { return all[bucket].hashes.back() < hash; };
    u64 reach = kNeighbours;
    for (; start + reach < last && falls_short(start + reach); reach *= 2) start += reach;
    match.look_in(all[Bisect()(start, start + reach < last ? start + reach : last, falls_short)],
                  hash);
  }
};

}  // namespace cudpp::hash
