// NVIDIA's run-time compiler, which is loaded only when something has to be compiled.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/portable.hpp"

namespace cudpp::driver {

// A file that a source may include. Both texts end in a null.
struct Header {
  const char* name;
  const char* text;
};

struct Source {
  std::string name;  // For messages.
  std::string text;
  std::vector<std::string> options{};
  std::span<const Header> headers{};
};

struct Target {
  u32 compute_capability;
  int driver_version;  // A newer compiler's code would not load.
};

struct Compiled {
  std::string code;  // A cubin, or PTX for a GPU that the compiler does not know.
  std::string log;
  std::string compiler;  // Its file.
};

// Refuses a source that does not compile, with the log. Says what to install if NVRTC is missing.
Compiled run_nvrtc(const Source& source, const Target& target);

// What decides which NVRTC is found, as far as that is known without loading one.
std::string nvrtc_search_settings();

// The file of the one that would be used, if the process has loaded that already. Otherwise empty.
std::string loaded_nvrtc(const Target& target);

}  // namespace cudpp::driver
