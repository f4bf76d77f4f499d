// Memory that clients allocate through the library, on either back end.
#pragma once

#include <limits>
#include <string_view>

#include "driver/context/backend.hpp"

namespace cudpp::driver {

// The driver reports its limit on a pitch in an int.
inline constexpr u64 kMostPitch = std::numeric_limits<int>::max();

// Device memory that something else owns.
struct DeviceRange {
  void* start;
  u64 bytes;
};

void* allocate(u64 bytes, MemoryKind kind);
void release(void* pointer);
u64 allocations_in(HomeId home);

// Refuses a null range, one that would pass the end of an allocation from here, and GPU memory
// for the CPU, whose context is null.
void check_range(std::string_view name, const void* start, u64 bytes, const Context* current);

}  // namespace cudpp::driver
