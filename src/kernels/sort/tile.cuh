// Moves one tile of a part: reads its items, orders them by bucket, and writes them back as one
// piece, with a column of the part's table that says where each bucket starts.
#pragma once

#include "kernels/sort/dispatcher.cuh"
#include "kernels/sort/key_range.cuh"
#include "kernels/sort/load.cuh"
#include "kernels/sort/prefetch.cuh"
#include "kernels/sort/ranking.cuh"

namespace cudpp::kernels {

template <class Code, bool Tagged>
class TileMove {
 public:
  CUDPP_DEVICE TileMove(const SortParams& params, const Task& task)
      : params_(params),
        task_(task),
        part_(task.part),
        stage_(params),
        rows_(params.layout, uniform(static_cast<u32>(
                                 std::min<u64>(part_.items.size - skipped(), part_.tile_items)))) {}

  CUDPP_DEVICE void run(const Dispatcher& dispatcher) {
    const Loader<Code, Tagged> loader(params_, rows_);
    const bool is_input = uniform(part_.items.from.side) == Side::kInput;
    const bool searches = uniform(part_.method) == SplitBy::kSearch;
    const Code floor = searches ? own_floor() : 0;
    is_input ? loader.load_input(part_.items, skipped(), {}) : gather(loader);
    dispatcher.look_ahead();
    if (thread_index() == 0) aim(is_input);
    if (searches) post_floor(floor);
    if (is_input) loader.encode();
    if (uniform(part_.buckets) == 0)
      rows_.change_each([&](Code code) { return params_.job.order.decode(code); });

    CUDPP_NO_UNROLL
    for (RankBy method = RankBy::kAtomics;; method = RankBy::kBallots) {
      rows_.forget_indices();
      const DigitShare share = stage_by_bucket(method);
      record(share);
      if (write(share) || method == RankBy::kBallots) return;
      stage_.restore(rows_);
    }
  }

 private:
  using Keys = BlockRows<Code, Tagged>;
  using Numbers = typename Keys::Numbers;

  CUDPP_DEVICE u32 index() const { return task_.index - part_.first_tile; }
  CUDPP_DEVICE u64 skipped() const { return u64{index()} * part_.tile_items; }
  CUDPP_DEVICE const LevelTables& tables() const { return params_.tables[task_.level % 2]; }

  CUDPP_DEVICE void gather(const Loader<Code, Tagged>& loader) const {
    const TileTask& tile = task_.tile;
    const BucketRuns runs(params_, task_.level - 1, part_.items.from, tile.first_run,
                          tile.last_run + 1);
    Marks(params_.layout).clear();
    loader.gather(part_.items, runs, tile.first_run, tile.last_run,
                  static_cast<int>(runs.add_up_few() - tile.skipped));
  }

  CUDPP_DEVICE void aim(bool is_input) const {
    const Bucket& items = part_.items;
    const u64 first = items.begin + skipped();
    commons().target =
        items_at(params_, part_.buckets == 0 ? Side::kResult : part_.to, first, items.padding);
    if (is_input)
      prefetch_input(params_, first, rows_.count(), items.padding, items.begin + items.size);
  }

  // Of the bucket that is the thread's index.
  CUDPP_DEVICE Code own_floor() const {
    if (thread_index() >= part_.buckets) return ~Code{0};
    const auto* buckets = global_array<const BucketTask>(tables().buckets + part_.first_bucket);
    return static_cast<Code>(buckets[thread_index()].floor);
  }

  // A gap after every 32 floors spreads each step of a search over the banks.
  CUDPP_DEVICE static constexpr u32 with_gaps(u32 bucket) { return bucket + bucket / kWarpSize; }

  CUDPP_DEVICE void post_floor(Code floor) const {
    if (thread_index() < kMostBuckets) lookup<Code>()[with_gaps(thread_index())] = floor;
    sync_block();
  }

  // Places are counted in bytes, which spares a product in each step.
  CUDPP_DEVICE static Batch<u32> search(const Batch<Code>& ranks, u32 buckets) {
    Batch<u32> places{};
    const auto try_step = [&](u32 step) {
      const u32 bytes = with_gaps(step) * sizeof(Code);
      in_batch([&](u32 i) {
        if (ranks[i] >= *sole_memory<Code>(places[i] + bytes)) places[i] += bytes;
      });
    };
    static_assert(offsetof(Commons, lookup) == 0 && kMostBuckets == 256);
    if (buckets > 64) {
      try_step(128);
      try_step(64);
    }
    CUDPP_UNROLL
    for (u32 step = 32; step != 0; step /= 2) try_step(step);
    return batch_of([&](u32 i) {
      constexpr u32 kPeriod = with_gaps(kWarpSize) * sizeof(Code);
      return std::min(places[i] / u32{sizeof(Code)} - multiply_high(places[i], ~0U / kPeriod + 1),
                      buckets - 1);
    });
  }

  CUDPP_DEVICE Numbers find_buckets() const {
    Numbers buckets;
    const auto find = [&](auto buckets_of) {
      rows_.for_each_batch([&](u32 first) {
        buckets.set(
            first, buckets_of(Tagged ? ranks_of(params_, rows_.batch(first)) : rows_.batch(first)));
      });
    };
    const u32 count = uniform(part_.buckets);
    if (uniform(part_.method) == SplitBy::kSearch) {
      find([&](const Batch<Code>& ranks) { return search(ranks, count); });
      return buckets;
    }
    const auto low = static_cast<Code>(part_.low);
    const auto high = static_cast<Code>(part_.high);
    const bool by_value = uniform(part_.method) == SplitBy::kValue;
    const Ruler<Code> ruler(low, std::max<Code>(high - low, 1));
    find([&](const Batch<Code>& ranks) {
      const auto inside = batch_of([&](u32 i) { return std::min(std::max(ranks[i], low), high); });
      if (by_value) return batch_of([&](u32 i) { return static_cast<u32>(inside[i] - low); });
      return batch_of([&](u32 i) { return ruler.interval(ruler.fraction(inside[i]), count); });
    });
    return buckets;
  }

  CUDPP_DEVICE DigitShare stage_by_bucket(RankBy method) const {
    Numbers places;
    DigitShare share{thread_index(), 0, thread_index() == 0 ? rows_.count() : 0, true};
    if (uniform(part_.method) == SplitBy::kNothing) {
      rows_.number(places, [&](u32 row) { return rows_.index(row); });
      sync_block();  // Until all have loaded, the stage has the tags of the runs.
    } else {
      places = find_buckets();
      share = Ranking<Keys>(params_.layout, rows_, uniform(part_.buckets)).rank(places, method);
    }
    rows_.for_each_key([&](u32 row) { stage_.put(places[row], rows_[row], rows_.index(row)); });
    if (Tagged && thread_index() == 0) stage_.origins()[-1] = 0;
    return share;
  }

  CUDPP_DEVICE void record(const DigitShare& share) const {
    if (share.digit >= part_.buckets) return;
    u16* column = global_array<u16>(tables().starts + (part_.starts + index()));
    if (thread_index() == 0) column[0] = 0;
    if (share.is_last) column[u64{share.digit + 1} * part_.tiles] = static_cast<u16>(share.end);
  }

  // False if the tile was not ranked stably. Origins may fall only where a bucket starts.
  CUDPP_DEVICE bool write(const DigitShare& share) const {
    const auto falls_at = [&](int place) {
      return stage_.origins()[place - 1] > stage_.origins()[place];
    };
    u32 falls = 0;
    stage_.template write<false>(rows_.count(), [&](Visited visited) {
      return batch_of([&](u32 i) {
        const bool falls_here = Tagged && falls_at(visited[i]);
        falls += falls_here && visited.has(i) ? 1U : 0U;
        return stage_.in_place(visited[i]);
      });
    });
    if constexpr (!Tagged) return true;
    if (share.begin != share.end && falls_at(static_cast<int>(share.begin))) --falls;
    return scan_warps(warp_sum(falls)).total == 0;
  }

  const SortParams& params_;
  const Task& task_;
  const Part& part_;
  Stage<Code, Tagged> stage_;
  Keys rows_;
};

}  // namespace cudpp::kernels
