#include "job/runs.hpp"

#include <span>

#include "cpu/ranks.hpp"

namespace cudpp::cpu {
namespace {

// A bit for each of some ranks that differs from the next.
template <class Key>
u64 changes_in(const Key* ranks) {
  return vectorised([ranks] {
    std::array<Key, kRankedAtOnce> differences;
    for (u32 i = 0; i < kRankedAtOnce; ++i) differences[i] = ranks[i] ^ ranks[i + 1];
    return ~those_up_to(differences, Key{0});
  });
}

// Calls visit(piece, where its runs start) for each few keys.
template <class Key, class Visit>
void for_run_starts(const RunsJob& job, Range range, Visit visit) {
  constexpr u64 kAtOnce = 1024;
  std::array<Key, kAtOnce + 1> ranks{};
  std::array<u16, kAtOnce> starts;
  for (u64 first = range.begin; first < range.end; first += kAtOnce) {
    const Range piece{first, std::min(first + kAtOnce, range.end)};
    find_ranks(job.ranks, job.keys, piece, &ranks[1]);
    ranks[0] =
        first != 0 ? job.ranks(load_raw<Key>(job.keys, first - 1)) : static_cast<Key>(~ranks[1]);
    u32 count = 0;
    for (u32 some = 0; some < piece.size(); some += kRankedAtOnce) {
      const auto size = static_cast<u32>(std::min<u64>(piece.size() - some, kRankedAtOnce));
      for (u64 changes = changes_in(&ranks[some]) & low_bits(size); changes != 0;
           changes &= changes - 1)
        starts[count++] = static_cast<u16>(some + static_cast<u32>(std::countr_zero(changes)));
    }
    visit(piece, std::span<const u16>(starts.data(), count));
  }
}

template <class Key>
void find_runs(const RunsJob& job) {
  using Seen = RunsJob::Seen;
  const auto seen_in = [&](Range range) {
    Seen seen{0, 0};
    for_run_starts<Key>(job, range, [&](Range piece, std::span<const u16> starts) {
      if (!starts.empty()) seen = {seen.runs + starts.size(), piece.begin + starts.back()};
    });
    return seen;
  };
  const auto write = [job](Range range, Seen before, Seen /*own*/) {
    u64 numbered = range.begin;
    const auto number_up_to = [&](u64 end) {
      for (; job.numbers.items != nullptr && numbered < end; ++numbered)
        job.numbers.put(numbered, before.runs - 1);
    };
    for_run_starts<Key>(job, range, [&](Range piece, std::span<const u16> starts) {
      for (const u16 start : starts) {
        const u64 index = piece.begin + start;
        number_up_to(index);
        job.end_run(before, index);
        if (job.first_keys != nullptr)
          store_raw(job.first_keys, before.runs, load_raw<Key>(job.keys, index));
        before = {before.runs + 1, index};
      }
    });
    number_up_to(range.end);
  };
  const u64 n = job.n.get();
  job.finish(chain_chunks<RunsJob::Seen::Joined>(n, false, seen_in, write), n);
}

}  // namespace

void runs(const RunsJob& job) {
  with_width(job.key_bytes, [&]<class Key>(Key /*key*/) { find_runs<Key>(job); });
}

}  // namespace cudpp::cpu
