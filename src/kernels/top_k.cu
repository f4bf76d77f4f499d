// Top-k and the k-th key. Each pass keeps only the entries in a bracket around the wanted place,
// until so few are left that a block can sort them. See docs/internals/top-k.md.
#include "kernels/top_k/bracket.cuh"
#include "kernels/top_k/order.cuh"
#include "kernels/top_k/sift.cuh"
#include "kernels/top_k/tasks.cuh"
#include "kernels/top_k/warp_row.cuh"

namespace cudpp::kernels {
namespace {

template <class Entry>
class Selection {
 public:
  CUDPP_DEVICE static void run(const TopKParams& params) {
    const TopKTasks tasks(params);
    const u64 count = uniform(tasks.count());
    CUDPP_NO_UNROLL
    for (u64 number = block_index(); number < count; number += block_count()) {
      // In shared memory, which leaves the registers to the entries.
      auto& task = shared_memory<TopKTask>();
      if (thread_index() == 0) task = tasks.open(number);
      sync_block();
      Selection selection(params, task);
      if (selection.narrow()) selection.finish();
      sync_block();
    }
  }

 private:
  CUDPP_DEVICE Selection(const TopKParams& params, const TopKTask& task)
      : params_(params), job_(params.job), task_(task) {}

  // False if it is left to another block, or to the next level, to finish the segment.
  CUDPP_DEVICE bool narrow() {
    if (!uniform(start())) return false;
    u32 sharers = uniform(sharers_of(source_.count));
    if (uniform(task_.part) >= sharers) return false;
    const u64 end = uniform(job_.places_in(task_.segment.length).end);
    if (end == 0) return uniform(task_.part) == 0;

    bool may_guess = true;
    CUDPP_NO_UNROLL
    for (;; sharers = 1) {
      const bool is_shared = sharers > 1;
      const Aim aim{end - 1 - source_.before, job_.sorts_in_passing()};
      const Pool<Entry> pool = is_shared
                                   ? pool_of(params_.level, sharers)
                                   : Pool<Entry>{nullptr, free_list(), params_.capacity, 0, 1};
      const Sieve<Entry> sieve(params_, source_, free_list(), pool);
      sieve.prepare();
      const Bracket<Entry> bracket =
          Bracketing<Entry>(job_, source_, aim, free_list())
              .choose(may_guess,
                      params_.caution * (is_shared ? kTopKMarginShared : kTopKMarginAlone));
      if (!sieve.run(bracket, task_.segment.number)) return false;

      const auto [before, kept] = sieve.sifted();
      const bool has_missed = aim.place - before >= kept || kept > pool.capacity;
      may_guess = is_shared && !has_missed;
      if (has_missed) continue;
      source_ = {pool.list, kept, source_.before + before, true};
      if (is_shared && uniform(passes_on())) return false;
      if (is_shared) continue;
      turn_ ^= 1;
      if (aim.is_met_by(kept)) return true;
    }
  }

  // Takes up the segment where the last level left it, unless that one finished it.
  CUDPP_DEVICE bool start() {
    const TopKJob::Segment& segment = task_.segment;
    source_ = {static_cast<const u8*>(job_.keys) + uniform(segment.begin) * job_.key_bytes,
               uniform(segment.length), 0, false};
    if (params_.level == 0) return task_.parts != 0;
    if (uniform(task_.parts) <= 1) return false;
    const Sifted left = shortlist(params_.level);
    source_ = {pool_of(params_.level - 1, 1).list, uniform(left.kept), uniform(left.before), true};
    return left.kept != 0;
  }

  CUDPP_DEVICE u32 sharers_of(u64 count) const {
    const u32 tile_bits = highest_bit(Hand<Entry>::tile() | 1);
    if (count <= u64{kTopKTilesAlone} << tile_bits) return 1;
    return static_cast<u32>(std::min<u64>(count >> (tile_bits + 1), task_.parts));
  }

  CUDPP_DEVICE bool passes_on() const {
    if (params_.level + 1 == params_.levels || sharers_of(source_.count) == 1) return false;
    if (thread_index() == 0) shortlist(params_.level + 1) = {source_.before, source_.count};
    return true;
  }

  // The levels take turns between two lists. The second can be much the shorter.
  CUDPP_DEVICE Pool<Entry> pool_of(u32 level, u32 sharers) const {
    const u64 shorter = uniform(task_.list_entries) / 4;
    Entry* lists = static_cast<Entry*>(params_.lists) + task_.lists;
    const bool is_first = level % 2 == 0;
    return {params_.tallies + uniform(task_.tally), is_first ? lists + shorter : lists,
            is_first ? 3 * shorter : shorter, uniform(task_.part), sharers};
  }

  CUDPP_DEVICE Sifted& shortlist(u32 level) const {
    return params_.shortlists[task_.tally * kMostTopKLevels + level];
  }

  CUDPP_DEVICE Entry* list_on_chip(u32 which) const {
    return launch_memory<Entry>(which * params_.capacity * u32{sizeof(Entry)});
  }

  CUDPP_DEVICE Entry* free_list() const { return list_on_chip(turn_); }

  CUDPP_DEVICE void finish() const {
    if (task_.parts > 1 && thread_index() > params_.level && thread_index() < params_.levels)
      shortlist(thread_index()) = {};
    const TopKJob::Segment segment = task_.segment;
    const auto [first, end] = job_.places_in(segment.length);
    const Entry* sorted = put_in_order(list_on_chip(turn_ ^ 1), free_list(),
                                       uniform(end != 0 ? static_cast<u32>(source_.count) : 0));
    const Winners& winners = job_.winners;
    if (winners.low != nullptr) {
      for (u64 place = source_.before + thread_index(); place < winners.per_segment;
           place += thread_count()) {
        put_winner(winners, segment.number, place,
                   place < end ? sorted[place - source_.before] : ~Entry{0});
      }
      return;
    }
    CUDPP_NO_UNROLL
    for (u64 output = thread_index(); output < job_.outputs_per_segment();
         output += thread_count()) {
      const u64 place = first + output;
      job_.write(segment, output,
                 index_in(place < end ? sorted[place - source_.before] : ~Entry{0}));
    }
  }

  const TopKParams& params_;
  const TopKJob& job_;
  const TopKTask& task_;
  Source<Entry> source_{};
  u32 turn_ = 0;  // Which list on chip is free.
};

// A block takes as many whole rows as fit in a tile. None is empty.
template <class Entry>
CUDPP_DEVICE void select_in_short_rows(const TopKJob& job) {
  constexpr TileShape kShape = kTopKShortRowsShape;
  auto& entries = shared_memory<std::array<Entry, kShape.items()>>();
  const auto length = static_cast<u32>(job.segments.length.most);
  const u32 rows = kShape.items() / length;
  const u64 first_row = u64{block_index()} * rows;
  const u32 count =
      static_cast<u32>(std::min<u64>(job.segments.count.most - first_row, rows)) * length;

  CUDPP_UNROLL
  for (u32 slot = 0; slot < kShape.items_per_thread; ++slot) {
    const u32 i = std::min(slot * kShape.threads + thread_index(), count - 1);
    const u64 index = (first_row + i / length) * job.segments.pitch + i % length;
    entries[slot * kShape.threads + thread_index()] =
        entry_of<Entry>(job, load_sized<PartOf<Entry>>(job.keys, job.key_bytes, index), i % length);
  }
  sync_block();

  const TopKJob::Places places = job.places_in(length);
  for_each_index(count, [&](u32 i) {
    const u32 column = i % length;
    const u64 row = first_row + i / length;
    const TopKJob::Segment segment{row, row * job.segments.pitch, length};
    const u32 place = count_lesser(&entries[i - column], length, entries[i]);
    if (place >= places.first && place < places.end)
      job.write(segment, place - places.first, column);
    CUDPP_NO_UNROLL
    for (u64 output = places.end - places.first + column; output < job.outputs_per_segment();
         output += length)
      job.write(segment, output, length);
  });
}

CUDPP_DEVICE void write_winners(const TopKJob& job) {
  const u64 outputs = job.segments.count.get() * job.k;
  for (u64 i = u64{block_index()} * thread_count() + thread_index(); i < outputs;
       i += u64{block_count()} * thread_count())
    job.write(job.segment(i / job.k), i % job.k, job.winners.index(i / job.k, i % job.k));
}

}  // namespace

CUDPP_KERNEL(top_k_narrow, top_k_shape(false), TopKParams, Selection<u64>::run)
CUDPP_KERNEL(top_k_wide, top_k_shape(true), TopKParams, Selection<u128>::run)
CUDPP_KERNEL(top_k_short_narrow, kTopKShortRowsShape, TopKJob, select_in_short_rows<u64>)
CUDPP_KERNEL(top_k_short_wide, kTopKShortRowsShape, TopKJob, select_in_short_rows<u128>)
CUDPP_KERNEL(top_k_warp_rows_small, kTopKWarpRows.small, TopKJob,
             select_in_warp_rows<kTopKWarpRows.small>)
CUDPP_KERNEL(top_k_warp_rows_large, kTopKWarpRows.large, TopKJob,
             select_in_warp_rows<kTopKWarpRows.large>)
CUDPP_KERNEL(top_k_winners, kTopKWinnersShape, TopKJob, write_winners)

}  // namespace cudpp::kernels
