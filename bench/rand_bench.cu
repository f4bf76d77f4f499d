#include <curand.h>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

void check_curand(curandStatus_t status) {
  if (status != CURAND_STATUS_SUCCESS)
    throw std::runtime_error("cuRAND error " + std::to_string(status));
}

constexpr auto generate_into(const unsigned* /*out*/) { return curandGenerate; }
constexpr auto generate_into(const float* /*out*/) { return curandGenerateUniform; }
constexpr auto generate_into(const double* /*out*/) { return curandGenerateUniformDouble; }

}  // namespace

template <class T>
std::vector<Job> RandProblem<T>::gpu_peers() const {
  curandGenerator_t made = nullptr;
  check_curand(curandCreateGenerator(&made, CURAND_RNG_PSEUDO_PHILOX4_32_10));
  const std::shared_ptr<curandGenerator_st> generator(made, curandDestroyGenerator);
  return {{"cuRAND Philox", [*this, generator] {
             check_curand(generate_into(out.data())(generator.get(), out.data(), out.size()));
           }}};
}

template std::vector<Job> RandProblem<unsigned>::gpu_peers() const;
template std::vector<Job> RandProblem<float>::gpu_peers() const;
template std::vector<Job> RandProblem<double>::gpu_peers() const;

}  // namespace bench
