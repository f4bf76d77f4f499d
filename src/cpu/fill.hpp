#pragma once

#include "core/portable.hpp"

namespace cudpp::cpu {

// The item lies outside the output.
void fill(void* out, const void* item, u64 item_bytes, u64 n);

}  // namespace cudpp::cpu
