#pragma once

#include "core/monoid.hpp"

namespace cudpp::cpu {

void segmented_scan(ScanKind kind, void* out, const void* in, const u32* flags, u64 n);

}  // namespace cudpp::cpu
