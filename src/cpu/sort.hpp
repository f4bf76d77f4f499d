#pragma once

#include "core/datatype.hpp"
#include "core/sort_arrays.hpp"

namespace cudpp::cpu {

// The size of `counters` for sorts of up to n keys.
u64 sort_counter_bytes(u64 n);

// The result ends in `data`; `spare` has the same arrays at the same size.
void sort(Datatype type, SortArrays data, SortArrays spare, void* counters, u32 key_bits, u64 n);

}  // namespace cudpp::cpu
