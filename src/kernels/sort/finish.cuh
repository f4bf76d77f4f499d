// The last launch of a large sort, and the only one of a small sort: sorts each bucket on chip.
#pragma once

#include "kernels/sort/block_sort.cuh"

namespace cudpp::kernels {

// There are buckets only with fewer than 2^32 keys.
struct Bounds {
  u32 begin;
  u32 end;
};

template <class Code, bool Tagged>
CUDPP_DEVICE void finish_sort(const BlockSortParams& params) {
  const SortJob& job = params.job;
  const bool is_whole = params.tables == nullptr;
  const SortStrategy strategy = is_whole ? SortStrategy{0, {0, 1}, 1} : params.tables->strategy;
  const SortArrays from = job.after(strategy.digits.count());
  if (strategy.buckets == 0 && from.keys != job.data.keys) copy_back(job);

  Stage<Code, Tagged>::prepare();
  const auto bounds_of = [&](u32 bucket) -> Bounds {
    if (bucket >= strategy.buckets) return {0, 0};
    if (is_whole) return {0, static_cast<u32>(job.n.get())};
    return {static_cast<u32>(params.bucket_starts[bucket]),
            static_cast<u32>(params.bucket_starts[bucket + 1])};
  };
  Bounds next = bounds_of(block_index());
  for (u32 bucket = block_index(); bucket < strategy.buckets; bucket += block_count()) {
    const Bounds own = next;
    next = bounds_of(bucket + block_count());
    if (own.begin == own.end) continue;
    if (thread_index() == 0)
      prefetch_items(from.keys, job.n.most, job.key_bytes, next.begin, next.end - next.begin);
    BlockSort<Code, Tagged>(job, params.layout, from, own.begin, own.end - own.begin).run();
    sync_block();
  }
}

}  // namespace cudpp::kernels
