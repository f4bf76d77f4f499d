// An operator that the client defines. Its items are opaque bytes.
#pragma once

#include <array>
#include <string>

#include "core/portable.hpp"

namespace cudpp {

// An item, and zeros after it.
using UserItem = std::array<u64, 4>;
using UserCombine = void (*)(void* out, const void* left, const void* right);

// Kernels move an item in pieces of this size, to which its arrays are therefore aligned.
CUDPP_INLINE constexpr u32 user_piece_bytes(u32 item_bytes) {
  return (item_bytes | 16) & ~((item_bytes | 16) - 1);
}

// And they hold it in whole words.
CUDPP_INLINE constexpr u32 user_value_bytes(u32 item_bytes) {
  return item_bytes <= sizeof(u32) ? 4U : static_cast<u32>(round_up(item_bytes, sizeof(u64)));
}

struct UserOperator {
  u32 bytes;
  UserItem identity;
  std::string source;  // Empty if there is none.
  UserCombine on_cpu;
};

}  // namespace cudpp
