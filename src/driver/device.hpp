#pragma once

#include <string>

#include "core/portable.hpp"
#include "driver/cuda_abi.hpp"

namespace cudpp::driver {

// What plans need to know of a GPU.
struct Device {
  static Device describe(cuda::Device handle);

  cuda::Device handle;
  std::string name;
  int compute_major;
  u32 multiprocessors;
};

}  // namespace cudpp::driver
