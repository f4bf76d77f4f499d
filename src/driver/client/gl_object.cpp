#include "driver/client/gl_object.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "driver/client/stream.hpp"

namespace cudpp::driver {
namespace {

void check_target(unsigned target) {
  constexpr std::array k2dRectangle2dArrayAnd3d{0x0DE1U, 0x84F5U, 0x8C1AU, 0x806FU};
  if (std::ranges::count(k2dRectangle2dArrayAnd3d, target) != 0) return;
  refuse("target = ", target,
         " is not GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D_ARRAY or GL_TEXTURE_3D");
}

void register_gl_object(cuda::GraphicsResource* resource, unsigned name,
                        std::optional<unsigned> target) {
  if (api().cuGraphicsGLRegisterBuffer == nullptr || api().cuGraphicsGLRegisterImage == nullptr) {
    throw Error(Fault::kSystem, "the CUDA driver has no OpenGL functions");
  }
  if (target) check_target(*target);
  const OutsideCapture outside;
  const cuda::Result result =
      target ? api().cuGraphicsGLRegisterImage(resource, name, *target, cuda::kRegisterForSurfaces)
             : api().cuGraphicsGLRegisterBuffer(resource, name, 0);
  if (result == cuda::Result::kSuccess) return;
  // The driver's own words for these mistakes vary, and do not name them.
  const bool is_full = result == cuda::Result::kOutOfMemory;
  throw Error(
      is_full ? Fault::kMemory : Fault::kArgument, "cannot register OpenGL ",
      target ? "texture " : "buffer ", name, ", which needs storage",
      target ? " of 1, 2 or 4 channels for that target" : "",
      ", and its OpenGL context current on this thread and on this GPU: ", reason_for(result));
}

cuda::Result unregister(cuda::GraphicsResource resource) {
  const OutsideCapture outside(std::nothrow);
  return api().cuGraphicsUnregisterResource(resource);
}

}  // namespace

GlObject::GlObject(std::string_view kind, unsigned name, std::optional<unsigned> target)
    : Resource(kind, target ? "OpenGL texture" : "OpenGL buffer",
               gpu_context_for(target ? "register OpenGL textures" : "register OpenGL buffers")),
      noun_(target ? "texture" : "buffer"),
      resource_(make_owned(
          context(), [=](cuda::GraphicsResource* made) { register_gl_object(made, name, target); },
          unregister)) {}

GlObject::~GlObject() {
  if (!is_mapped_) return;
  clean_up_in(context()->heap()->live_context(), [&] {
    const OutsideCapture outside(std::nothrow);
    wait_for_all_streams();  // Its work may be on any stream.
    cuda::GraphicsResource resource = resource_.get();
    try {
      // The legacy stream would break the capture of any blocking stream.
      const auto aside = context()->heap()->side_stream();
      api().cuGraphicsUnmapResources(1, &resource, aside.handle());
      api().cuStreamSynchronize(aside.handle());
    } catch (const std::exception&) {
      api().cuGraphicsUnmapResources(1, &resource, nullptr);
    }
  });
}

void GlObject::map_and_use(cuda::Stream stream,
                           const std::function<void(cuda::GraphicsResource)>& use) {
  if (is_mapped_) refuse("the ", noun_, " is already mapped");
  const Stream checked = client_stream(context().get(), stream);
  cuda::GraphicsResource resource = resource_.get();
  const std::string action = concat("mapping the OpenGL ", noun_);
  check(api().cuGraphicsMapResources(1, &resource, checked.handle()), action);
  try {
    use(resource);
  } catch (...) {
    api().cuGraphicsUnmapResources(1, &resource, checked.handle());
    throw;
  }
  is_mapped_ = true;
}

void GlObject::unmap(cuda::Stream stream) {
  if (!is_mapped_) refuse("the ", noun_, " is not mapped");
  const Stream checked = client_stream(context().get(), stream);
  cuda::GraphicsResource resource = resource_.get();
  const std::string action = concat("unmapping the OpenGL ", noun_);
  check(api().cuGraphicsUnmapResources(1, &resource, checked.handle()), action);
  is_mapped_ = false;
}

DeviceRange GlBuffer::map(cuda::Stream stream) {
  cuda::Address address = 0;
  std::size_t bytes = 0;
  map_and_use(stream, [&](cuda::GraphicsResource resource) {
    check(api().cuGraphicsResourceGetMappedPointer(&address, &bytes, resource),
          "mapping the OpenGL buffer");
  });
  return {pointer_to(address), bytes};
}

void GlTexture::map(cuda::Stream stream,
                    const std::function<void(std::shared_ptr<ClientArray>)>& take) {
  map_and_use(stream, [&](cuda::GraphicsResource resource) {
    cuda::Mipmap mipmap = nullptr;
    check(api().cuGraphicsResourceGetMappedMipmappedArray(&mipmap, resource),
          "mapping the OpenGL texture");
    take(std::make_shared<ClientArray>(context(), mipmap));
  });
}

}  // namespace cudpp::driver
