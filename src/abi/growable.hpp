// Reads the structs that may gain fields in later releases.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string_view>

#include "abi/call.hpp"
#include "cudpp/cudpp_plan.h"
#include "plan/call.hpp"

namespace cudpp::abi {

// A copy of a struct that starts with its own size. The fields that an older client lacks are zero,
// and those that a newer one adds must be. `first_size` is the struct's in its first release.
template <class Struct>
Struct read_growable(const Struct* given, std::string_view name,
                     std::size_t first_size = sizeof(Struct)) {
  constexpr std::size_t kLargest = 4096;
  driver::check_on_host(name, given);
  const std::size_t size = given->size;
  if (size < first_size || size > kLargest || size % alignof(Struct) != 0) {
    refuse(name, "->size = ", size, ", but must be the size of the struct (", sizeof(Struct), ")");
  }
  const auto* bytes = reinterpret_cast<const u8*>(given);
  const std::size_t known = std::min(size, sizeof(Struct));
  if (std::any_of(bytes + known, bytes + size, [](u8 byte) { return byte != 0; })) {
    refuse(name, " sets a field that this library is too old to know");
  }
  Struct copy{};
  std::memcpy(&copy, given, known);
  return copy;
}

inline plan::Extent extent_of(const CUDPPExtent* given, std::string_view name = "extent") {
  const CUDPPExtent extent = read_growable(given, name);
  return {extent.length,  extent.deviceLength, extent.rows, extent.pitch,
          extent.offsets, extent.deviceRows,   extent.inner};
}

inline plan::Loan loan_of(const CUDPPCallInfo* given) {
  if (given == nullptr) return {};
  const CUDPPCallInfo call = read_growable(given, "call");
  return {call.scratch, call.scratchBytes};
}

}  // namespace cudpp::abi
