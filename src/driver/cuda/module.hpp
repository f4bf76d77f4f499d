#pragma once

#include <string>
#include <string_view>

#include "core/portable.hpp"
#include "driver/cuda/abi.hpp"

namespace cudpp::driver {

// Those that are compiled at run time join the embedded ones.
bool has_module(const std::string& module);
void add_module(const std::string& module, std::string code);

// Finds a kernel of a module, and loads it into the current context. Each module is
// loaded once for the process and kept.
cuda::Result load_function(cuda::Function& function, std::string_view module,
                           const std::string& name, u32 shared_bytes);

}  // namespace cudpp::driver
