#pragma once

#include "core/md5_stream.hpp"
#include "core/philox_stream.hpp"

namespace cudpp::kernels {

// Any number of blocks; threads take the groups in turn.
template <class Stream>
using RandParams = RandomWords<Stream>;

}  // namespace cudpp::kernels
