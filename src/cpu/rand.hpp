#pragma once

#include "core/portable.hpp"

namespace cudpp::cpu {

void rand(u32* out, u64 n, u32 seed);

}  // namespace cudpp::cpu
