// Memory that clients allocate through the library, on either back end.
#pragma once

#include "core/portable.hpp"

namespace cudpp::driver {

void* allocate(u64 bytes);
void release(void* pointer);
void copy(void* to, const void* from, u64 bytes);
// Only for the CUDA back end.
bool is_on_device(const void* pointer);
void synchronize();

}  // namespace cudpp::driver
