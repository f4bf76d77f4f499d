#pragma once

#include "core/item_count.hpp"

namespace cudpp {

// The stretches of an array that a call treats one by one: rows of one length, or ragged segments.
// A whole array is one row.
struct Segments {
  ItemCount length;  // Of each row, or of the array that has the ragged segments.
  ItemCount count{1};
  u64 pitch = 0;                  // From one row to the next.
  const void* offsets = nullptr;  // Only if ragged: count + 1 of them.
  u32 offset_bytes = 0;

  CUDPP_INLINE bool is_ragged() const { return offsets != nullptr; }

  CUDPP_INLINE bool is_whole() const {
    return !is_ragged() && count.most == 1 && count.on_device == nullptr;
  }

  // Without the padding of rows.
  CUDPP_INLINE u64 most_items() const { return length.most * (is_ragged() ? 1 : count.most); }

  // Only where the work runs. A bad offset, negative ones too, stands for the array's end.
  CUDPP_INLINE u64 offset(u64 index) const {
    const u64 given = offset_bytes == sizeof(u32) ? static_cast<const u32*>(offsets)[index]
                                                  : static_cast<const u64*>(offsets)[index];
    return given < length.most ? given : length.most;
  }

  // Segments may then overlap, so that threads would race and the work could grow with the square
  // of the length. The CPU does nothing for such offsets.
  bool has_falling_offsets() const {
    for (u64 i = 0, end = is_ragged() ? count.get() : 0; i < end; ++i) {
      if (offset(i) > offset(i + 1)) return true;
    }
    return false;
  }
};

}  // namespace cudpp
