// Memory that clients allocate through the library, on either back end.
#pragma once

#include "core/portable.hpp"

namespace cudpp::driver {

void* allocate(u64 bytes);
void release(void* pointer);
void copy(void* to, const void* from, u64 bytes);
// False for ordinary host memory, which a kernel cannot read. Only on the CUDA back end.
bool is_known_to_driver(const void* pointer);
void synchronize();

}  // namespace cudpp::driver
