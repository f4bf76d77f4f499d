#include <thrust/iterator/permutation_iterator.h>

#include <cub/device/device_scan.cuh>

#include "bench/gpu.cuh"
#include "bench/iterators.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

// A shift where the length allows it, since that is the peer's best case.
struct RowByShift {
  unsigned shift;
  __host__ __device__ unsigned operator()(unsigned index) const { return index >> shift; }
};

struct RowByDivision {
  unsigned length;
  __host__ __device__ unsigned operator()(unsigned index) const { return index / length; }
};

struct SkipPadding {
  unsigned length;
  unsigned padding;
  __host__ __device__ unsigned operator()(unsigned index) const {
    return index + index / length * padding;
  }
};

// `view` turns an array into the iterator that CUB reads or writes it through.
template <class T, class View>
Job whole_job(const ScanProblem<T>& problem, View view) {
  return cub_job("CUB ExclusiveSum", [=](void* scratch, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, view(problem.in), view(problem.out),
                                         count_of(problem.in.size()));
  });
}

template <class RowOf, class View>
Job rows_job(const ScanProblem<unsigned>& problem, RowOf row_of, View view) {
  return cub_job("CUB ExclusiveSumByKey", [=](void* scratch, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSumByKey(scratch, bytes, computed(row_of), view(problem.in),
                                              view(problem.out),
                                              count_of(problem.rows.length * problem.rows.count));
  });
}

template <class View>
Job packed_job(const ScanProblem<unsigned>& problem, View view) {
  const auto length = static_cast<unsigned>(problem.rows.length);
  if (problem.rows.count == 1) return whole_job(problem, view);
  if (!std::has_single_bit(length)) return rows_job(problem, RowByDivision{length}, view);
  return rows_job(problem, RowByShift{static_cast<unsigned>(std::countr_zero(length))}, view);
}

}  // namespace

template <class T>
std::vector<Job> ScanProblem<T>::gpu_peers() const {
  if constexpr (std::is_same_v<T, unsigned>) {
    if (rows.pitch == rows.length)
      return {backward ? packed_job(*this, Backward{}) : packed_job(*this, Forward{})};
    const SkipPadding skip{static_cast<unsigned>(rows.length),
                           static_cast<unsigned>(rows.pitch - rows.length)};
    return {rows_job(*this, RowByDivision{skip.length}, [skip](const Array<unsigned>& array) {
      return thrust::make_permutation_iterator(array.data(), computed(skip));
    })};
  } else {
    return {whole_job(*this, Forward{})};
  }
}

#define CUDPP_INSTANTIATE(T) template std::vector<Job> ScanProblem<T>::gpu_peers() const;
CUDPP_FOR_EACH_BENCH_TYPE(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

}  // namespace bench
