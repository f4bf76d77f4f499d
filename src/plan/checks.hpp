// The argument checks that plans share. Each throws an Error that names the argument.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/error.hpp"
#include "core/portable.hpp"

namespace cudpp::plan {

// Far more than any memory holds, and few enough that no count of bytes or tiles overflows.
inline constexpr u64 kMostItems = u64{1} << 41;

// Returns `items`, so that a constructor can check before it allocates.
inline u64 within_memory(std::string_view name, u64 items) {
  if (items > kMostItems) {
    throw Error(Fault::kSystem, name, " = ", items, " is more than memory can hold (the limit is ",
                kMostItems, ")");
  }
  return items;
}

inline void check_within_plan(std::string_view name, u64 value, u64 planned) {
  if (value > planned) refuse(name, " = ", value, " exceeds the plan's ", planned);
}

// A misaligned access would destroy the caller's whole CUDA context.
inline void check_array(std::string_view name, const void* array, u64 item_bytes) {
  if (array == nullptr) refuse(name, " is null");
  if (reinterpret_cast<std::uintptr_t>(array) % item_bytes != 0) {
    refuse(name, " is not aligned to its ", item_bytes, "-byte items");
  }
}

}  // namespace cudpp::plan
