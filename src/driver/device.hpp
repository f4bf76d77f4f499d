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
  u32 block_shared_bytes;  // The most that one block can have.
};

}  // namespace cudpp::driver
