#include <cub/device/device_select.cuh>

#include "bench/gpu.cuh"
#include "bench/iterators.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

struct IsBelowLimit {
  __host__ __device__ bool operator()(unsigned item) const { return item < kCompactLimit; }
};

Job if_job(const CompactProblem<unsigned>& problem) {
  return cub_job("CUB If", [=](void* scratch, size_t& bytes) {
    return cub::DeviceSelect::If(scratch, bytes, problem.in.data(), problem.out.data(),
                                 problem.count.data(), count_of(problem.in.size()), IsBelowLimit{});
  });
}

template <class T, class View>
Job flagged_job(const CompactProblem<T>& problem, View view) {
  return cub_job("CUB Flagged", [=](void* scratch, size_t& bytes) {
    return cub::DeviceSelect::Flagged(scratch, bytes, view(problem.in), view(problem.valid),
                                      problem.out.data(), problem.count.data(),
                                      count_of(problem.in.size()));
  });
}

}  // namespace

template <class T>
std::vector<Job> CompactProblem<T>::gpu_peers() const {
  if constexpr (std::is_same_v<T, unsigned>) {
    if (valid.size() == 0) return {if_job(*this)};
    if (backward) return {flagged_job(*this, Backward{})};
  }
  return {flagged_job(*this, Forward{})};
}

#define CUDPP_INSTANTIATE(T) template std::vector<Job> CompactProblem<T>::gpu_peers() const;
CUDPP_FOR_EACH_BENCH_WIDTH(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

}  // namespace bench
