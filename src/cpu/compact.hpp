#pragma once

#include "core/compaction.hpp"
#include "core/datatype.hpp"

namespace cudpp::cpu {

void compact(Datatype type, const Compaction& call);

}  // namespace cudpp::cpu
