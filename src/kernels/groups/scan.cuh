// Scans rows or ragged segments as one list, so tiles are even whatever the lengths. A backward
// scan takes the list from its end.
#pragma once

#include "kernels/common/chain_scan.cuh"
#include "kernels/common/segments.cuh"
#include "kernels/groups/stretch.cuh"

namespace cudpp::kernels {

// The items of all the segments, without the padding of rows.
struct ItemList {
  u64 first;
  u64 count;

  CUDPP_DEVICE static ItemList of(const Segments& segments) {
    if (!segments.is_ragged()) return {0, segments.count.most * segments.length.get()};
    const u64 first = segments.offset(0);
    return {first, std::max(segments.offset(segments.count.get()), first) - first};
  }

  template <TileShape Shape>
  CUDPP_DEVICE Stretch<Shape> tile(const GroupsJob& job, u64 number) const {
    const u64 before = std::min(number * Shape.items(), count);
    const auto items = static_cast<u32>(std::min<u64>(count - before, Shape.items()));
    return {job.groups.segments, first + (job.backward ? count - before - items : before), items,
            job.backward};
  }
};

// Each thread takes segments in turn. The heads are zero at first.
CUDPP_DEVICE void mark_group_heads(const SegmentsParams& params) {
  const Segments& segments = params.job.groups.segments;
  const ItemList list = ItemList::of(segments);
  const u64 count = segments.count.get();
  for (u64 segment = u64{block_index()} * thread_count() + thread_index(); segment < count;
       segment += u64{block_count()} * thread_count()) {
    const u64 begin = segments.offset(segment) - list.first;
    const u64 end = segments.offset(segment + 1) - list.first;
    if (begin >= end || end > list.count) continue;
    const u64 place = params.job.backward ? list.count - end : begin;
    atomic_add(&params.heads[place / params.run], 1U << place % params.run);
  }
}

template <class Algebra>
concept MovedInPieces = (Algebra::kPieces > 1);

template <class Algebra>
class SegmentScanner {
 public:
  CUDPP_DEVICE static void run(const SegmentsParams& params) {
    const GroupsJob& job = params.job;
    const ItemList list = ItemList::of(job.groups.segments);
    const auto tile = list.tile<kShape>(job, block_index());
    if (uniform(tile.count()) == 0) {
      if (params.states.counter != nullptr) Mailbox<u64>::sit_out(params.states);
      return;
    }
    auto& stage = shared_memory<Stage>();
    T* own_run = &stage[thread_index() * kRun];
    const auto staged = [&](u32 slot) -> T& { return stage[tile.place_of(slot)]; };

    const Chain chain(shared_memory<typename Chain::Storage>(), params.states, block_index());
    auto values = tile.template load<Algebra, false>(job.operands);
    if (prefetches(kTilesAhead))
      list.tile<kShape>(job, block_index() + kTilesAhead).prefetch(job.operands);
    const Boundaries boundaries{heads_of_run(params), 0};
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kRun; ++slot) staged(slot) = values[slot];
    sync_block();

    CUDPP_UNROLL
    for (u32 i = 0; i < kRun; ++i) values[i] = own_run[i];
    const T start = Algebra::start(job.operands);
    const auto in_warp = warp_scan<Segmented<Op>>(carry_of<Op, kRun>(values, 0, boundaries, start));
    const T before = Segmented<Op>::combine(chain.before_warp(in_warp.total), in_warp.before).value;
    scan_segments<Op, kRun>(values, 0, boundaries, before, job.exclusive, start);
    CUDPP_UNROLL
    for (u32 i = 0; i < kRun; ++i) own_run[i] = values[i];
    sync_block();

    if constexpr (MovedInPieces<Algebra>) {
      tile.template store_in_pieces<typename Algebra::Piece, Algebra::kPieces>(job.operands.out,
                                                                               &stage[0]);
    } else {
      Algebra::with_writer(job.operands, [&](auto write) {
        tile.for_items([&](u32 slot, u64 index, bool exists) {
          if (exists) write(index, staged(slot), Origin{});
        });
      });
    }
  }

 private:
  using Op = typename Algebra::Op;
  using T = typename Op::Value;
  static constexpr TileShape kShape = groups_scan_shape(sizeof(T));
  static constexpr u32 kRun = kShape.items_per_thread;
  using Stage = std::array<T, kShape.items()>;
  static constexpr u32 kTilesAhead = static_cast<u32>(prefetch_bytes(9) / sizeof(Stage));
  using Chain = ChainScan<Segmented<Op>, kShape>;

  // Rows start at the same places from either end.
  CUDPP_DEVICE static u32 heads_of_run(const SegmentsParams& params) {
    const u64 run = u64{block_index()} * kShape.threads + thread_index();
    const Segments& segments = params.job.groups.segments;
    if (segments.is_ragged()) return params.heads[run];
    const u64 length = segments.length.most;
    if (segments.is_whole()) return run == 0 ? 1 : 0;
    const u64 column = run * kRun % length;
    u32 heads = 0;
    CUDPP_NO_UNROLL
    for (u64 place = column == 0 ? 0 : length - column; place < kRun; place += length)
      heads |= 1U << place;
    return heads;
  }
};

}  // namespace cudpp::kernels
