// Adds up the values of a warp's runs.
#pragma once

#include "kernels/runs/starts.cuh"

namespace cudpp::kernels {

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
    Values::start_load(global_array<const u8>(values.items, runs.first() * bytes), bytes,
                       runs.items(), [&](auto use) { values.format.with_reader<T>(use); });
  }

  CUDPP_DEVICE Carry add_up(Seen own) {
    if (runs_.items() == 0) return Chained::identity();
    Values::finish_load();
    if (runs_.items() < Own * kWarpSize) clear_rest();
    T* places = &Values::at(lane_index() * Own);
    T open = Op::identity();
    Values::for_own([&](u32 i, T value) {
      const bool starts = (runs_.own_starts() >> i & 1) != 0;
      if (starts) places[i] = open;
      open = starts ? value : Op::combine(open, value);
    });
    const auto lanes = warp_scan<Segmented<Op>>(SegmentCarry<T>{open, runs_.own_starts()});
    earlier_lanes_ = lanes.before;
    return {own, to_bits(lanes.total.value)};
  }

  CUDPP_DEVICE void write(Carry before) const {
    if (runs_.own_starts() != 0) {
      T& first = Values::at(lane_index() * Own + trailing_zeros(runs_.own_starts()));
      first = Op::combine(
          Segmented<Op>::combine({from_bits<T>(before.open), 0}, earlier_lanes_).value, first);
    }
    sync_warp();
    with_store(values_, [&](auto store) {
      runs_.for_ended_runs(
          before.seen, [&](u64 index, u32 run) { store(index, Values::at(Runs::start_of(run))); });
    });
  }

  CUDPP_DEVICE static void finish(const RunValues& values, Carry all) {
    if (all.seen.runs == 0) return;
    with_store(values, [&](auto store) { store(all.seen.runs - 1, from_bits<T>(all.open)); });
  }

 private:
  using Op = Sum<T>;
  using Values = Staged<T, Own>;

  CUDPP_DEVICE void clear_rest() const {
    CUDPP_NO_UNROLL
    for (u32 place = runs_.items() + lane_index(); place < Own * kWarpSize; place += kWarpSize)
      Values::at(place) = Op::identity();
    sync_warp();
  }

  // A sum starts from +0.
  template <class Use>
  CUDPP_DEVICE static void with_store(const RunValues& values, Use use) {
    values.result_format.with_writer<T>([&](auto write) {
      use([&](u64 index, T sum) { write(values.results, index, Op::combine(T{0}, sum)); });
    });
  }

  const RunValues& values_;
  const Runs& runs_;
  SegmentCarry<T> earlier_lanes_ = Segmented<Op>::identity();
};

}  // namespace cudpp::kernels
