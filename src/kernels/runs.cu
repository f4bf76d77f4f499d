// Runs of equal keys, and the sums of their values, in one launch. See docs/internals/groups.md.
#include <utility>

#include "kernels/common/chain_scan.cuh"
#include "kernels/runs/sums.cuh"

namespace cudpp::kernels {
namespace {

// Called once the first keys have landed, so that memory has work during the look-back.
template <TileShape Shape>
CUDPP_DEVICE void prefetch_ahead(const RunsParams& params, u64 n) {
  const u64 first = u64{block_index() + params.prefetch_tiles} * Shape.items();
  if (params.prefetch_tiles == 0 || thread_index() != Shape.threads - 1 || first >= n) return;
  const auto count = static_cast<u32>(std::min<u64>(n - first, Shape.items()));
  const auto ask = [&](const void* array, u32 bytes) {
    prefetch_items(static_cast<const u8*>(array) + first * bytes, count * bytes);
  };
  ask(params.job.keys, params.job.key_bytes);
  ask(params.values.items, params.values.format.bytes);
}

// find(chain, the warp's first key, n) returns the total up to the warp's last key. One thread
// passes that of all the keys to finish(total, n).
template <TileShape Shape, class Chained, class Find, class Finish>
CUDPP_DEVICE void in_chain(const RunsParams& params, Find find, Finish finish) {
  using Chain = ChainScan<Chained, Shape>;
  const auto row = TiledRow::of<Shape>(params.job.n, block_count());
  if (uniform(block_index() >= row.tiles)) return Mailbox<u64>::sit_out(params.states);
  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, block_index());
  const u64 warp = u64{block_index()} * Shape.warps() + warp_index();
  const auto all = find(chain, warp * kWarpSize * Shape.items_per_thread, row.n);
  if (block_index() == row.tiles - 1 && thread_index() == Shape.threads - 1) finish(all, row.n);
}

// In a large tile a warp has two stretches of keys. The first waits in registers, while the second
// takes the shared memory.
template <class Word, class Count, TileShape Shape>
CUDPP_DEVICE void find_alone(const RunsParams& params) {
  constexpr u32 kOwn = kRunsLaneBytes / sizeof(Word);
  using Runs = WarpRuns<Word, Count, kOwn>;
  using Joined = typename Runs::Seen::Joined;
  const auto find = [&](const auto& chain, u64 begin, u64 n) {
    Runs first(params.job, begin, n);
    auto own = first.find();
    prefetch_ahead<Shape>(params, n);
    typename Runs::Seen before;
    if constexpr (Shape.items_per_thread == kOwn) {
      before = chain.before_warp(own);
    } else {
      const auto keys = Runs::Keys::take_out();
      Runs second(params.job, begin + Runs::Keys::kItems, n);
      const auto of_first = std::exchange(own, Joined::combine(own, second.find()));
      before = chain.before_warp(own);
      second.list_starts();
      second.write(Joined::combine(before, of_first));
      Runs::Keys::put_back(keys);
    }
    first.list_starts();
    first.write(before);
    return Joined::combine(before, own);
  };
  in_chain<Shape, Joined>(params, find, [&](auto all, u64 n) {
    params.job.finish({all.runs, all.last_start}, n);
  });
}

// The keys wait in registers, while the values take the shared memory.
template <class Word, class T>
CUDPP_DEVICE void find_and_add(const RunsParams& params) {
  constexpr TileShape kShape = run_sums_shape(sizeof(Word), sizeof(T));
  using Runs = WarpRuns<Word, u32, kShape.items_per_thread>;
  using Adder = Sums<Runs, T, kShape.items_per_thread>;
  const auto find = [&](const auto& chain, u64 begin, u64 n) {
    Runs runs(params.job, begin, n);
    const auto seen = runs.find();
    prefetch_ahead<kShape>(params, n);
    const auto keys = Runs::Keys::take_out();
    Adder sums(params.values, runs);
    runs.list_starts();
    const auto own = sums.add_up(seen);
    const auto before = chain.before_warp(own);
    sums.write(before);
    Runs::Keys::put_back(keys);
    runs.write(before.seen);
    return Adder::Chained::combine(before, own);
  };
  in_chain<kShape, typename Adder::Chained>(params, find, [&](auto all, u64 n) {
    params.job.finish({all.seen.runs, all.seen.last_start}, n);
    Adder::finish(params.values, all);
  });
}

}  // namespace

#define CUDPP_RUNS_KERNEL(Word, name, Count, size)                               \
  CUDPP_KERNEL(runs_##Word##_##name, runs_tuning(sizeof(Word)).size, RunsParams, \
               find_alone<Word, Count, runs_tuning(sizeof(Word)).size>)
#define CUDPP_RUN_SUMS_KERNEL(Word, T)                                                     \
  CUDPP_KERNEL(runs_##Word##_add_##T, run_sums_shape(sizeof(Word), sizeof(T)), RunsParams, \
               find_and_add<Word, T>)
#define CUDPP_RUNS_KERNELS(Word)             \
  CUDPP_RUNS_KERNEL(Word, small, u32, small) \
  CUDPP_RUNS_KERNEL(Word, large, u32, large) \
  CUDPP_RUNS_KERNEL(Word, huge, u64, large)  \
  CUDPP_RUN_SUMS_KERNEL(Word, u32)           \
  CUDPP_RUN_SUMS_KERNEL(Word, u64)           \
  CUDPP_RUN_SUMS_KERNEL(Word, f32)           \
  CUDPP_RUN_SUMS_KERNEL(Word, f64)
CUDPP_RUNS_KERNELS(u32)
CUDPP_RUNS_KERNELS(u64)

}  // namespace cudpp::kernels
