#include "step/hash_table.hpp"

#include <cmath>

namespace cudpp::step {

u64 HashTable::Kind::buckets_for(u64 keys, f64 room) const {
  const auto slots = static_cast<u64>(std::ceil(static_cast<f64>(keys) * room));
  return std::clamp<u64>(ceil_div(slots, hash::kBucketBytes / 2 / word_bytes()), 1, ~0U);
}

HashTable::HashTable(Site site, const Kind& kind, u64 most_keys, f64 most_room)
    : kind_(kind),
      most_room_(most_room),
      hashes_(site.reserve(most_keys * kind.word_bytes())),
      carried_(site.reserve(most_keys * carried_bytes())),
      distinct_(site.reserve(most_keys * kind.word_bytes())),
      starts_(site.reserve((most_keys + 1) * sizeof(u32))),
      count_(site.reserve(sizeof(std::size_t))),
      sort_(site.phase(), unsigned_type(kind.word_bytes()), {most_keys, 1, carried_bytes()}),
      runs_(site.phase(), kind.word_bytes(), std::nullopt, most_keys),
      spacing_(site.phase(), kind.buckets_for(most_keys, most_room)),
      narrow_(site, "hash_table"),
      wide_(site, "hash_table") {}

u32 HashTable::carried_bytes() const {
  if (kind_.values == Values::kGiven) return kind_.value_bytes;
  return kind_.values == Values::kIndices ? sizeof(u32) : 0;
}

template <class Word>
void HashTable::build_with(const PassesOf<Word>& passes, const Workspace& space,
                           const Build& build) const {
  const ItemCount n = build.n;
  Word* hashes = space.at<Word>(hashes_);
  void* carried = carried_bytes() != 0 ? space.at(carried_) : nullptr;
  u32* starts = space.at<u32>(starts_);
  u64* room = space.at<u64>(spacing_.room);
  std::size_t* count = build.count != nullptr ? build.count : space.at<std::size_t>(count_);
  const u64 buckets =
      std::min(build.table_bytes / hash::kBucketBytes - 1, kind_.buckets_for(n.most, most_room_));
  const hash::Entries<Word> entries{space.at<Word>(distinct_), count, buckets};

  passes.run(space, n, hash::HashKeys<Word>{hashes, build.keys, kind_.key_bytes});
  sort_.run(space, {{hashes, const_cast<void*>(build.values)},
                    {hashes, carried},
                    carried_bytes(),
                    {n, {1}, n.most},
                    {0, 8 * sizeof(Word), false}});
  runs_.run(space, {RunsJob::of_words(hashes, n, space.at<Word>(distinct_), starts, count)});
  passes.run(space, {buckets}, hash::MeasureRoom<Word>{room, entries});
  spacing_.least.run(space, {room, room, {buckets}});
  passes.run(space, {buckets},
             hash::FillBuckets<Word>{build.table, room, entries, starts, carried, carried_bytes()});
}

void HashTable::run(const Workspace& space, const Build& build) const {
  kind_.word_bytes() == sizeof(u32) ? build_with(narrow_, space, build)
                                    : build_with(wide_, space, build);
}

void HashTable::run(const Workspace& space, const Find& find) const {
  const u64 most_buckets = std::min<u64>(find.table_bytes / hash::kBucketBytes - 1, ~0U);
  const hash::FindJob job{find.values, find.found,   find.table,      most_buckets,
                          find.keys,   find.missing, kind_.key_bytes, kind_.value_bytes};
  kind_.word_bytes() == sizeof(u32) ? narrow_.run(space, find.n, hash::FindKeys<u32>{job})
                                    : wide_.run(space, find.n, hash::FindKeys<u64>{job});
}

}  // namespace cudpp::step
