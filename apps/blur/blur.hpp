#pragma once

#include "apps/blur/image.hpp"

namespace blur {

// Each pixel becomes the mean of those up to `radius` columns and rows away.
void box_blur(Image& image, std::uint32_t radius);

}  // namespace blur
