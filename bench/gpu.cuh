// Helpers for the files that call CUDA's libraries.
#pragma once

#include <cuda_runtime.h>

#include <stdexcept>
#include <string>

#include "bench/trial.hpp"

namespace bench {

inline void check_cuda(cudaError_t error) {
  if (error != cudaSuccess) throw std::runtime_error(cudaGetErrorString(error));
}

// A job from a CUB call that takes (scratch, bytes). Its scratch is allocated here, beforehand.
template <class Call>
Job cub_job(std::string name, Call call) {
  size_t bytes = 0;
  check_cuda(call(nullptr, bytes));
  const Array<char> scratch(bytes + 1);  // Null would ask for the size again.
  return {std::move(name), [=] {
            size_t size = bytes;
            check_cuda(call(scratch.data(), size));
          }};
}

// CUB is fastest with 32-bit counts. Larger sizes are skipped before they get here.
inline int count_of(size_t n) { return static_cast<int>(n); }

}  // namespace bench
