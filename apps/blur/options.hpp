// The command line of cudpp-blur.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace blur {

struct Options {
  std::string input;
  std::string output;
  std::uint32_t radius = 8;
};

// The options, or the exit status after help or an error has been printed.
std::variant<Options, int> parse_options(int argc, char** argv);

}  // namespace blur
