#pragma once

#include "core/sequence.hpp"

namespace cudpp::kernels {

// One block a tile.
using SequenceParams = Sequence;

}  // namespace cudpp::kernels
