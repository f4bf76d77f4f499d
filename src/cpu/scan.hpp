#pragma once

#include "core/monoid.hpp"

namespace cudpp::cpu {

void scan(ScanKind kind, void* out, const void* in, u64 n, u64 rows, u64 pitch);

}  // namespace cudpp::cpu
