// A stable least-significant-digit radix sort after Onesweep (Adinets and Merrill, 2022): one read
// counts every digit, and each pass then reads and writes the data once.
#include "kernels/sort/histogram.cuh"
#include "kernels/sort/pass.cuh"

namespace cudpp::kernels {

#define CUDPP_SORT_PASS_KERNELS(Key, size)                                       \
  CUDPP_KERNEL(sort_keys_##Key##_##size, kSortKeysTuning.size, SortPassParams,   \
               SortPass<Key, false, kSortKeysTuning.size>::run)                  \
  CUDPP_KERNEL(sort_pairs_##Key##_##size, kSortPairsTuning.size, SortPassParams, \
               SortPass<Key, true, kSortPairsTuning.size>::run)
#define CUDPP_SORT_KERNELS(Key)                                                                   \
  CUDPP_KERNEL(sort_histogram_##Key, kSortHistogramShape, SortHistogramParams, count_digits<Key>) \
  CUDPP_SORT_PASS_KERNELS(Key, small) CUDPP_SORT_PASS_KERNELS(Key, large)
CUDPP_SORT_KERNELS(u8)
CUDPP_SORT_KERNELS(u32)

}  // namespace cudpp::kernels
