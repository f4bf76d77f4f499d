// The argument checks that plans share. Each throws an Error that names the argument.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "core/datatype.hpp"
#include "core/error.hpp"
#include "core/user_operator.hpp"
#include "driver/context/reach.hpp"

namespace cudpp::plan {

// Far more than any memory holds, and few enough that no count of bytes or tiles overflows.
inline constexpr u64 kMostItems = std::min<u64>(u64{1} << 40, PTRDIFF_MAX);

// Returns `items`, so that a constructor can check before it allocates.
inline u64 within_memory(std::string_view name, u64 items) {
  if (items > kMostItems) {
    throw Error(Fault::kMemory, name, " = ", items, " is more than memory can hold (the limit is ",
                kMostItems, ")");
  }
  return items;
}

// The same, for an algorithm with a lower limit of its own.
inline u64 within_limit(std::string_view name, u64 items, u64 limit) {
  if (items > limit)
    throw Error(Fault::kMemory, name, " = ", items, " is past the limit of ", limit);
  return items;
}

inline void check_within_plan(std::string_view name, u64 value, u64 planned) {
  if (value > planned) refuse(name, " = ", value, " exceeds the plan's ", planned);
}

inline void check_indices_fit(Datatype indices, u64 length) {
  const u64 most_index = indices.all_bits() ^ indices.sign_bit();
  if (length != 0 && length - 1 > most_index) {
    refuse("length = ", length, ", but the plan's indexType holds no index above ", most_index);
  }
}

// For results that may be `count` itself, or that keep the greatest unsigned index to mean none.
inline void check_count_fits(Datatype indices, std::string_view name, u64 count,
                             std::string_view field = "indexType") {
  const u64 most = indices.all_bits() ^ indices.sign_bit();
  if (count > most) refuse(name, " = ", count, ", but the plan's ", field, " holds at most ", most);
}

inline void check_records(u64 count, u64 record_bytes) {
  constexpr u64 kLargestRecord = u64{1} << 30;
  if (record_bytes == 0 || record_bytes > kLargestRecord) {
    refuse("recordBytes = ", record_bytes, " is not from 1 to ", kLargestRecord);
  }
  if (count > kMostItems / record_bytes) {
    throw Error(Fault::kMemory, count, " records of ", record_bytes,
                " bytes are more than memory can hold (the limit is ", kMostItems, " bytes)");
  }
}

// Read as unsigned, a negative index is at least the sign bit, and so out of range.
inline u64 records_in_reach(Datatype indices, u64 records) {
  return indices.sign_bit() != 0 ? std::min(records, indices.sign_bit()) : records;
}

// A pitch counts items, and 0 stands for packed rows.
inline void check_rows(std::string_view pitch_name, u64 pitch, std::string_view length_name,
                       u64 length, u64 rows) {
  if (pitch != 0 && pitch < length) {
    refuse(pitch_name, " = ", pitch, " is less than ", length_name, " = ", length,
           " (it counts items)");
  }
  const u64 stride = std::max({pitch, length, u64{1}});
  if (rows > kMostItems / stride) {
    throw Error(Fault::kMemory, rows, " rows of ", stride,
                " items are more than memory can hold (the limit is ", kMostItems, " items)");
  }
}

// The size of an array's items, and what its address must be a multiple of.
struct ItemSize {
  ItemSize(u64 power_of_two) : bytes(power_of_two), alignment(power_of_two) {}
  ItemSize(u64 any_bytes, u64 power_of_two) : bytes(any_bytes), alignment(power_of_two) {}

  u64 bytes;
  u64 alignment;
};

inline void check_aligned(std::string_view name, const void* array, ItemSize size) {
  if ((reinterpret_cast<std::uintptr_t>(array) & (size.alignment - 1)) == 0) return;
  if (size.alignment == size.bytes)
    refuse(name, " is not aligned to its ", size.bytes, "-byte items");
  refuse(name, " is not aligned to ", size.alignment, " bytes, as ", size.bytes,
         "-byte items must be");
}

// The bytes of one item in host memory.
inline UserItem host_user_item(std::string_view name, const void* item, u32 bytes) {
  driver::check_on_host(name, item);
  UserItem copy{};
  std::memcpy(copy.data(), item, bytes);
  return copy;
}

// The bits of one item in host memory.
inline u64 host_item(std::string_view name, const void* item, Datatype type) {
  return host_user_item(name, item, type.bytes).front();
}

}  // namespace cudpp::plan
