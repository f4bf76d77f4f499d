#pragma once

#include "job/v2/multivalue.hpp"
#include "step/hash_table.hpp"

namespace cudpp::step {

// One of CUDPP's three hash tables, which stays in the scratch between calls. So its plan must own
// that. A multivalue table maps each distinct key to its run among the sorted values.
class OwnedTable {
 public:
  enum class Type { kBasic, kCompacting, kMultivalue };

  struct Insert {
    const void* keys;
    const void* values;
    u64 n;
  };

  struct Retrieve {
    void* out;
    const void* keys;
    u64 n;
  };

  static HashTable::Kind kind_of(Type type) {
    return {sizeof(u32), type == Type::kMultivalue ? u32{sizeof(u64)} : u32{sizeof(u32)},
            type == Type::kCompacting ? HashTable::Values::kNumbers : HashTable::Values::kGiven};
  }

  OwnedTable(Site site, Type type, u64 most_keys, f64 room)
      : type_(type),
        table_bytes_(kind_of(type).table_bytes(most_keys, room)),
        table_(site.reserve(table_bytes_)),
        grouper_(type == Type::kMultivalue ? std::optional<Grouper>(std::in_place, site, most_keys)
                                           : std::nullopt),
        hash_(site.phase(), kind_of(type), most_keys, room) {}

  void run(const Workspace& space, const Insert& insert) const {
    HashTable::Build build{space.at(table_),
                           table_bytes_,
                           nullptr,
                           insert.keys,
                           type_ != Type::kCompacting ? insert.values : nullptr,
                           {insert.n}};
    if (grouper_) grouper_->replace_by_runs(space, build);
    hash_.run(space, build);
  }

  void run(const Workspace& space, const Retrieve& retrieve) const {
    hash_.run(space, HashTable::Find{retrieve.out,
                                     nullptr,
                                     space.at(table_),
                                     table_bytes_,
                                     retrieve.keys,
                                     grouper_ ? 0 : ~0U,
                                     {retrieve.n}});
  }

  // Of a multivalue table.
  u32* sorted_values(const Workspace& space) const { return space.at<u32>(grouper_->values); }

 private:
  struct Grouper {
    Grouper(Site& site, u64 most)
        : values(site.reserve(most * sizeof(u32))),
          distinct(site.reserve(most * sizeof(u32))),
          starts(site.reserve((most + 1) * sizeof(u32))),
          spans(site.reserve(most * sizeof(u64))),
          count(site.reserve(sizeof(std::size_t))),
          sort(site.phase(), unsigned_type(sizeof(u32)), {most, 1, sizeof(u32)}),
          runs(site.phase(), sizeof(u32), std::nullopt, most),
          passes(site, "v2") {}

    void replace_by_runs(const Workspace& space, HashTable::Build& build) const {
      u32* keys = space.at<u32>(spans);  // They are done with before those are written.
      const SortArrays given{const_cast<void*>(build.keys), const_cast<void*>(build.values)};
      sort.run(space, {given, {keys, space.at(values)}, sizeof(u32), {build.n}, {0, 32, false}});
      auto* found = space.at<std::size_t>(count);
      runs.run(space, {RunsJob::of_words(keys, build.n, space.at<u32>(distinct),
                                         space.at<u32>(starts), found)});
      build.keys = space.at(distinct);
      build.values = space.at(spans);
      build.n.on_device = found;
      passes.run(space, build.n, v2::DescribeRuns{space.at<u64>(spans), space.at<u32>(starts)});
    }

    Slice values;
    Slice distinct;
    Slice starts;
    Slice spans;
    Slice count;
    Sort sort;
    Runs runs;
    Passes<v2::DescribeRuns> passes;
  };

  Type type_;
  u64 table_bytes_;
  Slice table_;
  std::optional<Grouper> grouper_;
  HashTable hash_;  // Its scratch must follow the grouper's arrays.
};

}  // namespace cudpp::step
