#pragma once

#include "core/portable.hpp"

namespace cudpp {

// One side of a radix sort's double buffer.
struct SortArrays {
  void* keys;
  u32* values;  // Null to sort keys alone.
};

}  // namespace cudpp
