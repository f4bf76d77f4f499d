// Reads and writes items whose width is known only at run time, which lets one kernel serve keys
// of 1, 2 and 4 bytes, and values of any size.
#pragma once

#include <algorithm>
#include <array>

#include "kernels/common/block.cuh"
#include "kernels/sort/params.hpp"

namespace cudpp::kernels {

struct alignas(16) Vector {
  std::array<u32, 4> words;
};

inline constexpr u32 kSectorItems = 8;  // In 32 bytes, for the usual size of item.

// The block's threads share out the indices below `count`.
template <class Visit>
CUDPP_DEVICE void for_each_index(u32 count, Visit visit) {
  CUDPP_NO_UNROLL
  for (u32 index = thread_index(); index < count; index += thread_count()) visit(index);
}

// Calls `use` with a value of the type that keys have in memory.
template <class Code, class Use>
CUDPP_DEVICE void with_key_type(const SortJob& job, Use use) {
  if constexpr (sizeof(Code) == sizeof(u32)) {
    if (job.key_bytes == 1) return use(u8{});
    if (job.key_bytes == 2) return use(u16{});
  }
  use(Code{});
}

// The same for values, if there are any.
template <class Use>
CUDPP_DEVICE void with_value_type(const SortJob& job, Use use) {
  if (job.value_bytes == 4) use(u32{});
  if (job.value_bytes == 8) use(u64{});
}

// Asks L2 for the part of a range that lies within an array of n items. For one thread to call.
CUDPP_DEVICE void prefetch_items(const void* array, u64 n, u32 item_bytes, u64 first, u32 count) {
  constexpr u64 kStep = 16;
  const auto* bytes = static_cast<const u8*>(array);
  const u64 misalignment = reinterpret_cast<std::uintptr_t>(array) % kStep;
  const u64 begin = round_up(misalignment + first * item_bytes, kStep);
  const u64 end = (misalignment + std::min(first + count, n) * item_bytes) / kStep * kStep;
  if (begin < end) prefetch_to_l2(bytes + (begin - misalignment), static_cast<u32>(end - begin));
}

// The whole grid copies an array to one that is aligned to `Unit`, from one that is too.
template <class Unit>
CUDPP_DEVICE void copy_units(void* to, const void* from, u64 begin, u64 end) {
  const u64 stride = u64{block_count()} * thread_count();
  const u64 first = begin + u64{block_index()} * thread_count() + thread_index();
  CUDPP_NO_UNROLL
  for (u64 unit = first; unit < end; unit += stride) {
    static_cast<Unit*>(to)[unit] = load_once(static_cast<const Unit*>(from) + unit);
  }
}

// The whole grid copies the spare arrays to the caller's.
CUDPP_DEVICE void copy_back(const SortJob& job) {
  const auto copy = [](void* to, const void* from, u64 bytes) {
    const auto address = reinterpret_cast<std::uintptr_t>(to);
    u64 copied = 0;
    if (address % sizeof(Vector) == 0) {
      copy_units<Vector>(to, from, 0, bytes / sizeof(Vector));
      copied = bytes - bytes % sizeof(Vector);
    } else if (address % sizeof(u32) == 0) {
      copy_units<u32>(to, from, 0, bytes / sizeof(u32));
      copied = bytes - bytes % sizeof(u32);
    }
    copy_units<u8>(to, from, copied, bytes);
  };
  const u64 n = job.n.get();
  copy(job.data.keys, job.spare.keys, n * job.key_bytes);
  copy(job.data.values, job.spare.values, n * job.value_bytes);
}

// For any size of block. Has one barrier, and needs another before its next use.
template <class T>
CUDPP_DEVICE Scanned<T> scan_block(T value) {
  return block_scan<Add<T>>(value, shared_memory<std::array<T, kWarpSize>>(), warp_count());
}

}  // namespace cudpp::kernels
