// A client's PTX, cubin or fatbin, made fit for the driver. That is given no size, so it would read
// past an image that is cut short.
#pragma once

#include <string>

#include "core/portable.hpp"

namespace cudpp::driver {

struct CodeImage {
  static CodeImage from_memory(const void* image, u64 bytes);
  static CodeImage from_file(const char* path);

  std::string name;  // For messages.
  std::string code;
  std::string log{};  // Of the compiler that made it from source.
};

}  // namespace cudpp::driver
