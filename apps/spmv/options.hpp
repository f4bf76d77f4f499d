// The command line of cudpp-spmv.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

namespace spmv {

struct Options {
  std::string matrix_file;
  std::string type = "double";
  std::string x = "ones";  // Or "cycle7", or a file.
  std::optional<std::string> y_file;
  std::uint64_t repeats = 0;  // 0 leaves the count to the clock.
  bool hypersparse = false;

  bool x_is_file() const { return x != "ones" && x != "cycle7"; }
};

// The options, or the exit status after help or an error has been printed.
std::variant<Options, int> parse_options(int argc, char** argv);

}  // namespace spmv
