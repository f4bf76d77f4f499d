// The copies that clients ask for, on either back end.
#pragma once

#include <optional>

#include "core/portable.hpp"
#include "driver/cuda_abi.hpp"

namespace cudpp::driver {

struct RowCopy {
  void* to;
  u64 to_pitch;
  const void* from;
  u64 from_pitch;
  u64 row_bytes;
  u64 rows;
};

// With a stream they only queue the copy. With none, the host has its ranges back on return.
void copy(void* to, const void* from, u64 bytes, std::optional<cuda::Stream> stream);
void copy_rows(const RowCopy& copy, std::optional<cuda::Stream> stream);

// The distance between rows of that size in a pitched allocation.
u64 pitch_for(u64 row_bytes, u64 rows);

}  // namespace cudpp::driver
