#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_scan.cuh>

#include "bench/gpu.cuh"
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

template <class T, class RowOf>
Job rows_by_key(const ScanProblem<T>& problem, RowOf row_of) {
  return cub_job("CUB ExclusiveSumByKey", [=](void* scratch, size_t& bytes) {
    const auto keys =
        thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), row_of);
    return cub::DeviceScan::ExclusiveSumByKey(scratch, bytes, keys, problem.in.data(),
                                              problem.out.data(), count_of(problem.in.size()));
  });
}

}  // namespace

template <class T>
std::vector<Job> ScanProblem<T>::gpu_peers() const {
  if constexpr (std::is_integral_v<T>) {  // Only integers are scanned in rows.
    const auto length = static_cast<unsigned>(row_length);
    if (row_length < in.size()) {
      return {std::has_single_bit(length)
                  ? rows_by_key(*this, RowByShift{static_cast<unsigned>(std::countr_zero(length))})
                  : rows_by_key(*this, RowByDivision{length})};
    }
  }
  return {cub_job("CUB ExclusiveSum", [*this](void* scratch, size_t& bytes) {
    return cub::DeviceScan::ExclusiveSum(scratch, bytes, in.data(), out.data(),
                                         count_of(in.size()));
  })};
}

template std::vector<Job> ScanProblem<unsigned>::gpu_peers() const;
template std::vector<Job> ScanProblem<float>::gpu_peers() const;

}  // namespace bench
