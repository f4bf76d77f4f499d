// The last launch of a large sort, and the only one of a small sort: sorts each bucket on chip.
#pragma once

#include "kernels/sort/block_sort.cuh"

namespace cudpp::kernels {

template <class Code, bool Tagged>
CUDPP_DEVICE void finish_sort(const BlockSortParams& params) {
  const SortJob& job = params.job;
  const bool is_whole = params.tables == nullptr;
  const SortStrategy strategy = is_whole ? SortStrategy{0, {0, 1}, 1} : params.tables->strategy;
  const SortArrays from = job.after(strategy.digits.count());
  if (strategy.buckets == 0 && from.keys != job.data.keys) copy_back(job);

  for (u32 bucket = block_index(); bucket < strategy.buckets; bucket += block_count()) {
    const u64 first = is_whole ? 0 : params.bucket_starts[bucket];
    const u64 end = is_whole ? job.n : params.bucket_starts[bucket + 1];
    const auto count = static_cast<u32>(end - first);
    if (count == 0) continue;
    BlockSort<Code, Tagged>(job, params.layout, from, first, count).run();
    sync_block();
  }
}

}  // namespace cudpp::kernels
