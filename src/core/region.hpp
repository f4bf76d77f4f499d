// The bytes that a call reads or writes of one array.
#pragma once

#include <cstdint>
#include <string_view>

#include "core/portable.hpp"

namespace cudpp {

// Rows that start `pitch` bytes apart, which is at least their length.
struct Region {
  std::string_view name;
  const void* start;
  u64 row_bytes;
  u64 rows = 1;
  u64 pitch = 0;

  u64 address() const { return reinterpret_cast<std::uintptr_t>(start); }

  bool meets(u64 first, u64 bytes) const {
    if (row_bytes == 0 || bytes == 0) return false;
    if (first < address()) return address() - first < bytes;
    const u64 offset = first - address();
    if (offset < row_bytes || rows == 1) return offset < row_bytes;
    const u64 next_row = (offset - row_bytes) / pitch + 1;  // The first that ends after `first`.
    return next_row < rows && next_row * pitch < offset + bytes;
  }

  bool meets(const Region& other) const {
    if (other.rows == 1) return meets(other.address(), other.row_bytes);
    // With equal pitches, two rows that meet can both be moved back until one is the first.
    if (rows == 1 || pitch == other.pitch) {
      return meets(other.address(), other.row_bytes) || other.meets(address(), row_bytes);
    }
    if (!meets(other.address(), other.rows * other.pitch)) return false;
    for (u64 row = 0; row < other.rows; ++row) {
      if (meets(other.address() + row * other.pitch, other.row_bytes)) return true;
    }
    return false;
  }
};

}  // namespace cudpp
