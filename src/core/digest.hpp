#pragma once

#include <string>
#include <string_view>

#include "core/portable.hpp"

namespace cudpp {

// Sixteen hexadecimal digits that tell texts apart, unless those were chosen to collide. It is the
// hash of Fowler, Noll and Vo.
inline std::string digest_of(std::string_view text) {
  u64 hash = 0xCBF2'9CE4'8422'2325U;
  for (const char byte : text) hash = (hash ^ static_cast<u8>(byte)) * 0x100'0000'01B3U;
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[hash >> shift & 15];
  return digits;
}

}  // namespace cudpp
