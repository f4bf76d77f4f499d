#pragma once

#include "emulator/functions.hpp"

struct CUarray_st {
  cudpp::cuda::ArrayShape shape{};
  cudpp::cuda::Address texels = 0;  // Packed.
};

struct CUmipmappedArray_st {
  std::vector<CUarray_st> levels;
};
