#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace blur {

inline constexpr std::size_t kMostPixels = std::size_t{8192} * 8192;

struct Image {
  std::size_t width = 0;
  std::size_t height = 0;
  std::size_t channels = 0;            // Grey, grey and alpha, RGB or RGBA.
  std::vector<std::uint16_t> samples;  // Row after row, and not multiplied by alpha.

  bool has_alpha() const { return channels % 2 == 0; }

  std::uint16_t& at(std::size_t x, std::size_t y, std::size_t channel) {
    return samples[(y * width + x) * channels + channel];
  }
};

}  // namespace blur
