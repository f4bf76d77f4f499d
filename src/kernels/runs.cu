// Runs of equal keys, in one launch. A warp reads its 1,024 keys 32 at a time, so one ballot shows
// where runs start among those, and each lane keeps one ballot. The lanes list the starts in shared
// memory, and the warp writes each output from that list.
#include "kernels/runs.hpp"

#include "kernels/common/any_block.cuh"
#include "kernels/common/chain_scan.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/tuning/runs.hpp"

namespace cudpp::kernels {
namespace {

using Seen = RunsJob::Seen;

constexpr u32 kRounds = kRunsShape.items_per_thread;
constexpr u32 kWarpItems = kRounds * kWarpSize;
static_assert(kRounds == kWarpSize);

template <class T>
CUDPP_DEVICE T& of_own_warp() {
  return shared_memory<std::array<T, kRunsShape.warps()>>()[warp_index()];
}

// The runs that start among one warp's keys.
class WarpRuns {
 public:
  CUDPP_DEVICE WarpRuns(const RunsJob& job, u64 n)
      : job_(job),
        first_(std::min((u64{block_index()} * kRunsShape.warps() + warp_index()) * kWarpItems, n)),
        items_(uniform(static_cast<u32>(std::min<u64>(n - first_, kWarpItems)))) {}

  CUDPP_DEVICE u64 first() const { return first_; }
  CUDPP_DEVICE u32 items() const { return items_; }

  // A bit for each of the lane's 32 adjacent keys.
  CUDPP_DEVICE u32 own_starts() const { return starts_; }

  // The place that the lane reads in a round. Past the end it is the last one, which starts no run.
  CUDPP_DEVICE u32 place_in(u32 round) const {
    return std::min(round * kWarpSize + lane_index(), items_ - 1);
  }

  // Calls after_loads() once its loads are under way.
  template <class Action>
  CUDPP_DEVICE void find(Action after_loads) {
    if (items_ == 0) return;
    job_.key_bytes > sizeof(u32) ? find_starts<u64>(after_loads) : find_starts<u32>(after_loads);
    const Scanned<u32> runs = warp_scan<Add<u32>>(count_ones(starts_));
    earlier_lanes_ = runs.before;
    count_ = runs.total;
    u16* next = &places()[runs.before + count_ones(starts_)];
    CUDPP_NO_UNROLL
    for (u32 left = starts_; left != 0; left ^= 1U << highest_bit(left))
      *--next = static_cast<u16>(lane_index() * kWarpSize + highest_bit(left));
    sync_warp();
  }

  CUDPP_DEVICE Seen seen() const {
    return {count_, count_ != 0 ? first_ + places()[count_ - 1] : 0};
  }

  // Where each of the runs starts, among the warp's keys.
  CUDPP_DEVICE static std::array<u16, kWarpItems + 1>& places() {
    return of_own_warp<std::array<u16, kWarpItems + 1>>();
  }

  CUDPP_DEVICE void write(Seen before) const {
    if (job_.first_keys != nullptr) {
      with_width(job_.key_bytes, [&]<class Key>(Key /*key*/) {
        const auto* keys = global_array<const Key>(job_.keys, first_);
        for_runs(
            before.runs, 0, [&](u32 run) { return load_constant(keys + places()[run]); },
            [&](u64 index, Key key) {
              store_once(static_cast<Key*>(job_.first_keys) + index, key);
            });
      });
    }
    with_store(job_.offsets, [&](auto store) {
      for_runs(
          before.runs, 0, [&](u32 run) { return first_ + places()[run]; }, store);
    });
    with_store(job_.lengths, [&](auto store) {
      const auto length_before = [&](u32 run) {
        return places()[run] - (run != 0 ? u64{places()[run - 1]} : before.last_start - first_);
      };
      for_ended_runs(before, length_before, store);
    });
    if (job_.numbers.items != nullptr) write_numbers(before.runs);
  }

  // The same for the run that ends where each of the warp's starts.
  template <class Get, class Store>
  CUDPP_DEVICE void for_ended_runs(Seen before, Get get, Store store) const {
    for_runs(before.runs - 1, before.runs == 0 ? 1 : 0, get, store);
  }

 private:
  // A lane holds at most 128 bytes of keys at a time. The last lane hands the first its neighbour
  // from the round before.
  template <class Rank, class Action>
  CUDPP_DEVICE void find_starts(Action after_loads) {
    constexpr u32 kAtOnce = kRounds * sizeof(u32) / sizeof(Rank);
    const u32 key_bytes = sizeof(Rank) > sizeof(u32) ? u32{sizeof(Rank)} : job_.key_bytes;
    Rank earlier = load_sized<Rank>(job_.keys, key_bytes, std::max(first_, u64{1}) - 1);
    CUDPP_NO_UNROLL
    for (u32 done = 0; done < kRounds; done += kAtOnce) {
      std::array<Rank, kAtOnce> keys;
      with_width<Rank>(key_bytes, [&]<class Key>(Key /*key*/) {
        const auto* own = global_array<const Key>(job_.keys, first_);
        CUDPP_UNROLL
        for (u32 i = 0; i < kAtOnce; ++i)
          keys[i] = load_constant(global_item<const Key>(own, place_in(done + i), sizeof(Key)));
      });
      if (done == 0) {
        after_loads();
        earlier = job_.ranks(earlier);
      }
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i) {
        const Rank rank = job_.ranks(keys[i]);
        const Rank neighbour = shuffle(lane_index() == kWarpSize - 1 ? earlier : rank,
                                       (lane_index() + kWarpSize - 1) % kWarpSize);
        const u32 starters = ballot(rank != neighbour);
        if (lane_index() == done + i) starts_ = starters;
        earlier = rank;
      }
    }
    if (first_ == 0 && lane_index() == 0) starts_ |= 1;
  }

  template <class Use>
  CUDPP_DEVICE static void with_store(Integers array, Use use) {
    const auto use_as = [&]<class Index>(Index /*index*/) {
      use([items = static_cast<Index*>(array.items)](u64 index, u64 value) {
        store_once(items + index, static_cast<Index>(value));
      });
    };
    if (array.items != nullptr) array.bytes == sizeof(u32) ? use_as(u32{}) : use_as(u64{});
  }

  // Calls store(first + run, get(run)) for the runs from `begin` on. Each round starts at a line of
  // the output, so that only the two ends write part of a sector.
  template <class Get, class Store>
  CUDPP_DEVICE void for_runs(u64 first, u32 begin, Get get, Store store) const {
    constexpr u32 kAtOnce = 4;
    const u32 misplaced = first % kWarpSize;
    CUDPP_NO_UNROLL
    for (u32 place = lane_index(); place < misplaced + count_; place += kAtOnce * kWarpSize) {
      const auto for_each = [&](auto visit) {
        CUDPP_UNROLL
        for (u32 i = 0; i < kAtOnce; ++i) {
          const u32 run = place - misplaced + i * kWarpSize;
          if (run >= begin && run < count_) visit(i, run);
        }
      };
      std::array<decltype(get(0)), kAtOnce> items{};
      for_each([&](u32 i, u32 run) { items[i] = get(run); });
      const u64 index = first - misplaced + place;
      for_each([&](u32 i, u32 /*run*/) { store(index + i * kWarpSize, items[i]); });
    }
  }

  CUDPP_DEVICE void write_numbers(u64 earlier_runs) const {
    CUDPP_NO_UNROLL
    for (u32 round = 0; round * kWarpSize < items_; ++round) {
      const u32 through = shuffle(earlier_lanes_, round) +
                          count_ones(shuffle(starts_, round) << (kWarpSize - 1 - lane_index()));
      const u32 place = round * kWarpSize + lane_index();
      if (place < items_) job_.numbers.put(first_ + place, earlier_runs + through - 1);
    }
  }

  const RunsJob& job_;
  u64 first_;
  u32 items_;
  u32 starts_ = 0;
  u32 earlier_lanes_ = 0;  // The runs that start among their keys.
  u32 count_ = 0;
};

// What a kernel does with the values. This one has none.
struct NoSums {
  using Chained = RunsJob::Joined;

  CUDPP_DEVICE static Seen add_up(const RunValues& /*sums*/, const WarpRuns& runs) {
    return runs.seen();
  }
  CUDPP_DEVICE static Seen seen_in(Seen chained) { return chained; }
  CUDPP_DEVICE static void write(const RunValues& /*sums*/, const WarpRuns& /*runs*/,
                                 Seen /*before*/) {}
  CUDPP_DEVICE static void finish(const RunValues& /*sums*/, Seen /*all*/) {}
};

// Each lane adds up the values of its 32 adjacent keys. Where a run starts, it leaves the sum of
// the run before in place of the value.
template <class T>
class Sums {
 public:
  struct Carry {
    Seen seen;
    u64 open;  // The bits of the sum since the last start.
  };

  struct Chained {
    using Value = Carry;
    CUDPP_DEVICE static Carry identity() { return {{}, to_bits(Op::identity())}; }
    CUDPP_DEVICE static Carry combine(Carry left, Carry right) {
      const T both = Op::combine(from_bits<T>(left.open), from_bits<T>(right.open));
      return {RunsJob::Joined::combine(left.seen, right.seen),
              right.seen.runs != 0 ? right.open : to_bits(both)};
    }
  };

  CUDPP_DEVICE Carry add_up(const RunValues& sums, const WarpRuns& runs) {
    if (runs.items() == 0) return Chained::identity();
    stage(sums, runs);
    T* own = &staged(lane_index() * kWarpSize);
    T open = Op::identity();
    CUDPP_UNROLL
    for (u32 i = 0; i < kWarpSize; ++i) {
      const T value = own[i];
      if ((runs.own_starts() >> i & 1) != 0) own[i] = std::exchange(open, Op::identity());
      open = Op::combine(open, value);
    }
    const auto lanes = warp_scan<Segmented<Op>>(SegmentCarry<T>{open, runs.own_starts()});
    earlier_lanes_ = lanes.before;
    return {runs.seen(), to_bits(lanes.total.value)};
  }

  CUDPP_DEVICE static Seen seen_in(Carry chained) { return chained.seen; }

  CUDPP_DEVICE void write(const RunValues& sums, const WarpRuns& runs, Carry before) const {
    if (runs.own_starts() != 0) {
      T& first = staged(lane_index() * kWarpSize + trailing_zeros(runs.own_starts()));
      first = Op::combine(
          Segmented<Op>::combine({from_bits<T>(before.open), 0}, earlier_lanes_).value, first);
    }
    sync_warp();
    with_store(sums, [&](auto store) {
      runs.for_ended_runs(
          before.seen, [](u32 run) { return staged(WarpRuns::places()[run]); }, store);
    });
  }

  CUDPP_DEVICE static void finish(const RunValues& sums, Carry all) {
    if (all.seen.runs == 0) return;
    with_store(sums, [&](auto store) { store(all.seen.runs - 1, from_bits<T>(all.open)); });
  }

 private:
  using Op = Sum<T>;

  // The gaps keep the lanes out of each other's banks.
  CUDPP_DEVICE static T& staged(u32 place) {
    return of_own_warp<std::array<T, kWarpItems + kRounds>>()[place + place / kWarpSize];
  }

  CUDPP_DEVICE static void stage(const RunValues& sums, const WarpRuns& runs) {
    constexpr u32 kAtOnce = kRounds * sizeof(u32) / sizeof(T);
    const auto* own = global_array<const u8>(sums.values, runs.first() * sums.format.bytes);
    CUDPP_NO_UNROLL
    for (u32 done = 0; done < kRounds; done += kAtOnce) {
      std::array<T, kAtOnce> values;
      sums.format.with_reader<T>([&](auto read) {
        CUDPP_UNROLL
        for (u32 i = 0; i < kAtOnce; ++i) values[i] = read(own, runs.place_in(done + i));
      });
      T* first = &staged(done * kWarpSize + lane_index());
      const auto left = static_cast<int>(runs.items() - done * kWarpSize - lane_index());
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i)
        first[i * (kWarpSize + 1)] =
            static_cast<int>(i * kWarpSize) < left ? values[i] : Op::identity();
    }
    sync_warp();
  }

  // A sum starts from +0.
  template <class Use>
  CUDPP_DEVICE static void with_store(const RunValues& sums, Use use) {
    sums.result_format.with_writer<T>([&](auto write) {
      use([&](u64 index, T sum) { write(sums.results, index, Op::combine(T{0}, sum)); });
    });
  }

  SegmentCarry<T> earlier_lanes_ = Segmented<Op>::identity();
};

CUDPP_DEVICE void prefetch_ahead(const RunsParams& params, u64 n) {
  const u64 first = u64{block_index() + params.prefetch_tiles} * kRunsShape.items();
  if (params.prefetch_tiles == 0 || thread_index() != 0 || first >= n) return;
  const auto count = static_cast<u32>(std::min<u64>(n - first, kRunsShape.items()));
  const auto ask = [&](const void* array, u32 bytes) {
    prefetch_items(static_cast<const u8*>(array) + first * bytes, count * bytes);
  };
  ask(params.job.keys, params.job.key_bytes);
  ask(params.sums.values, params.sums.format.bytes);
}

template <class Values>
CUDPP_DEVICE void find_runs(const RunsParams& params) {
  using Chained = typename Values::Chained;
  using Chain = ChainScan<Chained, kRunsShape>;
  const auto row = TiledRow::of<kRunsShape>(params.job.n, block_count());
  if (uniform(block_index() >= row.tiles)) return Mailbox<u64>::sit_out(params.states);
  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, block_index());

  WarpRuns runs(params.job, row.n);
  runs.find([&] { prefetch_ahead(params, row.n); });
  Values values;
  const auto own = values.add_up(params.sums, runs);
  const auto before = chain.before_warp(own);
  runs.write(Values::seen_in(before));
  values.write(params.sums, runs, before);

  if (block_index() != row.tiles - 1 || thread_index() != kRunsShape.threads - 1) return;
  const auto all = Chained::combine(before, own);
  params.job.finish(Values::seen_in(all), row.n);
  Values::finish(params.sums, all);
}

}  // namespace

CUDPP_KERNEL(runs_alone, kRunsShape, RunsParams, find_runs<NoSums>)
CUDPP_KERNEL(runs_add_u32, kRunsShape, RunsParams, find_runs<Sums<u32>>)
CUDPP_KERNEL(runs_add_f32, kRunsShape, RunsParams, find_runs<Sums<f32>>)
CUDPP_KERNEL(runs_add_u64, kRunsShape, RunsParams, find_runs<Sums<u64>>)
CUDPP_KERNEL(runs_add_f64, kRunsShape, RunsParams, find_runs<Sums<f64>>)

}  // namespace cudpp::kernels
