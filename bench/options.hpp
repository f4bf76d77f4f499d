// The benchmark's command line.
#pragma once

#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "cudpp/cudpp.h"

namespace bench {

struct Options {
  std::vector<std::string> primitives;  // Empty for all.
  std::vector<std::size_t> sizes;       // Rising; empty for the defaults.
  std::filesystem::path key_file;
  CUDPPDatatype key_type = CUDPP_UINT;
  bool binary_keys = false;
  std::filesystem::path out_folder;
};

// The options, or else the status to exit with, after help or an error has been printed.
std::variant<Options, int> parse_options(int argc, char** argv,
                                         const std::vector<std::string>& primitive_names);

}  // namespace bench
