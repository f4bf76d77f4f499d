#include <cub/device/device_reduce.cuh>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {

std::vector<Job> ReduceProblem::gpu_peers() const {
  return {cub_job("CUB Sum", [*this](void* scratch, size_t& bytes) {
    return cub::DeviceReduce::Sum(scratch, bytes, in.data(), out.data(), count_of(in.size()));
  })};
}

}  // namespace bench
