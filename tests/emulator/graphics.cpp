// OpenGL buffers, and textures of one row. Mapping one gives a copy, so OpenGL sees changes only
// after it is unmapped.
#include <utility>

#include "emulator/arrays.hpp"

struct CUgraphicsResource_st {
  unsigned name = 0;
  cudpp::cuda::Address mapping = 0;
  cudpp::cuda::Mipmap texture = nullptr;
};

namespace emulator::driver {
namespace {

std::size_t bytes_in(const CUgraphicsResource_st& resource) {
  return settings().gl_buffers.at(resource.name).size() * sizeof(float);
}

}  // namespace

Result cuGraphicsGLRegisterBuffer(GraphicsResource* resource, unsigned name, unsigned /*flags*/) {
  if (!settings().gl_buffers.contains(name)) return Result::kInvalidValue;
  const Result result = create(resource);
  return result == Result::kSuccess ? answer(&(*resource)->name, name) : result;
}

Result cuGraphicsGLRegisterImage(GraphicsResource* resource, unsigned name, unsigned /*target*/,
                                 unsigned flags) {
  return cuGraphicsGLRegisterBuffer(resource, name, flags);
}

Result cuGraphicsUnregisterResource(GraphicsResource resource) {
  if (owned(resource).mapping != 0) misuse("a mapped resource was unregistered");
  return destroy(resource);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is the driver's.
Result cuGraphicsMapResources(unsigned count, GraphicsResource* resources, Stream stream) {
  CUgraphicsResource_st& resource = owned(*resources);
  if (count != 1 || resource.mapping != 0) return Result::kInvalidValue;
  const std::vector<float>& contents = settings().gl_buffers.at(resource.name);
  const Result result = cuMemAlloc(&resource.mapping, bytes_in(resource));
  if (result != Result::kSuccess) return result;
  return cuMemcpyAsync(resource.mapping, reinterpret_cast<Address>(contents.data()),
                       bytes_in(resource), stream);
}

Result cuGraphicsUnmapResources(unsigned count, GraphicsResource* resources, Stream stream) {
  CUgraphicsResource_st& resource = owned(*resources);
  if (count != 1 || resource.mapping == 0) return Result::kInvalidValue;
  std::vector<float>& contents = settings().gl_buffers.at(resource.name);
  cuMemcpyAsync(reinterpret_cast<Address>(contents.data()), resource.mapping, bytes_in(resource),
                stream);
  cuStreamSynchronize(stream);
  if (resource.texture != nullptr) destroy(std::exchange(resource.texture, nullptr));
  return release_memory(std::exchange(resource.mapping, 0), MemoryType::kDevice);
}

Result cuGraphicsResourceGetMappedPointer(Address* address, std::size_t* bytes,
                                          GraphicsResource resource) {
  if (owned(resource).mapping == 0) return Result::kInvalidValue;
  *bytes = bytes_in(*resource);
  return answer(address, resource->mapping);
}

Result cuGraphicsResourceGetMappedMipmappedArray(Mipmap* mipmap, GraphicsResource resource) {
  if (owned(resource).mapping == 0) return Result::kInvalidValue;
  create(&resource->texture);
  resource->texture->levels = {
      {{bytes_in(*resource) / sizeof(float), 1, 0, ChannelFormat::kFloat, 1, kArrayForSurfaces},
       resource->mapping}};
  return answer(mipmap, resource->texture);
}

}  // namespace emulator::driver
