// Reduces rows or ragged segments. Counting each item and each segment's end as a unit of work, the
// blocks take equal shares. A block carries an unfinished segment from tile to tile, and the block
// in which one ends collects its parts from those before.
//
// If the operator does not commute, every tile goes through shared memory, where it is in order.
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
    params.job.groups.segments.is_whole() ? reducer.share_whole_array() : reducer.find_share();
    CUDPP_NO_UNROLL
    while (reducer.next_.item < reducer.end_.item || reducer.next_.segment < reducer.end_.segment)
      reducer.take_tile();
    reducer.finish();
  }

 private:
  using Op = typename Algebra::Op;
  using T = typename Op::Value;
  static constexpr bool kCommutes = Algebra::kCommutes;
  static constexpr TileShape kShape = groups_reduce_shape(sizeof(T), kCommutes);
  static constexpr u32 kThreads = kShape.threads;
  static constexpr u32 kSlots = kShape.items_per_thread;
  static constexpr u32 kDenseRounds = 3;
  using Values = std::array<T, kSlots>;

  // What each thread has carried over comes before the tile's items.
  using Stage = Pieces<Op, kThreads, 1 + kSlots, kCommutes>;

  // How many items and how many segments' ends come before some point of the work.
  struct Point {
    u64 item;
    u64 segment;
  };

  // Where the next segments end.
  struct EndList {
    std::array<u16, std::size_t{kDenseRounds} * kThreads> places;  // In the stage.
    u64 first;                                                     // In the array.
  };

  struct Storage {
    Stage stage;
    std::array<EndList, 2> lists;  // They take turns.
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

  CUDPP_DEVICE void read_counter() const {
    if (thread_index() == 2 * kWarpSize && params_.states.counter != nullptr)
      storage().spent_tags = load_relaxed(&params_.states.counter->spent_tags);
  }

  // Memory is quicker when read in order, so the tiles go to the blocks in turn if they may.
  CUDPP_DEVICE void share_whole_array() {
    read_counter();
    if (thread_index() == 0) {
      storage().share[0] = {};
      storage().starter = 0;
    }
    const u64 each =
        kCommutes ? kShape.items() : round_up(ceil_div(length_, block_count()), kThreads);
    if (kCommutes) stride_ = block_count() * kShape.items();
    next_ = {std::min(block_index() * each, length_), 0};
    end_ = {kCommutes ? length_ : std::min(next_.item + each, length_),
            block_index() == block_count() - 1 ? 1U : 0U};
    open_end_ = length_;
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
    }
    read_counter();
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
    unrolled<kSlots>([&](u32 slot) { values[slot] = Op::identity(); });
    if (count != 0) values = tile.template load<Algebra, true>(params_.job.operands);
    const u64 following = std::min(next_.item + stride_, end_.item);
    if (thread_index() == 0) tile_from(following).prefetch(params_.job.operands);
    const u32 ended = count != 0 && next_.item + count <= open_end_ ? 0 : list_ends(count);
    if (ended == 0) {
      carry_over(values);
    } else if (kCommutes && ended == 1) {
      end_one_segment(values);
    } else {
      end_segments(values, count, ended);
    }
    next_.item = following;
  }

  // Has barriers. If order matters, each thread's new total is of adjacent places in the stage.
  CUDPP_DEVICE void carry_over(const Values& values) {
    if constexpr (kCommutes) {
      open_ = Op::combine(open_, total_where(values, [](u32 /*place*/) { return true; }));
      sync_block();  // Or the warps would drift away from the prefetch.
    } else {
      sync_block();
      fill_stage(values);
      Stage& stage = storage().stage;
      const u32 first = thread_index() * (1 + kSlots);
      open_ = stage[first];
      unrolled<kSlots>([&](u32 slot) { open_ = Op::combine(open_, stage[first + 1 + slot]); });
    }
  }

  // Has a barrier.
  CUDPP_DEVICE void fill_stage(const Values& values) const {
    Stage& stage = storage().stage;
    stage.striped(0) = open_;
    unrolled<kSlots>([&](u32 slot) { stage.striped(1 + slot) = values[slot]; });
    sync_block();
  }

  // It is kept apart from the thread's total, so that floats round less.
  template <class Counts>
  CUDPP_DEVICE static T total_where(const Values& values, Counts counts) {
    T total = Op::identity();
    unrolled<kSlots>([&](u32 slot) {
      if (counts(Stretch<kShape>::place_of(slot))) total = Op::combine(total, values[slot]);
    });
    return total;
  }

  // Lists where the next segments end, and returns how many do so within the tile. A last tile of
  // no items takes all that are left. Has barriers.
  CUDPP_DEVICE u32 list_ends(u32 count) {
    turn_ ^= 1;
    const u32 ended = rounds_ == 1 ? list_in_rounds<1>(count) : list_in_rounds<kDenseRounds>(count);
    open_end_ = uniform(storage().lists[turn_].first);
    return ended;
  }

  template <u32 Rounds>
  CUDPP_DEVICE u32 list_in_rounds(u32 count) const {
    const auto left = static_cast<u32>(std::min<u64>(
        std::max(end_.segment, next_.segment) - next_.segment, u64{Rounds} * kThreads));
    std::array<u64, Rounds> ends;
    const auto read = [&](auto end_at) {
      CUDPP_UNROLL
      for (u32 round = 0; round < Rounds; ++round)
        ends[round] = end_at(next_.segment + std::min(round * kThreads + thread_index() + 1, left));
    };
    if (!segments_.is_ragged()) {
      read([&](u64 index) { return index * length_; });
    } else if (segments_.offset_bytes == sizeof(u32)) {
      read([&](u64 index) { return load_raw<u32>(segments_.offsets, index); });
    } else {
      read([&](u64 index) { return load_raw<u64>(segments_.offsets, index); });
    }

    EndList& list = storage().lists[turn_];
    if (thread_index() == 0) list.first = left != 0 ? ends[0] : end_.item;
    u32 ended = 0;
    CUDPP_UNROLL
    for (u32 round = 0; round < Rounds; ++round) {
      const u32 own = round * kThreads + thread_index();
      const u64 past = own < left ? std::max(ends[round], next_.item) - next_.item : count;
      const auto place = static_cast<u32>(std::min<u64>(past, count));
      list.places[own] = static_cast<u16>(kThreads + place);
      ended += count_threads(own < left && (place < count || count == 0));
    }
    return ended;
  }

  // Has a barrier.
  CUDPP_DEVICE void end_one_segment(const Values& values) {
    const u32 end = storage().lists[turn_].places[0] - kThreads;
    const T own = Op::combine(open_, total_where(values, [end](u32 place) { return place < end; }));
    open_ = total_where(values, [end](u32 place) { return place >= end; });
    const T total = block_reduce<Op>(own, storage().gathered);
    if (thread_index() == 0) deliver(next_.segment, total);
    ++next_.segment;
    rounds_ = 1;
  }

  // Has barriers.
  CUDPP_DEVICE void end_segments(const Values& values, u32 count, u32 ended) {
    fill_stage(values);
    const u64 first = next_.segment;
    CUDPP_NO_UNROLL
    for (u32 begin = 0;; ended = list_ends(count)) {
      const bool is_last = ended < rounds_ * kThreads;
      total_pieces(begin, ended, is_last ? ended + 1 : ended);
      next_.segment += ended;
      if (is_last) break;
      begin = storage().lists[turn_].places[ended - 1];
      rounds_ = kDenseRounds;
    }
    rounds_ = next_.segment - first < kThreads * 3 / 4 ? 1 : kDenseRounds;
    if (thread_index() == kThreads - 1) prefetch_offsets(next_.segment - first);
  }

  // Each listed end closes a piece of the stage. One more piece may follow, and is carried over.
  CUDPP_DEVICE void total_pieces(u32 begin, u32 ended, u32 pieces) {
    Storage& shared = storage();
    const auto& ends = shared.lists[turn_].places;
    const u32 sharer_bits = Stage::sharer_bits_for(pieces);
    const bool leads = (thread_index() & ((1U << sharer_bits) - 1)) == 0;
    open_ = Op::identity();
    CUDPP_NO_UNROLL
    for (u32 piece = thread_index() >> sharer_bits; ballot(piece < pieces) != 0;
         piece += kThreads) {
      const bool exists = piece < pieces;
      const T total = shared.stage.total(exists && piece != 0 ? ends[piece - 1] : begin,
                                         exists ? ends[piece] : 0, sharer_bits);
      if (leads && piece == ended && exists) open_ = total;
      if (leads && piece < ended) deliver(next_.segment + piece, total);
    }
  }

  CUDPP_DEVICE void deliver(u64 segment, T total) const {
    if (segment == storage().share[0].segment) {
      storage().first_total = total;
    } else {
      write_result(segment, total);
    }
  }

  // Those of the tile after the next, if each ends as many segments as the last one did.
  CUDPP_DEVICE void prefetch_offsets(u64 ended) const {
    if (!segments_.is_ragged() || next_.segment + ended >= end_.segment) return;
    const u64 first = next_.segment + ended;
    const u64 count =
        std::min(std::min(end_.segment - first, ended + kThreads), u64{2} * kShape.items());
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
    const T unfinished = block_reduce<Op>(open_, shared.totals);
    const u64 segment = uniform(shared.share[0].segment);
    T earlier = Op::identity();
    if (block_count() > 1) {
      const Mailbox<T> mailbox(params_.states, shared.spent_tags);
      if (thread_index() == 0) mailbox.post(unfinished);
      if (thread_index() == kThreads - 1) mailbox.check_in();
      if (segment >= end_.segment) return;
      const u32 each = (block_index() - shared.starter + kThreads - 1) / kThreads;
      const u32 first = std::min(shared.starter + thread_index() * each, block_index());
      earlier = block_reduce<Op>(
          mailbox.template combine_posts<Op, 4>(first, std::min(each, block_index() - first), 1),
          shared.gathered);
    }
    if (thread_index() == 0 && segment < end_.segment)
      write_result(segment, Op::combine(earlier, shared.first_total));
  }

  const SegmentsParams& params_;
  const Segments& segments_;
  u64 length_;
  Point next_{};
  Point end_{};
  u32 stride_ = kShape.items();
  u64 open_end_ = 0;  // No segment ends before it.
  u32 rounds_ = 1;    // Of listing, in each of which a thread takes one segment.
  u32 turn_ = 0;
  T open_ = Op::identity();  // The thread's part of the segment that has not ended yet.
};

}  // namespace cudpp::kernels
