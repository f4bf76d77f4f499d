// As much of OpenGL as the tests need: headless EGL on a GPU, and a stand-in on the emulator.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tests::renderer {

// Makes an OpenGL context on CUDA device 0 current on this thread, or says why it cannot.
std::optional<std::string> start();

unsigned make_buffer(const std::vector<float>& contents);
std::vector<float> read_buffer(unsigned name);

// A GL_TEXTURE_2D of one row.
unsigned make_texture(const std::vector<float>& contents);
std::vector<float> read_texture(unsigned name);

}  // namespace tests::renderer
