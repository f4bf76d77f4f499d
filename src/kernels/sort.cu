// The stable sort, in one launch. It splits each segment into buckets until they fit in a block,
// and sorts those on chip. See docs/internals/sort.md.
#include "kernels/sort/roots.cuh"
#include "kernels/sort/split.cuh"
#include "kernels/sort/tile.cuh"

namespace cudpp::kernels {

template <class Code, bool Tagged>
class Sorter {
 public:
  CUDPP_DEVICE static void run(const SortParams& params) {
    check_sole_memory();
    Sorter sorter(params);
    CUDPP_NO_UNROLL
    for (;;) {
      const Task& task = sorter.dispatcher_.next();
      const Task::Kind kind = uniform(task.kind);
      if (kind == Task::Kind::kNone) return sorter.dispatcher_.leave();
      if (kind == Task::Kind::kTile) {
        TileMove<Code, Tagged>(params, task).run(sorter.dispatcher_);
      } else {
        sorter.open(task);
      }
      sync_warp();  // Or the compiler guards every warp operation in the loop against divergence.
    }
  }

 private:
  CUDPP_DEVICE explicit Sorter(const SortParams& params) : params_(params), dispatcher_(params) {}

  // Finishes a root or a bucket if it can, and otherwise leaves it to the next level.
  CUDPP_DEVICE void open(const Task& task) const {
    const bool is_root = uniform(task.level) == 0;
    BucketRuns runs;
    const Work work = is_root ? Roots(params_).work_of<Tagged>(task) : bucket_of(task, runs);
    const u64 size = uniform(work.bucket.size);
    if (size > params_.layout.capacity ||
        (size != 0 && uniform(work.bucket.from.side) == Side::kOutput)) {
      return split(task, work);
    }
    Tagged&& uniform(work.has_more) ? dispatcher_.add_rest(task) : dispatcher_.add_nothing();
    size != 0 ? finish(task, work, runs, is_root) : dispatcher_.look_ahead();
  }

  // Has one barrier.
  CUDPP_DEVICE Work bucket_of(const Task& task, BucketRuns& runs) const {
    const Part& part = task.part;
    const Portion portion = task.bucket.portion;
    const u32 row = task.index - part.first_bucket - portion.number;
    const Runs from{part.items.begin, part.starts + row * part.tiles, part.tiles, part.tile_items,
                    part.to};
    runs = BucketRuns(params_, task.level, from, 0, from.tiles);
    Marks(params_.layout).clear();
    BucketRuns::Sums sums = runs.add_up();
    if (portion.count != 1) {
      const bool is_shared =
          part.to == Side::kSpare && sums.size <= u64{portion.count} * params_.layout.capacity;
      const u64 each =
          is_shared ? static_cast<u32>(sums.size + portion.count - 1) / portion.count : sums.size;
      const u64 skipped = std::min(portion.number * each, sums.size);
      sums = {sums.before + skipped, std::min(sums.size - skipped, each),
              sums.before_warp - skipped};
    }
    return {{from, part.items.begin + sums.before, part.items.padding, sums.size, 0, 0},
            sums.before_warp,
            0,
            1,
            false};
  }

  // The bucket moves to shared memory, which leaves the registers to the sample.
  CUDPP_DEVICE void split(const Task& task, const Work& work) const {
    if (thread_index() == 0) {
      Bucket& bucket = commons().being_split;
      bucket = work.bucket;
      const Part& part = task.part;
      bucket.least = task.level == 0 ? 0 : part.items.least;
      bucket.most = task.level == 0 ? params_.job.ties.most_rank() : part.items.most;
      if (task.level != 0 && (part.method == SplitBy::kValue || part.method == SplitBy::kSearch)) {
        const BucketTask* own = params_.tables[task.level % 2].buckets + task.index;
        bucket.least = own[0].floor;
        if (task.index + 1 != part.first_bucket + part.buckets) bucket.most = own[1].floor - 1;
      }
    }
    dispatcher_.look_ahead();
    sync_block();
    Split<Code>(params_, uniform(task.level), work.before_warp).run(dispatcher_);
  }

  CUDPP_DEVICE void finish(const Task& task, const Work& work, const BucketRuns& runs,
                           bool is_root) const {
    const SortJob& job = params_.job;
    const Bucket& bucket = work.bucket;
    const u32 count = uniform(static_cast<u32>(bucket.size));
    const bool has_segments = Tagged && uniform(work.segments != 1);
    const RowMap map =
        has_segments && !job.segments.is_ragged() ? RowMap::of(job.segments) : RowMap{};

    BlockRows<Code, Tagged> rows(params_.layout, count);
    const Loader<Code, Tagged> loader(params_, rows);
    if (is_root) {
      loader.load_input(bucket, 0, map);
    } else {
      loader.gather(bucket, runs, 0, bucket.from.tiles - 1, static_cast<int>(work.before_warp));
    }
    dispatcher_.look_ahead();
    if (thread_index() == 0) {
      commons().target = items_at(params_, Side::kResult, bucket.begin, bucket.padding);
      commons().target_rows = map;
      if (is_root && (job.segments.is_ragged() || job.segments.pitch == job.segments.length.most))
        prefetch_input(params_, bucket.begin, count, 0, job.segments.most_items());
    }
    if (!is_root && thread_index() == kWarpSize) prefetch_later_bucket(params_, task);
    BlockKeys keys{count, count, !is_root};
    if (has_segments) {
      keys = Roots(params_).mark(work);
      if (keys.longest > count) return finish_copies();
    }
    if (is_root) loader.encode();

    BlockSort<Code, Tagged, decltype(rows)>(params_, rows, keys).run([&](auto placed) {
      Stage<Code, Tagged>(params_).template write<Tagged>(count, [&](Visited visited) {
        Batch<Placed<Code>> items = placed(visited);
        if (!job.order.is_plain())
          in_batch([&](u32 i) { items[i].code = job.order.decode(items[i].code); });
        return items;
      });
    });
  }

  const SortParams& params_;
  Dispatcher dispatcher_;
};

#define CUDPP_SORT_KERNELS(Code)                                               \
  CUDPP_KERNEL(sort_bare_##Code, sort_shape(sizeof(Code), false), SortParams,  \
               Sorter<Code, false>::run)                                       \
  CUDPP_KERNEL(sort_tagged_##Code, sort_shape(sizeof(Code), true), SortParams, \
               Sorter<Code, true>::run)
CUDPP_SORT_KERNELS(u32)
CUDPP_SORT_KERNELS(u64)

}  // namespace cudpp::kernels
