// Writes a tile that is staged in the order of a digit: each run of equal digits to its place.
#pragma once

#include "kernels/sort/stage.cuh"

namespace cudpp::kernels {

template <class Code, bool Tagged>
class Scatter {
 public:
  using Staged = Stage<Code, Tagged>;

  struct Extent {
    u16 start;
    u16 count;
  };

  // `sorted_bits` are those of this digit and of the passes before it.
  CUDPP_DEVICE Scatter(const SortLayout& layout, Digit digit, Code sorted_bits)
      : layout_(layout), digit_(digit), sorted_bits_(sorted_bits) {}

  // Thread d looks after the run of digit d.
  CUDPP_DEVICE void set_extent(u32 start, u32 count) const {
    extents()[thread_index()] = {static_cast<u16>(start), static_cast<u16>(count)};
  }

  // Asks destination_of(count) where the thread's run goes. Returns that count, or 0 with no run.
  template <class DestinationOf>
  CUDPP_DEVICE u32 place_run(DestinationOf destination_of) const {
    if (thread_index() > digit_.mask) return 0;
    const Extent run = extents()[thread_index()];
    distances()[thread_index()] = destination_of(run.count) - run.start;
    return run.count;
  }

  // Goes run by run if enough runs are long enough to repay it. Starts with a barrier.
  //
  // Both writes return false if the thread saw that the tile was not ranked stably. It then has to
  // be ranked and written again, which covers the same addresses.
  CUDPP_DEVICE bool write(const Staged& stage, SortArrays to, u32 count, u32 own_run) const {
    constexpr u32 kWorthwhileRun = 48;
    if (count_in_block(own_run >= kWorthwhileRun) < kWarpSize || digit_.mask >= kUsualDigitValues) {
      return write_flat(stage, to, count);
    }
    const u32 cut_places = any_in_block(own_run > kPiece) ? count : 0;
    bool is_stable = true;
    stage.with_writer(
        to, [&](auto writer_at) { is_stable = write_by_runs(stage, cut_places, writer_at); });
    return is_stable;
  }

  CUDPP_DEVICE bool write_flat(const Staged& stage, SortArrays to, u32 count) const {
    bool is_stable = true;
    stage.with_writer(
        to, [&](auto writer_at) { is_stable = write_by_places(stage, count, writer_at); });
    return is_stable;
  }

 private:
  static constexpr u32 kPiece = 256;
  static constexpr int kLanes = kWarpSize;

  // The places of one run from `begin`, which may lie before the run, up to `end`.
  struct Task {
    u64 distance;
    int run_start;
    int begin;
    int end;
  };

  CUDPP_DEVICE Extent* extents() const { return launch_memory<Extent>(layout_.extents); }
  CUDPP_DEVICE u64* distances() const { return launch_memory<u64>(layout_.distances); }

  // A sector that is written in parts costs several whole ones, so each store starts on a sector.
  // A warp takes a run at a time. The first `cut_places` are also cut about every kPiece, and what
  // follows a cut within a run is a task of its own.
  template <class WriterAt>
  CUDPP_DEVICE bool write_by_runs(const Staged& stage, u32 cut_places, WriterAt writer_at) const {
    u32 faults = 0;
    const u32 tasks = digit_.values() + (cut_places + kPiece - 1) / kPiece;
    CUDPP_NO_UNROLL
    for (u32 index = warp_index(); index < tasks; index += warp_count()) {
      const Task task = task_at(stage, index, cut_places != 0);
      const auto write_item = writer_at(task.distance);
      const auto write_place = [&](int place, bool follows_another) {
        const Code code = stage.code(place);
        const u32 origin = stage.origin(place);
        const bool is_fault = Tagged ? follows_another && stage.origin(place - 1) > origin
                                     : is_disordered(stage, place, code, origin);
        if (is_fault) faults = 1;
        write_item(static_cast<u32>(place), code, origin);
      };
      int place = task.begin + static_cast<int>(lane_index());
      if (place >= task.run_start && place < task.end) write_place(place, place > task.run_start);
      CUDPP_NO_UNROLL
      for (place += kLanes; place < task.end; place += kLanes) write_place(place, true);
    }
    return faults == 0;
  }

  CUDPP_DEVICE Task task_at(const Staged& stage, u32 index, bool has_cuts) const {
    const bool follows_cut = index > digit_.mask;
    const auto cut = static_cast<int>((index - digit_.values()) * kPiece);
    const u32 digit = follows_cut ? digit_.of(stage.code(cut)) : index;
    const Extent run = extents()[digit];
    const u64 distance = distances()[digit];
    const auto sector_of = [&](int place) {
      return place - static_cast<int>((static_cast<u32>(distance) + static_cast<u32>(place)) %
                                      kSectorItems);
    };
    const int from = follows_cut ? cut : run.start;
    int end = run.start + run.count;
    if (has_cuts) {
      const int next_cut = (from | static_cast<int>(kPiece - 1)) + 1;
      if (next_cut < end) end = sector_of(next_cut);
      if (follows_cut && cut == run.start) end = 0;  // The run's own task has this piece.
    }
    return {distance, run.start, sector_of(from), end};
  }

  // Gives every warp the same work, however uneven the runs are. The stores are aligned for the run
  // in the middle, which is the longest if any has half of the tile.
  template <class WriterAt>
  CUDPP_DEVICE bool write_by_places(const Staged& stage, u32 count, WriterAt writer_at) const {
    constexpr u32 kRows = 4;
    u32 faults = 0;
    const auto write_place = [&](u32 first, u32 offset) {
      const auto place = static_cast<int>(first) + static_cast<int>(offset);
      const Code code = stage.code(place);
      const u32 origin = stage.origin(place);
      if (is_disordered(stage, place, code, origin)) faults = 1;
      writer_at(distances()[digit_.of(code)] + first)(offset, code, origin);
    };
    const u32 middle = digit_.of(stage.code(static_cast<int>(count / 2)));
    const u32 head = std::min(count, static_cast<u32>(0 - distances()[middle]) % kWarpSize);
    const u32 body = (count - head) / (kRows * kWarpSize) * (kRows * kWarpSize);
    CUDPP_NO_UNROLL
    for (u32 first = warp_index() * kRows * kWarpSize + lane_index(); first < body;
         first += kRows * thread_count()) {
      CUDPP_UNROLL
      for (u32 row = 0; row < kRows; ++row) write_place(head + first, row * kWarpSize);
    }
    const u32 rest = thread_index() + (thread_index() < head ? 0 : body);
    if (rest < count) write_place(rest, 0);
    return faults == 0;
  }

  CUDPP_DEVICE bool is_disordered(const Staged& stage, int place, Code code, u32 origin) const {
    const Code previous = stage.code(place - 1);
    if constexpr (Tagged) {
      const bool is_same_run = ((previous ^ code) & static_cast<Code>(digit_.bits())) == 0;
      const bool came_later = stage.origin(place - 1) > origin;
      return is_same_run && came_later;
    } else {
      return (previous & sorted_bits_) > (code & sorted_bits_);
    }
  }

  const SortLayout& layout_;
  Digit digit_;
  Code sorted_bits_;
};

}  // namespace cudpp::kernels
