#include "harness/renderer.hpp"

#include "emulator/control.hpp"

namespace tests::renderer {

std::optional<std::string> start() { return std::nullopt; }

unsigned make_buffer(const std::vector<float>& contents) {
  auto& buffers = emulator::settings().gl_buffers;
  const auto name = static_cast<unsigned>(buffers.size() + 1);
  buffers[name] = contents;
  return name;
}

std::vector<float> read_buffer(unsigned name) { return emulator::settings().gl_buffers.at(name); }

unsigned make_texture(const std::vector<float>& contents) { return make_buffer(contents); }

std::vector<float> read_texture(unsigned name) { return read_buffer(name); }

}  // namespace tests::renderer
