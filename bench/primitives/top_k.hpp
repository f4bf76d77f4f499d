// The problems of the largest k keys of each row and of the median, and their peers on a GPU.
#pragma once

#include "bench/harness/trial.hpp"

namespace bench {

// Floats, or the bits of bfloat16s. Peers may give the keys in any order, and any index of a tie.
template <class Key>
struct TopKProblem {
  Array<Key> keys;
  Array<Key> best;
  Array<int> indices;
  size_t rows;

  size_t length() const { return keys.size() / rows; }
  size_t k() const { return best.size() / rows; }
  std::vector<Job> cpu_peers() const;
};

struct MedianProblem {
  Array<float> keys;
  Array<float> median;
  bool is_shuffled;  // And has few ties. libstdc++'s parallel selection can be quadratic otherwise.

  size_t place() const { return (keys.size() - 1) / 2; }
  std::vector<Job> cpu_peers() const;
};

}  // namespace bench

#ifdef __CUDACC__
#include <cuda_bf16.h>

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_segmented_radix_sort.cuh>

#include "bench/harness/cccl.cuh"

#if CUB_VERSION >= 300500
#include <cub/device/device_batched_topk.cuh>
#include <cub/device/device_topk.cuh>
#include <cuda/iterator>
#endif

namespace bench {
namespace {

template <class T>
struct RowStart {
  T first;
  int pitch;

  __host__ __device__ T operator()(unsigned row) const { return first + row * pitch; }
};

// Sorting is all that CUB has for long rows. It is spared the indices, and taking the first k.
Job sort_all_job(const Array<float>& keys, size_t rows, const Array<float>& out, size_t first) {
  const Array<float> sorted(keys.size());
  const int n = count_of(keys.size());
  const auto begins = computed(RowStart<int>{0, n / count_of(rows)});
  Job job =
      cub_job(rows == 1 ? "SortKeys" : "SegmentedRadixSort", [=](void* scratch, size_t& bytes) {
        return rows == 1 ? cub::DeviceRadixSort::SortKeysDescending(scratch, bytes, keys.data(),
                                                                    sorted.data(), n)
                         : cub::DeviceSegmentedRadixSort::SortKeysDescending(
                               scratch, bytes, keys.data(), sorted.data(), n, count_of(rows),
                               begins, begins + 1);
      });
  job.collect = [=] {
    check_cuda(cudaMemcpy2D(out.data(), out.bytes() / rows, sorted.data() + first,
                            sorted.bytes() / rows, out.bytes() / rows, rows,
                            cudaMemcpyDeviceToDevice));
  };
  return job;
}

#if CUB_VERSION >= 300500
namespace execution = ::cuda::execution;

// The only way that CUB offers.
const ::cuda::std::execution::env kInAnyOrder{
    execution::require(execution::determinism::not_guaranteed, execution::tie_break::unspecified,
                       execution::output_ordering::unsorted)};

template <class Key, class Stored>
Job top_k_job(const TopKProblem<Stored>& in) {
  return cub_job("TopK", [=](void* scratch, size_t& bytes) {
    cudaError_t error = cudaSuccess;
    for (size_t row = 0; row < in.rows && error == cudaSuccess; ++row) {
      error = cub::DeviceTopK::MaxPairs(
          scratch, bytes, reinterpret_cast<const Key*>(in.keys.data()) + row * in.length(),
          reinterpret_cast<Key*>(in.best.data()) + row * in.k(), ::cuda::counting_iterator<int>(0),
          in.indices.data() + row * in.k(), count_of(in.length()), count_of(in.k()), kInAnyOrder);
    }
    return error;
  });
}

// It takes only rows that fit in a block, and is fastest if it knows their size when it is
// compiled.
template <class Key, int Length, int K, class Stored>
void add_batched_top_k(const TopKProblem<Stored>& in, std::vector<Job>& jobs) {
  if (in.length() != Length || in.k() != K) return;
  jobs.push_back(cub_job("BatchedTopK", [=](void* scratch, size_t& bytes) {
    return cub::DeviceBatchedTopK::MaxPairs(
        scratch, bytes,
        computed(RowStart<const Key*>{reinterpret_cast<const Key*>(in.keys.data()), Length}),
        computed(RowStart<Key*>{reinterpret_cast<Key*>(in.best.data()), K}),
        ::cuda::constant_iterator(::cuda::counting_iterator<int>(0)),
        computed(RowStart<int*>{in.indices.data(), K}), ::cuda::args::constant<Length>{},
        ::cuda::args::constant<K>{}, count_of(in.rows), kInAnyOrder);
  }));
}
#endif

template <class Stored>
std::vector<Job> top_k_peers(const TopKProblem<Stored>& in) {
  constexpr bool kIsFloat = std::is_same_v<Stored, float>;
  std::vector<Job> jobs;
  if constexpr (kIsFloat) jobs.push_back(sort_all_job(in.keys, in.rows, in.best, 0));
#if CUB_VERSION >= 300500
  using Key = std::conditional_t<kIsFloat, float, __nv_bfloat16>;
  constexpr size_t kMostRowsOneByOne = 1024;
  if (in.rows <= kMostRowsOneByOne) jobs.push_back(top_k_job<Key>(in));
  add_batched_top_k<Key, 1024, 50>(in, jobs);
  add_batched_top_k<Key, 64, 8>(in, jobs);
#endif
  return jobs;
}

const GpuPeers<TopKProblem<float>, TopKProblem<std::uint16_t>> kTopKPeers([](const auto& in) {
  return top_k_peers(in);
});

const GpuPeers<MedianProblem> kMedianPeers([](const MedianProblem& in) {
  return std::vector{sort_all_job(in.keys, 1, in.median, in.keys.size() - 1 - in.place())};
});

}  // namespace
}  // namespace bench
#endif
