// Compiles CUDA source, or finds its code on disk.
#pragma once

#include "driver/compiler/nvrtc.hpp"

namespace cudpp::driver {

// A client's text as the compiler takes it, in whichever way an editor has saved it. `name` is that
// of its argument.
std::string checked_source(std::string_view name, const char* text);

Compiled compile(const Source& source, const Target& target);

// The kernels' own headers, from kernels/user/ on. The build generates the definition.
std::span<const Header> embedded_headers();

}  // namespace cudpp::driver
