#pragma once

#include "driver/cuda_abi.hpp"

// What the tests call as a client with contexts of its own, in the form of driver/cuda_abi.hpp.
#define CUDPP_FOR_EACH_CLIENT_FUNCTION(X)   \
  X(cuDevicePrimaryCtxReset, 11000, Device) \
  X(cuMemGetInfo, 3020, std::size_t*, std::size_t*)
