// Reduces rows or ragged segments. Counting each item and each segment's end as a unit of work, the
// blocks take equal shares. A block carries an unfinished segment from tile to tile, and the block
// in which one ends collects its parts from those before.
#pragma once

#include "job/merge.hpp"
#include "kernels/common/bisect.cuh"
#include "kernels/common/mailbox.cuh"
#include "kernels/common/pieces.cuh"
#include "kernels/groups/stretch.cuh"

namespace cudpp::kernels {

template <class Algebra>
class SegmentReducer {
 public:
  CUDPP_DEVICE static void run(const SegmentsParams& params) {
    SegmentReducer reducer(params);
    reducer.find_share();
    CUDPP_NO_UNROLL
    while (reducer.next_.item < reducer.end_.item || reducer.next_.segment < reducer.end_.segment)
      reducer.take_tile();
    reducer.finish();
  }

 private:
  using Op = typename Algebra::Op;
  using T = typename Op::Value;
  static constexpr TileShape kShape = groups_reduce_shape(sizeof(T));
  static constexpr u32 kThreads = kShape.threads;
  static constexpr u32 kSlots = kShape.items_per_thread;
  using Values = std::array<T, kSlots>;

  // What each thread has carried over comes before the tile's items.
  using Stage = Pieces<Op, kThreads, 1 + kSlots>;

  // How many items and how many segments' ends come before some point of the work.
  struct Point {
    u64 item;
    u64 segment;
  };

  struct Storage {
    Stage stage;
    std::array<std::array<u16, kThreads>, 2> ends;  // Places in the stage. The lists take turns.
    WarpTotals<T, kShape> totals;
    WarpTotals<T, kShape> gathered;
    T first_total;  // What the block has of the first segment that ends in its share.
    std::array<Point, 2> share;
    u64 spent_tags;
    u32 starter;  // The block in which that segment starts.
  };

  CUDPP_DEVICE static Storage& storage() { return shared_memory<Storage>(); }

  CUDPP_DEVICE explicit SegmentReducer(const SegmentsParams& params)
      : params_(params),
        segments_(params.job.groups.segments),
        length_(uniform(segments_.length.get())) {}

  // Items count from the array's start, without the padding of rows.
  CUDPP_DEVICE u64 begin_of(u64 segment) const {
    return segments_.is_ragged() ? segments_.offset(segment) : segment * length_;
  }

  // Two warps find its two ends. Where lengths are even, the first guess is right.
  CUDPP_DEVICE void find_share() {
    Storage& shared = storage();
    if (uniform(warp_index()) < 2) {
      const u64 count = segments_.count.get();
      const u64 first = begin_of(0);
      const u64 items = std::max(begin_of(count), first) - first;
      const u64 each = round_up(ceil_div(items + count + 1, block_count()), kThreads);
      const u64 units = std::min((block_index() + warp_index()) * each, items + count);
      const f32 share =
          rough_quotient(static_cast<f32>(count), static_cast<f32>(items + count + 1));
      const u64 ends = taken_from_first(
          units, count, items,
          [&](u64 segment, u64 item) { return begin_of(segment + 1) <= first + item; },
          WarpBisectNear{static_cast<u64>(share * static_cast<f32>(units))});
      if (lane_index() == 0) shared.share[warp_index()] = {first + units - ends, ends};
      if (thread_index() == 0) {
        shared.starter =
            static_cast<u32>(std::min<u64>((begin_of(ends) - first + ends) / each, block_index()));
      }
    } else if (thread_index() == 2 * kWarpSize && params_.states.counter != nullptr) {
      shared.spent_tags = load_relaxed(&params_.states.counter->spent_tags);
    }
    sync_block();
    const auto point = [&](u32 which) {
      return Point{uniform(shared.share[which].item), uniform(shared.share[which].segment)};
    };
    next_ = point(0);
    end_ = point(1);
  }

  CUDPP_DEVICE Stretch<kShape> tile_from(u64 item) const {
    return {segments_, item,
            static_cast<u32>(std::min<u64>(std::max(end_.item, item) - item, kShape.items()))};
  }

  CUDPP_DEVICE void take_tile() {
    const Stretch<kShape> tile = tile_from(next_.item);
    const u32 count = tile.count();
    Values values;
    for_slots([&](u32 slot) { values[slot] = Op::identity(); });
    if (count != 0) values = tile.template load<Algebra, true>(params_.job.operands);
    if (kGroupsPrefetch && thread_index() == 0 && params_.job.operands.factors == nullptr)
      tile_from(next_.item + count).prefetch(params_.job.operands);
    const u32 ended = list_ends(count);
    if (ended != 0) {
      end_segments(values, count, ended);
    } else {
      T total = values[0];  // Kept apart, so that floats round less.
      for_slots([&](u32 slot) { total = slot != 0 ? Op::combine(total, values[slot]) : total; });
      open_ = Op::combine(open_, total);
    }
    next_.item += count;
  }

  template <class Visit>
  CUDPP_DEVICE static void for_slots(Visit visit) {
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kSlots; ++slot) visit(slot);
  }

  // Lists where the next segments end, one a thread, and returns how many do so within the tile.
  // A last tile of no items takes all that are left. Has a barrier.
  CUDPP_DEVICE u32 list_ends(u32 count) {
    const u64 segment = next_.segment + thread_index();
    const bool exists = segment < end_.segment;
    const u64 past = exists ? std::max(begin_of(segment + 1), next_.item) - next_.item : count;
    turn_ ^= 1;
    storage().ends[turn_][thread_index()] = static_cast<u16>(kThreads + std::min<u64>(past, count));
    return count_threads(exists && (past < count || count == 0));
  }

  CUDPP_DEVICE void end_segments(const Values& values, u32 count, u32 ended) {
    Stage& stage = storage().stage;
    stage.striped(0) = open_;
    for_slots([&](u32 slot) { stage.striped(1 + slot) = values[slot]; });
    sync_block();
    const u64 first = next_.segment;
    CUDPP_NO_UNROLL
    for (u32 begin = 0;; ended = list_ends(count)) {
      total_pieces(begin, ended);
      next_.segment += ended;
      if (ended < kThreads) break;
      begin = storage().ends[turn_].back();
    }
    if (thread_index() == kThreads - 1) prefetch_offsets(next_.segment - first);
  }

  // Each listed end closes a piece of the stage. What follows the last is carried over.
  CUDPP_DEVICE void total_pieces(u32 begin, u32 ended) {
    Storage& shared = storage();
    const auto& ends = shared.ends[turn_];
    const u32 sharer_bits = Stage::sharer_bits_for(ended + 1);
    const u32 piece = thread_index() >> sharer_bits;
    const bool exists = piece <= ended;
    open_ = Op::identity();
    if (ballot(exists) == 0) return;
    const T total = shared.stage.total(piece != 0 ? ends[piece - 1] : begin,
                                       exists ? ends[piece] : 0, sharer_bits);
    if (!exists || piece << sharer_bits != thread_index()) return;
    if (piece == ended) {
      open_ = total;
    } else if (next_.segment + piece == shared.share[0].segment) {
      shared.first_total = total;
    } else {
      write_result(next_.segment + piece, total);
    }
  }

  // Those of the tile after the next, if each ends as many segments as the last one did.
  CUDPP_DEVICE void prefetch_offsets(u64 ended) const {
    if (!segments_.is_ragged() || next_.segment + ended >= end_.segment) return;
    const u64 first = next_.segment + ended;
    const u64 count = std::min({end_.segment - first, ended + kThreads, u64{2} * kShape.items()});
    prefetch_items(static_cast<const u8*>(segments_.offsets) + first * segments_.offset_bytes,
                   static_cast<u32>(count) * segments_.offset_bytes);
  }

  CUDPP_DEVICE void write_result(u64 segment, T total) const {
    Algebra::with_writer(params_.job.operands, [&](auto write) {
      write(segment, Op::combine(Algebra::start(params_.job.operands), total),
            Origin{segments_.is_ragged() ? 0 : segment * segments_.pitch, 1});
    });
  }

  // Every block from the one where the first segment starts has posted nothing but a part of it.
  CUDPP_DEVICE void finish() const {
    Storage& shared = storage();
    const u64 segment = uniform(shared.share[0].segment);
    const T unfinished = block_reduce<Op>(open_, shared.totals);
    T earlier = Op::identity();
    if (block_count() > 1) {
      const Mailbox<T> mailbox(params_.states, shared.spent_tags);
      if (thread_index() == 0) mailbox.post(unfinished);
      if (thread_index() == kThreads - 1) mailbox.check_in();
      if (segment >= end_.segment) return;
      earlier = mailbox.template gather<Op>(shared.starter, block_index(), shared.gathered);
    }
    if (thread_index() == 0 && segment < end_.segment)
      write_result(segment, Op::combine(earlier, shared.first_total));
  }

  const SegmentsParams& params_;
  const Segments& segments_;
  u64 length_;
  Point next_{};
  Point end_{};
  u32 turn_ = 0;
  T open_ = Op::identity();  // The thread's part of the segment that has not ended yet.
};

}  // namespace cudpp::kernels
