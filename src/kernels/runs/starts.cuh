// The runs that start among one warp's keys. Each lane compares its own adjacent keys and lists
// where runs start, and the warp writes each output from that list.
#pragma once

#include "kernels/common/any_block.cuh"
#include "kernels/runs/params.hpp"
#include "kernels/runs/staged.cuh"

namespace cudpp::kernels {

// A Count can hold the number of keys.
template <class Word, class Count, u32 Own>
class WarpRuns {
 public:
  using Seen = RunsJob::SeenBy<Count>;

  using Keys = Staged<Word, Own>;

  // Starts to load the keys from `begin` on.
  CUDPP_DEVICE WarpRuns(const RunsJob& job, u64 begin, u64 n)
      : job_(job),
        first_(static_cast<Count>(std::min(begin, n))),
        items_(uniform(static_cast<u32>(std::min(n - first_, u64{Keys::kItems})))) {
    if (items_ == 0) return;
    const u32 bytes = job.key_bytes;
    Keys::start_load(global_array<const u8>(job.keys, u64{first_} * bytes), bytes, items_,
                     [&](auto use) {
                       NumberFormat{bytes, 0, false}.with_reader<Word>(use);
                     });
    previous_ = load_sized<Word>(job.keys, bytes, std::max(first_, Count{1}) - 1);
  }

  CUDPP_DEVICE u64 first() const { return first_; }
  CUDPP_DEVICE u32 items() const { return items_; }

  // A bit for each of the lane's keys.
  CUDPP_DEVICE u32 own_starts() const { return starts_; }

  CUDPP_DEVICE Seen find() {
    if (items_ == 0) return {};
    Keys::finish_load();
    if (job_.ranks.are_all_different()) {
      compare_keys([](Word key) { return key; });
    } else {
      compare_keys(job_.ranks);
    }
    const Scanned<u32> runs = warp_scan<Add<u32>>(count_ones(starts_));
    earlier_lanes_ = runs.before;
    count_ = runs.total;
    const u32 last = ~warp_min(starts_ != 0 ? ~(lane_index() * Own + highest_bit(starts_)) : ~0U);
    return {count_, first_ + last};
  }

  // The outputs are written from this list.
  CUDPP_DEVICE void list_starts() const {
    sync_warp();
    u16* next = list().data() + earlier_lanes_ + count_ones(starts_);
    CUDPP_NO_UNROLL
    for (u32 left = starts_; left != 0;) {
      const u32 last = highest_bit(left);
      *--next = static_cast<u16>(lane_index() * Own + last);
      left ^= 1U << last;
    }
    sync_warp();
  }

  // Where one of the runs starts, among the warp's keys.
  CUDPP_DEVICE static u32 start_of(u32 run) { return list()[run]; }

  CUDPP_DEVICE void write(Seen before) const {
    if (job_.first_keys != nullptr) {
      with_width<Word>(job_.key_bytes, [&]<class Key>(Key /*key*/) {
        for_runs(before.runs, 0, [&](u64 index, u32 run) {
          store_once(static_cast<Key*>(job_.first_keys) + index,
                     static_cast<Key>(Keys::at(start_of(run))));
        });
      });
    }
    with_store(job_.offsets, [&](auto store) {
      for_runs(before.runs, 0, [&](u64 index, u32 run) { store(index, first_ + start_of(run)); });
    });
    with_store(job_.lengths, [&](auto store) {
      for_ended_runs(before, [&](u64 index, u32 run) {
        store(index, start_of(run) - (run != 0 ? start_of(run - 1) : before.last_start - first_));
      });
    });
    if (job_.numbers.items != nullptr) write_numbers(before.runs);
  }

  // Calls write(index, run), with the index of the run that ends where that one starts.
  template <class Write>
  CUDPP_DEVICE void for_ended_runs(Seen before, Write write) const {
    for_runs(u64{before.runs} - 1, before.runs == 0 ? 1 : 0, write);
  }

 private:
  using List = std::array<u16, Keys::kItems>;

  CUDPP_DEVICE static List& list() { return of_own_warp<List>(); }

  template <class RankOf>
  CUDPP_DEVICE void compare_keys(const RankOf& rank_of) {
    Word earlier = rank_of(lane_index() != 0 ? Keys::at(lane_index() * Own - 1) : previous_);
    starts_ = first_ == 0 && lane_index() == 0 ? 1 : 0;
    Keys::for_own([&](u32 i, Word key) {
      if (rank_of(key) != earlier) starts_ |= 1U << i;
      earlier = rank_of(key);
    });
  }

  template <class Use>
  CUDPP_DEVICE static void with_store(Integers array, Use use) {
    const auto use_as = [&]<class Index>(Index /*index*/) {
      use([items = static_cast<Index*>(array.items)](u64 index, Count value) {
        store_once(items + index, static_cast<Index>(value));
      });
    };
    if (array.items != nullptr) with_index_type(array.bytes, use_as);
  }

  // Calls write(first + run, run) for the runs from `begin` on. Each round starts at a line of the
  // output, so that only the two ends write part of a sector.
  template <class Write>
  CUDPP_DEVICE void for_runs(u64 first, u32 begin, Write write) const {
    u32 run = (lane_index() - static_cast<u32>(first)) % kWarpSize;
    const u32 in_first_line = (kWarpSize - static_cast<u32>(first) % kWarpSize);
    if (run >= begin && run < std::min(in_first_line, count_)) write(first + run, run);
    CUDPP_NO_UNROLL
    for (run = in_first_line + lane_index(); run < count_; run += kWarpSize)
      write(first + run, run);
  }

  CUDPP_DEVICE void write_numbers(u64 earlier_runs) const {
    CUDPP_NO_UNROLL
    for (u32 place = lane_index(); place - lane_index() < items_; place += kWarpSize) {
      const u32 through = shuffle(earlier_lanes_, place / Own) +
                          count_ones(shuffle(starts_, place / Own) << (31 - place % Own));
      if (place < items_) job_.numbers.put(first() + place, earlier_runs + through - 1);
    }
  }

  const RunsJob& job_;
  Count first_;
  u32 items_;
  Word previous_ = 0;
  u32 starts_ = 0;
  u32 earlier_lanes_ = 0;  // The runs that start among their keys.
  u32 count_ = 0;
};

}  // namespace cudpp::kernels
