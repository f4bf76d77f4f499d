#pragma once

#include <cstddef>

#include "core/portable.hpp"

namespace cudpp {

// How many items a call has. Launches are sized for `most`, which a count in device memory lowers.
struct ItemCount {
  u64 most;
  const std::size_t* on_device = nullptr;

  // Only where the work runs.
  CUDPP_INLINE u64 get() const {
    if (on_device == nullptr) return most;
    const u64 count = *on_device;
    return count < most ? count : most;
  }
};

}  // namespace cudpp
