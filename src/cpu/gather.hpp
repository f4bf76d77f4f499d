#pragma once

#include "core/gather.hpp"

namespace cudpp::cpu {

void gather(const Gather& request);

}  // namespace cudpp::cpu
