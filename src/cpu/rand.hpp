#pragma once

#include "core/md5_stream.hpp"
#include "core/philox_stream.hpp"

namespace cudpp::cpu {

// Defined for Md5Stream and every PhiloxStream.
template <class Stream>
void rand(const RandomWords<Stream>& request);

}  // namespace cudpp::cpu
