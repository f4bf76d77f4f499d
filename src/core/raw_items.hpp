// Moves items as bits. Going through bytes is what lets the caller's array be of floats.
#pragma once

#include <cstddef>
#include <cstring>

#include "core/portable.hpp"

namespace cudpp {

template <class Bits>
Bits load_raw(const void* array, u64 index) {
  Bits item;
  std::memcpy(&item, static_cast<const std::byte*>(array) + index * sizeof item, sizeof item);
  return item;
}

template <class Bits>
void store_raw(void* array, u64 index, Bits item) {
  std::memcpy(static_cast<std::byte*>(array) + index * sizeof item, &item, sizeof item);
}

}  // namespace cudpp
