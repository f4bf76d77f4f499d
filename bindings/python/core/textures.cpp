// Arrays of texels, and the objects through which kernels reach them.
#include <nanobind/stl/array.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <algorithm>

#include "call.hpp"
#include "owned.hpp"

namespace cudpp::python {
namespace {

using Sizes = std::array<std::size_t, 3>;  // Along x, y and z.

std::unique_ptr<Owned> make_texel_array(Device gpu, Sizes extents, std::size_t layers,
                                        std::size_t levels, std::string_view dtype, int channels) {
  const CUDPPArrayInfo info{
      sizeof info, extents[0], extents[1], extents[2], layers, levels, type_named(dtype).in_library,
      channels};
  return Owned::made_by([&](CUDPPHandle* array) { return cudppCreateArray(array, &info); },
                        cudppDestroyArray, checked_gpu(gpu));
}

nb::object describe_texel_array(const Owned& array) {
  CUDPPArrayInfo info{.size = sizeof info};
  {
    const OnDevice on_device(array.device);
    check(cudppGetArrayInfo(array.handle, &info));
  }
  return nb::make_tuple(Sizes{info.width, info.height, info.depth}, info.layers, info.levels,
                        std::ranges::find(kTypes, info.channelType, &Type::in_library)->name,
                        info.channels);
}

// Calls copy(part, stream). The host's memory is free again on return.
template <class Copy>
void copy_texels(const Call& call, const Owned& array, std::size_t level, Sizes start,
                 Sizes extents, Copy copy) {
  const CUDPPArrayPart part{sizeof part, level,      start[0],   start[1],
                            start[2],    extents[0], extents[1], extents[2]};
  if (call.device() == array.device) return call.submit([&] { check(copy(&part, call.stream())); });
  if (call.device() != kHost)
    raise_value_error("the array is on ", name_of(call.device()), ", but the texels are on ",
                      name_of(array.device));
  const OnDevice on_device(array.device);
  check(cudppSynchronize());  // Any stream may have work on the texels.
  check(copy(&part, nullptr));
  check(cudppSynchronizeStream(nullptr));
}

void write_texels(Call& call, const Owned& array, std::size_t level, Sizes start, Sizes extents,
                  nb::handle x) {
  const Array from = call.input("x", x);
  copy_texels(call, array, level, start, extents,
              [&](const CUDPPArrayPart* part, CUDPPStream stream) {
                return cudppCopyToArray(array.handle, part, from.data, 0, stream);
              });
}

nb::object read_texels(Call& call, const Owned& array, std::size_t level, const Shape& shape,
                       std::string_view dtype, nb::handle like) {
  const Array to = call.output(call.input("like", like), type_named(dtype), shape);
  copy_texels(call, array, level, {}, {}, [&](const CUDPPArrayPart* part, CUDPPStream stream) {
    return cudppCopyFromArray(to.data, 0, array.handle, part, stream);
  });
  return call.result(to);
}

// The view, and its object. make(&handle) makes it.
template <class Make>
nb::object make_view(const Owned& array, Make make, Owned::Destroy destroy,
                     decltype(&cudppGetTextureObject) get_object) {
  std::uint64_t object = 0;
  const auto make_and_ask = [&](CUDPPHandle* view) {
    check(make(view));
    return get_object(*view, &object);
  };
  auto view = Owned::made_by(make_and_ask, destroy, array.device);
  return nb::make_tuple(std::move(view), object);
}

// The addressing counts from 0 for clamping, in the order of its enum.
nb::object make_texture(const Owned& array, bool blends_texels, bool blends_levels,
                        std::array<int, 3> addressing, bool normalizes_coordinates,
                        bool normalizes_reads, std::array<float, 4> border) {
  constexpr std::array kModes{CUDPP_ADDRESS_CLAMP, CUDPP_ADDRESS_BORDER, CUDPP_ADDRESS_WRAP,
                              CUDPP_ADDRESS_MIRROR};
  const auto mode = [&](std::size_t axis) {
    return kModes.at(static_cast<std::size_t>(addressing.at(axis)));
  };
  const auto filter = [](bool blends) {
    return blends ? CUDPP_FILTER_LINEAR : CUDPP_FILTER_NEAREST;
  };
  CUDPPTextureInfo info{sizeof info, filter(blends_texels), filter(blends_levels), mode(0), mode(1),
                        mode(2)};
  if (normalizes_coordinates) info.coordinates = CUDPP_COORDINATES_NORMALIZED;
  if (normalizes_reads) info.reads = CUDPP_READS_NORMALIZED;
  std::ranges::copy(border, info.border);
  return make_view(
      array, [&](CUDPPHandle* view) { return cudppCreateTexture(view, array.handle, &info); },
      cudppDestroyTexture, cudppGetTextureObject);
}

nb::object make_surface(const Owned& array, std::size_t level) {
  return make_view(
      array, [&](CUDPPHandle* view) { return cudppCreateSurface(view, array.handle, level); },
      cudppDestroySurface, cudppGetSurfaceObject);
}

std::unique_ptr<Owned> register_gl_texture(Device gpu, unsigned name, unsigned target) {
  return Owned::made_by(
      [&](CUDPPHandle* texture) { return cudppRegisterGLTexture(texture, name, target); },
      cudppUnregisterGLTexture, checked_gpu(gpu));
}

std::unique_ptr<Owned> map_gl_texture(const Owned& texture, std::uintptr_t stream) {
  return Owned::made_by(
      [&](CUDPPHandle* array) {
        return cudppMapGLTexture(texture.handle, array, stream_at(stream));
      },
      nullptr, texture.device);
}

void unmap_gl_texture(const Owned& texture, std::uintptr_t stream) {
  const OnDevice on_device(texture.device);
  check(cudppUnmapGLTexture(texture.handle, stream_at(stream)));
}

}  // namespace

void define_textures(nb::module_& module, nb::class_<Framework>& owner) {
  module.def("make_texel_array", make_texel_array);
  module.def("describe_texel_array", describe_texel_array);
  module.def("make_texture", make_texture);
  module.def("make_surface", make_surface);
  module.def("register_gl_texture", register_gl_texture);
  module.def("map_gl_texture", map_gl_texture);
  module.def("unmap_gl_texture", unmap_gl_texture);
  Method<write_texels>::define(owner, "write_texels");
  Method<read_texels>::define(owner, "read_texels");
}

}  // namespace cudpp::python
