#pragma once

#include "core/datatype.hpp"

namespace cudpp::cpu {

// Returns the number of items kept.
u64 compact(Datatype type, bool backward, void* out, const void* in, const u32* valid, u64 n);

}  // namespace cudpp::cpu
