#pragma once

#include "driver/cuda_abi.hpp"

// What the tests call as a client with contexts of its own, in the form of driver/cuda_abi.hpp.
#define CUDPP_FOR_EACH_CLIENT_FUNCTION(X)          \
  X(cuCtxCreate, 3020, Context*, unsigned, Device) \
  X(cuCtxDestroy, 4000, Context)                   \
  X(cuDevicePrimaryCtxReset, 11000, Device)        \
  X(cuMemAllocHost, 3020, void**, std::size_t)     \
  X(cuMemGetInfo, 3020, std::size_t*, std::size_t*)
