// Moves items as bits. Going through bytes is what lets the caller's array be of floats.
#pragma once

#include <cstddef>
#include <cstring>

#include "core/portable.hpp"

namespace cudpp {

// nvcc would copy the bytes one by one.
template <class Bits>
CUDPP_INLINE Bits load_raw(const void* array, u64 index) {
#ifdef __CUDA_ARCH__
  return static_cast<const Bits*>(array)[index];
#else
  Bits item;
  std::memcpy(&item, static_cast<const std::byte*>(array) + index * sizeof item, sizeof item);
  return item;
#endif
}

template <class Bits>
CUDPP_INLINE void store_raw(void* array, u64 index, Bits item) {
#ifdef __CUDA_ARCH__
  static_cast<Bits*>(array)[index] = item;
#else
  std::memcpy(static_cast<std::byte*>(array) + index * sizeof item, &item, sizeof item);
#endif
}

// Calls visit(the unsigned integer of that many bytes), among those no wider than Widest.
template <class Widest = u64, class Visit>
CUDPP_INLINE auto with_width(u32 bytes, Visit visit) {
  if constexpr (sizeof(Widest) == sizeof(u64)) {
    if (bytes == sizeof(u64)) return visit(u64{});
  }
  if (bytes == sizeof(u32)) return visit(u32{});
  return bytes == sizeof(u16) ? visit(u16{}) : visit(u8{});
}

// The same for an index, which has 4 or 8 bytes.
template <class Visit>
CUDPP_INLINE void with_index_type(u32 bytes, Visit visit) {
  bytes == sizeof(u32) ? visit(u32{}) : visit(u64{});
}

// For items whose size is known only at run time.
template <class Widest = u64>
CUDPP_INLINE Widest load_sized(const void* array, u32 item_bytes, u64 index) {
  return with_width<Widest>(
      item_bytes, [&](auto bits) -> Widest { return load_raw<decltype(bits)>(array, index); });
}

CUDPP_INLINE void store_sized(void* array, u32 item_bytes, u64 index, u64 item) {
  with_width(item_bytes,
             [&](auto bits) { store_raw(array, index, static_cast<decltype(bits)>(item)); });
}

// An output of integers of 4 or 8 bytes, which may be left out.
struct Integers {
  void* items;
  u32 bytes;

  CUDPP_INLINE void put(u64 place, u64 value) const {
    if (items == nullptr) return;
    bytes == sizeof(u32) ? store_raw(items, place, static_cast<u32>(value))
                         : store_raw(items, place, value);
  }
};

}  // namespace cudpp
