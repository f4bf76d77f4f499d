// Reads and writes PNG files without converting their colours.
#pragma once

#include <array>
#include <cstdio>
#include <string>

#include "apps/blur/image.hpp"

namespace blur {

struct Chunk {
  std::array<std::uint8_t, 4> name;
  std::vector<std::uint8_t> data;
};

struct PngFile {
  Image image;
  int depth = 8;              // Or 16.
  std::vector<Chunk> chunks;  // Those that say how to show the samples.
};

// "-" is standard input. An error names the file and the cause.
PngFile read_png(const std::string& path);

// A failed write shows in the stream's error flag.
void write_png(std::FILE* file, const PngFile& png);

}  // namespace blur
