// The CPU as an entry of the device list.
#pragma once

#include <string>
#include <string_view>

#include "core/portable.hpp"

namespace cudpp::cpu {

std::string describe();
std::string_view architecture();
u64 memory_bytes();

// Read plus written, by a copy on all threads. No peak can be asked for, so the first call
// measures.
u64 bytes_per_second();

}  // namespace cudpp::cpu
