// The product with whole column indices, for a matrix that is small or has no structure to use. A
// tile's place follows from its number, so only the loads from x wait for earlier ones.
#pragma once

#include "kernels/spmv/row_sums.cuh"

namespace cudpp::kernels {

template <class T>
struct alignas(kWidestAccess) Run {
  std::array<T, kSpmvPlainShape.items_per_thread> items;
};

template <class T, bool SharedValue>
CUDPP_DEVICE void multiply_plain(const PlainParams& params) {
  constexpr u32 kItems = kSpmvPlainShape.items_per_thread;
  const u32 runs = params.tile_runs;
  const bool has_run = thread_index() < runs;
  const u32 thread = has_run ? thread_index() : 0;
  const u64 first = u64{block_index()} * runs * kItems;
  const auto entries = load_interleaved<kItems>(params.entries + first, runs, thread);
  const PlainRun stored_run = load_and_evict(params.runs + first / kItems + thread);
  const RowTile tile = load_constant(params.tiles + block_index());
  const auto values = load_values<kItems, T, SharedValue>(params.values, first, runs, thread);
  const RowWriter<T> writer(params.product, params.rows, tile);
  const auto loaded = writer.template load<1>();
  const PlainRun run = has_run ? stored_run : PlainRun{};

  const auto* x = global_array<const T>(params.product.x, 0);
  std::array<T, kItems> gathered;
  CUDPP_UNROLL
  for (u32 i = 0; i < kItems; ++i) {
    const u32 column = entries[i] >> params.place_bits;
    gathered[i] = (run.real >> i & 1) != 0 ? load_constant(x + column) : T{0};
  }

  T* shared = launch_memory<T>(0);
  if (has_run) {
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) {
      const u32 place =
          params.place_bits != 0 ? entries[i] % (1U << kPlaceBits) : i * runs + thread;
      shared[place] = values[i] * gathered[i];
    }
  }
  sync_block();
  const auto products = reinterpret_cast<const Run<T>*>(shared)[thread];
  sync_block();

  RunSums<T> run_sums(shared, run.first_row);
  if (has_run) {
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) run_sums.add(products.items[i], (run.ends >> i & 1) != 0);
  }
  run_sums.template join<kSpmvPlainShape>(tile);
  writer.template store<1>(shared, loaded);
}

}  // namespace cudpp::kernels
