#include <curand.h>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

void check_curand(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS)
    throw std::runtime_error("cuRAND error " + std::to_string(status));
}

}  // namespace

std::vector<Job> RandProblem::gpu_peers() const {
  curandGenerator_t made = nullptr;
  check_curand(curandCreateGenerator(&made, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  const std::shared_ptr<curandGenerator_st> generator(made, curandDestroyGenerator);
  return {{"cuRAND Philox", [*this, generator] {
             check_curand(curandGenerate(generator.get(), out.data(), out.size()));
           }}};
}

}  // namespace bench
