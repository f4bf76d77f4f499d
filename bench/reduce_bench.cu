#include <cub/device/device_reduce.cuh>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {

template <class T>
std::vector<Job> ReduceProblem<T>::gpu_peers() const {
  return {cub_job("CUB Sum", [*this](void* scratch, size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, in.data(), out.data(), count_of(in.size()));
  })};
}

#define CUDPP_INSTANTIATE(T) template std::vector<Job> ReduceProblem<T>::gpu_peers() const;
CUDPP_FOR_EACH_BENCH_TYPE(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

}  // namespace bench
