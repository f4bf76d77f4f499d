// Runs of equal keys, and the sums of their values, in one launch. See docs/internals/groups.md.
#include "kernels/common/chain_scan.cuh"
#include "kernels/runs/sums.cuh"

namespace cudpp::kernels {
namespace {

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

template <TileShape Shape, class Runs, class Values>
CUDPP_DEVICE void find_runs(const RunsParams& params) {
  using Chained = typename Values::Chained;
  using Chain = ChainScan<Chained, Shape>;
  const auto row = TiledRow::of<Shape>(params.job.n, block_count());
  if (uniform(block_index() >= row.tiles)) return Mailbox<u64>::sit_out(params.states);
  const Chain chain(shared_memory<typename Chain::Storage>(), params.states, block_index());

  Runs runs(params.job, static_cast<decltype(Runs::Seen::runs)>(row.n));
  Values values(params.values, runs);
  prefetch_ahead<Shape>(params, row.n);
  finish_copies();
  sync_warp();

  const auto own = values.add_up(runs.find());
  const auto before = chain.before_warp(own);
  runs.write(Values::seen_in(before));
  values.write(before);

  if (block_index() != row.tiles - 1 || thread_index() != Shape.threads - 1) return;
  const auto all = Chained::combine(before, own);
  const auto seen = Values::seen_in(all);
  params.job.finish({seen.runs, seen.last_start}, row.n);
  values.finish(all);
}

template <class Word, class Count>
CUDPP_DEVICE void find_alone(const RunsParams& params) {
  constexpr TileShape kShape = runs_shape(sizeof(Word), 0);
  using Runs = WarpRuns<Word, Count, kShape.items_per_thread>;
  find_runs<kShape, Runs, NoSums<Runs>>(params);
}

template <class Word, class T>
CUDPP_DEVICE void find_and_add(const RunsParams& params) {
  constexpr TileShape kShape = runs_shape(sizeof(Word), sizeof(T));
  using Runs = WarpRuns<Word, u32, kShape.items_per_thread>;
  find_runs<kShape, Runs, Sums<Runs, T, kShape.items_per_thread>>(params);
}

}  // namespace

#define CUDPP_RUN_SUMS_KERNEL(Word, T)                                                 \
  CUDPP_KERNEL(runs_##Word##_add_##T, runs_shape(sizeof(Word), sizeof(T)), RunsParams, \
               find_and_add<Word, T>)
#define CUDPP_RUNS_KERNELS(Word)                                                                   \
  CUDPP_KERNEL(runs_##Word##_alone, runs_shape(sizeof(Word), 0), RunsParams,                       \
               find_alone<Word, u32>)                                                              \
  CUDPP_KERNEL(runs_##Word##_huge, runs_shape(sizeof(Word), 0), RunsParams, find_alone<Word, u64>) \
  CUDPP_RUN_SUMS_KERNEL(Word, u32)                                                                 \
  CUDPP_RUN_SUMS_KERNEL(Word, u64)                                                                 \
  CUDPP_RUN_SUMS_KERNEL(Word, f32)                                                                 \
  CUDPP_RUN_SUMS_KERNEL(Word, f64)
CUDPP_RUNS_KERNELS(u32)
CUDPP_RUNS_KERNELS(u64)

}  // namespace cudpp::kernels
