#pragma once

#include <utility>

#include "job/text/ties.hpp"
#include "step/compact.hpp"
#include "step/passes.hpp"
#include "step/runs.hpp"
#include "step/scan.hpp"
#include "step/sort.hpp"

namespace cudpp::step {

// The rounds of job/text/ties.hpp. The host never learns how many items are left, so it queues all
// the rounds that any text could need, and the later ones usually find nothing to do.
template <class Text>
class TieBreaker {
 public:
  struct Progress {
    Integers order;
    text::Ties ties;
    text::Ties spare;  // With the same groups and keys.
    text::SortedKeys keys;
    ItemCount n;
  };

  // The passes' kernels are in `module`.
  TieBreaker(Site site, std::string_view module, u64 most)
      : words_(site.reserve(kArrays * stride_for(most) * sizeof(u32))),
        offsets_(site.reserve((most / 2 + 1) * sizeof(u32))),
        flags_(site.reserve(most)),
        counts_(site.reserve(3 * sizeof(std::size_t))),
        first_sort_(site.phase(), unsigned_type(sizeof(u64)), {most, 1, sizeof(u32)}),
        group_sort_(site.phase(), kWords, {most, std::max<u64>(most / 2, 1), sizeof(u32)}),
        maximum_(site.phase(), {{Operator::kMax, kWords}, false, false}, {most}),
        partition_(site.phase(), kWords, most),
        runs_(site.phase(), sizeof(u32), std::nullopt, most),
        passes_(site, module) {}

  // Sorts all n items by their first keys.
  Progress start(const Workspace& space, const Text& text, u64 n, Integers order) const {
    const auto array = [&](u32 number) { return space.at<u32>(words_) + number * stride_for(n); };
    const text::Ties ties{array(2), array(3), array(4), array(5)};
    u64* keys = space.at<u64>(words_);  // Where the spare items and places will be.
    passes_.run(space, {n}, text::MakeFirstKeys<Text>{keys, ties, text});
    first_sort_.run(space,
                    {{keys, ties.items}, {keys, ties.items}, sizeof(u32), {{n}}, {0, 64, false}});
    return {order, ties, {array(0), array(1), ties.groups, ties.keys}, {keys, ties.keys}, {n}};
  }

  // Writes out the items that the latest sort has told apart, and gives the others their next keys.
  void settle(const Workspace& space, const Text& text, Progress& now) const {
    u32* groups = space.at<u32>(words_) + (kArrays - 1) * stride_for(now.n.most);
    u8* flags = space.at<u8>(flags_);
    passes_.run(space, now.n, text::MarkGroups{groups, now.ties, now.keys});
    maximum_.run(space, {groups, groups, now.n});
    passes_.run(space, now.n,
                text::Settle<Text>{now.order, flags, now.ties, now.keys, groups, now.n, text});

    auto* count = space.at<std::size_t>(counts_);
    count += now.n.on_device == count ? 1 : 0;  // The launch still reads the other.
    PartitionJob flagged{};
    flagged.indices = now.ties.keys;
    flagged.count = count;
    flagged.flags = flags;
    flagged.n = now.n;
    flagged.has_byte_flags = true;
    partition_.run(space, flagged);
    now.n.on_device = count;
    now.keys.first = nullptr;
    std::swap(now.ties, now.spare);
    passes_.run(space, now.n, text::PackTies<Text>{now.ties, now.spare, groups, text});
  }

  // Sorts each group by those keys.
  void sort_groups(const Workspace& space, const Progress& now) const {
    u32* offsets = space.at<u32>(offsets_);
    std::size_t* count = space.at<std::size_t>(counts_) + 2;
    runs_.run(space, {RunsJob::of_words<u32>(now.ties.groups, now.n, nullptr, offsets, count)});
    const SortArrays arrays{now.ties.keys, now.ties.items};
    const Segments groups{{now.n.most}, {now.n.most / 2, count}, 0, offsets, sizeof(u32)};
    group_sort_.run(space, {arrays, arrays, sizeof(u32), groups, {0, 32, false}});
  }

 private:
  static constexpr u32 kArrays = 7;
  static constexpr Datatype kWords = unsigned_type(sizeof(u32));

  static u64 stride_for(u64 n) { return round_up(n, driver::Buffer::kAlignment / sizeof(u32)); }

  Slice words_;
  Slice offsets_;
  Slice flags_;
  Slice counts_;
  Sort first_sort_;
  Sort group_sort_;
  Scan maximum_;
  Partition partition_;
  Runs runs_;
  Passes<text::MakeFirstKeys<Text>, text::MarkGroups, text::Settle<Text>, text::PackTies<Text>>
      passes_;
};

}  // namespace cudpp::step
