#pragma once

#include "core/monoid.hpp"

namespace cudpp::cpu {

void reduce(Monoid monoid, void* out, const void* in, u64 n);

}  // namespace cudpp::cpu
