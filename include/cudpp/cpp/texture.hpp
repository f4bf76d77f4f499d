// Arrays of texels, and the objects through which kernels reach them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "np/plan.hpp"

namespace cudpp {
inline namespace v1 {

// As in CUDPPArrayInfo.
struct TexelShape {
  std::size_t width;
  std::size_t height = 0;
  std::size_t depth = 0;
  std::size_t layers = 0;
  std::size_t levels = 1;
};

// As CUDPPArrayPart.
struct TexelBox {
  std::size_t level = 0;
  std::size_t x = 0, y = 0, z = 0;
  std::size_t width = 0, height = 0, depth = 0;
};

// Each texel has 1, 2 or 4 channels. In memory they lie packed, row after row.
template <class Channel, int Channels = 1>
class TexelArray {
 public:
  explicit TexelArray(const TexelShape& shape)
      : TexelArray(shape, {sizeof(CUDPPArrayInfo), shape.width, shape.height, shape.depth,
                           shape.layers, shape.levels, np::type_of<Channel>(), Channels}) {}

  CUDPPHandle handle() const noexcept { return array_.get(); }
  const TexelShape& shape() const noexcept { return shape_; }

  // These two queue a copy from or to memory of any kind.
  void copy_from(Span<const Channel> from, const TexelBox& box = {},
                 CUDPPStream stream = nullptr) const {
    const CUDPPArrayPart part = part_of(box);
    detail::check_size("from", from.size(), channels_in(box));
    cudpp::check(cudppCopyToArray(handle(), &part, from.data(), 0, stream));
  }

  void copy_to(Span<Channel> to, const TexelBox& box = {}, CUDPPStream stream = nullptr) const {
    const CUDPPArrayPart part = part_of(box);
    detail::check_size("to", to.size(), channels_in(box));
    cudpp::check(cudppCopyFromArray(to.data(), 0, handle(), &part, stream));
  }

  // And these two wait for it.
  void upload(const std::vector<Channel>& from, const TexelBox& box = {}) const {
    copy_from({from.data(), from.size()}, box);
    cudpp::check(cudppSynchronizeStream(nullptr));
  }

  std::vector<Channel> download(const TexelBox& box = {}) const {
    std::vector<Channel> channels(std::max<std::size_t>(channels_in(box), 1));
    copy_to({channels.data(), channels.size()}, box);
    cudpp::check(cudppSynchronizeStream(nullptr));
    return channels;
  }

 private:
  TexelArray(const TexelShape& shape, const CUDPPArrayInfo& info)
      : array_(cudppCreateArray, &info), shape_(shape) {}

  static CUDPPArrayPart part_of(const TexelBox& box) noexcept {
    return {
        sizeof(CUDPPArrayPart), box.level, box.x, box.y, box.z, box.width, box.height, box.depth};
  }

  // Of the box's part that is in the array. The library refuses one that has another.
  std::size_t channels_in(const TexelBox& box) const noexcept {
    const auto at_level = [&](std::size_t whole) {
      return std::max<std::size_t>(box.level < 32 ? whole >> box.level : 0, 1);
    };
    const auto along = [](std::size_t whole, std::size_t start, std::size_t extent) {
      const std::size_t room = whole - std::min(start, whole);
      return extent != 0 ? std::min(extent, room) : room;
    };
    return Channels * along(at_level(shape_.width), box.x, box.width) *
           along(at_level(shape_.height), box.y, box.height) *
           along(shape_.layers != 0 ? shape_.layers : at_level(shape_.depth), box.z, box.depth);
  }

  detail::Owner<CUDPPHandle, cudppDestroyArray> array_;
  TexelShape shape_;
};

// These two take an array's handle, and keep its memory. Their object() is a kernel's argument.

class TextureObject {
 public:
  // The info's size need not be set.
  explicit TextureObject(CUDPPHandle array, CUDPPTextureInfo info = {})
      : texture_(cudppCreateTexture, array, with_size(info)) {}

  std::uint64_t object() const {
    std::uint64_t object = 0;
    cudpp::check(cudppGetTextureObject(texture_.get(), &object));
    return object;
  }

 private:
  static const CUDPPTextureInfo* with_size(CUDPPTextureInfo& info) noexcept {
    info.size = sizeof info;
    return &info;
  }

  detail::Owner<CUDPPHandle, cudppDestroyTexture> texture_;
};

class SurfaceObject {
 public:
  explicit SurfaceObject(CUDPPHandle array, std::size_t level = 0)
      : surface_(cudppCreateSurface, array, level) {}

  std::uint64_t object() const {
    std::uint64_t object = 0;
    cudpp::check(cudppGetSurfaceObject(surface_.get(), &object));
    return object;
  }

 private:
  detail::Owner<CUDPPHandle, cudppDestroySurface> surface_;
};

}  // namespace v1
}  // namespace cudpp
