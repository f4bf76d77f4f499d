// OpenGL's buffers and textures, once they are registered with CUDA. Only the driver talks to
// OpenGL.
#pragma once

#include <functional>
#include <optional>

#include "driver/client/array.hpp"
#include "driver/client/memory.hpp"
#include "driver/context/owned.hpp"

namespace cudpp::driver {

class GlObject : public Resource {
 public:
  ~GlObject() override;

  void unmap(cuda::Stream stream);

 protected:
  // One with a target is a texture.
  GlObject(std::string_view kind, unsigned name, std::optional<unsigned> target);

  // It stays unmapped if `use` throws.
  void map_and_use(cuda::Stream stream, const std::function<void(cuda::GraphicsResource)>& use);

 private:
  std::string_view noun_;
  Owned<cuda::GraphicsResource> resource_;
  bool is_mapped_ = false;
};

class GlBuffer : public GlObject {
 public:
  static constexpr std::string_view kKind = "an OpenGL buffer";

  explicit GlBuffer(unsigned name) : GlObject(kKind, name, std::nullopt) {}

  DeviceRange map(cuda::Stream stream);
};

class GlTexture : public GlObject {
 public:
  static constexpr std::string_view kKind = "an OpenGL texture";

  GlTexture(unsigned name, unsigned target) : GlObject(kKind, name, target) {}

  void map(cuda::Stream stream, const std::function<void(std::shared_ptr<ClientArray>)>& take);
};

}  // namespace cudpp::driver
