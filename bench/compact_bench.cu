#include <cub/device/device_select.cuh>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {

std::vector<Job> CompactProblem::gpu_peers() const {
  return {cub_job("CUB Flagged", [*this](void* scratch, size_t& bytes) {
    return cub::DeviceSelect::Flagged(scratch, bytes, in.data(), valid.data(), out.data(),
                                      count.data(), count_of(in.size()));
  })};
}

}  // namespace bench
