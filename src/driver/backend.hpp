// Chooses between the GPU and the CPU, once for the process.
#pragma once

#include <memory>

#include "driver/context.hpp"

namespace cudpp::driver {

enum class Backend { kCpu, kCuda };

// A failure throws, and the next call tries again.
Backend backend();

// The context that new plans and memory belong to, or null on the CPU back end.
std::shared_ptr<Context> context_for_new_work();

}  // namespace cudpp::driver
