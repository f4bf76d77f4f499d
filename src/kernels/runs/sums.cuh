// What a kernel for runs does with their values: nothing, or adding them up.
#pragma once

#include <utility>

#include "kernels/runs/starts.cuh"

namespace cudpp::kernels {

template <class Runs>
struct NoSums {
  using Seen = typename Runs::Seen;
  using Chained = typename Seen::Joined;

  CUDPP_DEVICE NoSums(const RunValues& /*values*/, const Runs& /*runs*/) {}
  CUDPP_DEVICE static Seen add_up(Seen own) { return own; }
  CUDPP_DEVICE static Seen seen_in(Seen chained) { return chained; }
  CUDPP_DEVICE static void write(Seen /*before*/) {}
  CUDPP_DEVICE static void finish(Seen /*all*/) {}
};

// Each lane adds up the values of its own keys. Where a run starts, it leaves the sum of the run
// before in place of the value.
template <class Runs, class T, u32 Own>
class Sums {
 public:
  using Seen = typename Runs::Seen;

  struct Carry {
    Seen seen;
    u64 open;  // The bits of the sum since the last start.
  };

  struct Chained {
    using Value = Carry;
    CUDPP_DEVICE static Carry identity() { return {{}, to_bits(Op::identity())}; }
    CUDPP_DEVICE static Carry combine(Carry left, Carry right) {
      const T both = Op::combine(from_bits<T>(left.open), from_bits<T>(right.open));
      return {Seen::Joined::combine(left.seen, right.seen),
              right.seen.runs != 0 ? right.open : to_bits(both)};
    }
  };

  // Starts to load the values.
  CUDPP_DEVICE Sums(const RunValues& values, const Runs& runs) : values_(values), runs_(runs) {
    if (runs.items() == 0) return;
    const u32 bytes = values.format.bytes;
    staged().start_load(global_array<const u8>(values.items, runs.first() * bytes), bytes,
                        runs.items(), [&](auto use) { values.format.with_reader<T>(use); });
  }

  // Once they have landed.
  CUDPP_DEVICE Carry add_up(Seen own) {
    if (runs_.items() == 0) return Chained::identity();
    if (runs_.items() < Own * kWarpSize) clear_rest();
    const std::array<T, Own> items = staged().own_items();
    T* places = &staged()[lane_index() * Own];
    T open = Op::identity();
    CUDPP_UNROLL
    for (u32 i = 0; i < Own; ++i) {
      const bool starts = (runs_.own_starts() >> i & 1) != 0;
      if (starts) places[i] = open;
      open = starts ? items[i] : Op::combine(open, items[i]);
    }
    const auto lanes = warp_scan<Segmented<Op>>(SegmentCarry<T>{open, runs_.own_starts()});
    earlier_lanes_ = lanes.before;
    return {own, to_bits(lanes.total.value)};
  }

  CUDPP_DEVICE static Seen seen_in(Carry chained) { return chained.seen; }

  CUDPP_DEVICE void write(Carry before) const {
    if (runs_.own_starts() != 0) {
      T& first = staged()[lane_index() * Own + trailing_zeros(runs_.own_starts())];
      first = Op::combine(
          Segmented<Op>::combine({from_bits<T>(before.open), 0}, earlier_lanes_).value, first);
    }
    sync_warp();
    with_store([&](auto store) {
      runs_.for_ended_runs(
          before.seen, [&](u64 index, u32 run) { store(index, staged()[Runs::start_of(run)]); });
    });
  }

  CUDPP_DEVICE void finish(Carry all) const {
    if (all.seen.runs == 0) return;
    with_store([&](auto store) { store(all.seen.runs - 1, from_bits<T>(all.open)); });
  }

 private:
  using Op = Sum<T>;

  CUDPP_DEVICE static Staged<T, Own>& staged() { return of_own_warp<Staged<T, Own>>(); }

  CUDPP_DEVICE void clear_rest() const {
    CUDPP_NO_UNROLL
    for (u32 place = runs_.items() + lane_index(); place < Own * kWarpSize; place += kWarpSize)
      staged()[place] = Op::identity();
    sync_warp();
  }

  // A sum starts from +0.
  template <class Use>
  CUDPP_DEVICE void with_store(Use use) const {
    values_.result_format.template with_writer<T>([&](auto write) {
      use([&](u64 index, T sum) { write(values_.results, index, Op::combine(T{0}, sum)); });
    });
  }

  const RunValues& values_;
  const Runs& runs_;
  SegmentCarry<T> earlier_lanes_ = Segmented<Op>::identity();
};

}  // namespace cudpp::kernels
