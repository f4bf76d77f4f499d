#include "driver/client/array.hpp"

#include <algorithm>
#include <limits>

#include "core/bits.hpp"
#include "driver/client/memory.hpp"
#include "driver/client/stream.hpp"
#include "driver/context/owned.hpp"
#include "driver/cuda/capture.hpp"

namespace cudpp::driver {
namespace {

using Extents = ClientArray::Extents;

struct Channel {
  Datatype type;
  cuda::ChannelFormat format;
};

constexpr auto kChannels = [] {
  using enum Datatype::Kind;
  using Format = cuda::ChannelFormat;
  return std::array<Channel, 8>{{{{kUnsigned, 1}, Format::kU8},
                                 {{kUnsigned, 2}, Format::kU16},
                                 {{kUnsigned, 4}, Format::kU32},
                                 {{kSigned, 1}, Format::kI8},
                                 {{kSigned, 2}, Format::kI16},
                                 {{kSigned, 4}, Format::kI32},
                                 {{kFloat, 2}, Format::kHalf},
                                 {{kFloat, 4}, Format::kFloat}}};
}();

std::string name_of(const Extents& extents) {
  return concat(extents[0], " x ", extents[1], " x ", extents[2]);
}

cuda::ArrayShape checked_shape(const ClientArray::Shape& shape) {
  const auto [width, height, depth] = shape.extents;
  if (width == 0) refuse("width is 0");
  if (depth != 0 && height == 0) refuse("the array has a depth, but no height");
  if (depth != 0 && shape.layers != 0) refuse("an array of three dimensions cannot have layers");
  const u32 most_levels = bit_width(std::ranges::max(shape.extents));
  if (shape.levels > most_levels)
    refuse("levels = ", shape.levels, ", but an array of that size has at most ", most_levels);
  const auto* channel = std::ranges::find(kChannels, shape.channel_type, &Channel::type);
  if (channel == kChannels.end())
    refuse("channelType must be an integer of up to 32 bits, FLOAT16 or FLOAT32");
  if (shape.channels != 1 && shape.channels != 2 && shape.channels != 4)
    refuse("channels = ", static_cast<int>(shape.channels), ", but must be 1, 2 or 4");
  return {width,           height,         depth + shape.layers,
          channel->format, shape.channels, shape.layers != 0 ? cuda::kLayeredArray : 0};
}

// An array that is too large for surfaces may still do for textures.
template <class Create>
void allocate_array(cuda::ArrayShape shape, Create create) {
  const OutsideCapture outside;
  for (const unsigned flags : {shape.flags | cuda::kArrayForSurfaces, shape.flags}) {
    shape.flags = flags;
    const cuda::Result result = Heap::with_room([&] { return create(&shape); });
    if (result != cuda::Result::kInvalidValue) return check(result, "allocating the array");
  }
  refuse("this GPU has no arrays as large as ", name_of({shape.width, shape.height, shape.depth}));
}

template <auto Destroy, class Handle>
cuda::Result wait_and_destroy(Handle handle) {
  const OutsideCapture outside(std::nothrow);
  wait_for_all_streams();
  return (api().*Destroy)(handle);
}

// The driver tells their number only by refusing the one past the last.
std::vector<cuda::Array> levels_of(cuda::Mipmap mipmap, std::size_t most) {
  std::vector<cuda::Array> levels;
  for (unsigned number = 0; number < most; ++number) {
    cuda::Array level = nullptr;
    const cuda::Result result = api().cuMipmappedArrayGetLevel(&level, mipmap, number);
    if (number != 0 && result == cuda::Result::kInvalidValue) break;
    check(result, "finding the array's levels");
    levels.push_back(level);
  }
  return levels;
}

}  // namespace

ClientArray::ClientArray(const Shape& shape)
    : Resource(kKind, "array", gpu_context_for("make arrays")), shape_(shape) {
  const cuda::ArrayShape asked = checked_shape(shape);
  if (shape.levels == 1) {
    const auto make = [&](cuda::Array* made) {
      allocate_array(asked, [&](auto* given) { return api().cuArray3DCreate(made, given); });
    };
    auto array = make_owned(context(), make,
                            wait_and_destroy<&cuda::Functions::cuArrayDestroy, cuda::Array>);
    levels_ = {array.get()};
    owner_ = std::move(array);
    return;
  }
  const auto make = [&](cuda::Mipmap* made) {
    allocate_array(asked, [&](auto* given) {
      return api().cuMipmappedArrayCreate(made, given, static_cast<unsigned>(shape.levels));
    });
  };
  auto mipmap = make_owned(
      context(), make, wait_and_destroy<&cuda::Functions::cuMipmappedArrayDestroy, cuda::Mipmap>);
  mipmap_ = mipmap.get();
  owner_ = std::move(mipmap);
  levels_ = levels_of(mipmap_, shape.levels);
}

ClientArray::ClientArray(std::shared_ptr<Context> current, cuda::Mipmap lent)
    : Resource(kKind, "array", std::move(current)),
      mipmap_(lent),
      levels_(levels_of(lent, std::numeric_limits<unsigned>::digits)) {
  cuda::ArrayShape found{};
  check(api().cuArray3DGetDescriptor(&found, levels_.front()), "asking the array's shape");
  const auto* channel = std::ranges::find(kChannels, found.format, &Channel::format);
  if (channel == kChannels.end())
    refuse("the texture has CUDA's format ", static_cast<int>(found.format),
           ", which arrays here cannot");
  const std::size_t layers = (found.flags & cuda::kLayeredArray) != 0 ? found.depth : 0;
  shape_ = {{found.width, found.height, found.depth - layers},
            layers,
            levels_.size(),
            channel->type,
            found.channels};
}

cuda::Array ClientArray::level(std::size_t number) const {
  if (number >= levels_.size())
    refuse("level = ", number, ", but the array has only ", levels_.size());
  return levels_[number];
}

ClientArray::Part ClientArray::checked_part(Part part) const {
  level(part.level);
  Extents whole = shape_.extents;
  for (std::size_t& extent : whole) extent = std::max<std::size_t>(extent >> part.level, 1);
  if (shape_.layers != 0) whole[2] = shape_.layers;
  for (std::size_t axis = 0; axis < whole.size(); ++axis) {
    const std::size_t room = whole[axis] - std::min(part.start[axis], whole[axis]);
    if (room == 0 || part.extents[axis] > room) {
      refuse("the part starts at (", part.start[0], ", ", part.start[1], ", ", part.start[2],
             ") and passes the ", std::array{"width", "height", "depth"}.at(axis), " of level ",
             part.level, ", which is ", name_of(whole));
    }
    if (part.extents[axis] == 0) part.extents[axis] = room;
  }
  return part;
}

cuda::Copy3D::Side ClientArray::side_in_array(const Part& part) const {
  cuda::Copy3D::Side side{part.start[0] * shape_.texel_bytes(), part.start[1], part.start[2]};
  side.type = cuda::MemoryType::kArray;
  side.array = level(part.level);
  return side;
}

cuda::Copy3D::Side ClientArray::side_in_memory(std::string_view name, const void* start,
                                               std::size_t pitch, const Part& part) const {
  const auto [width, height, depth] = part.extents;
  const std::size_t row_bytes = width * shape_.texel_bytes();
  if (pitch == 0) pitch = row_bytes;
  if (pitch < row_bytes || pitch > kMostPitch)
    refuse("pitch = ", pitch, " is not from a row's ", row_bytes, " bytes to ", kMostPitch);
  check_range(name, start, (u64{height} * depth - 1) * pitch + row_bytes, context().get());
  cuda::Copy3D::Side side{};
  side.address = address_of(start);
  side.pitch = pitch;
  side.rows = height;
  return side;
}

void ClientArray::copy(const cuda::Copy3D::Side& to, const cuda::Copy3D::Side& from,
                       const Extents& extents, cuda::Stream stream) const {
  const cuda::Copy3D request{from, to, extents[0] * shape_.texel_bytes(), extents[1], extents[2]};
  check(api().cuMemcpy3DAsync(&request, client_stream(context().get(), stream).handle()),
        "copying the array");
}

void ClientArray::copy_from(const Part& part, const void* from, std::size_t pitch,
                            cuda::Stream stream) const {
  const Part box = checked_part(part);
  copy(side_in_array(box), side_in_memory("from", from, pitch, box), box.extents, stream);
}

void ClientArray::copy_to(void* to, std::size_t pitch, const Part& part,
                          cuda::Stream stream) const {
  const Part box = checked_part(part);
  copy(side_in_memory("to", to, pitch, box), side_in_array(box), box.extents, stream);
}

void ClientArray::copy_from(const Part& part, const ClientArray& from, const Part& from_part,
                            cuda::Stream stream) const {
  if (from.context() != context()) refuse("the two arrays belong to different contexts");
  const Part target = checked_part(part);
  const Part source = from.checked_part(from_part);
  if (target.extents != source.extents || shape_.texel_bytes() != from.shape_.texel_bytes()) {
    refuse("toPart is ", name_of(target.extents), " texels of ", shape_.texel_bytes(),
           " bytes, but fromPart is ", name_of(source.extents), " of ", from.shape_.texel_bytes());
  }
  bool overlaps = level(target.level) == from.level(source.level);
  for (std::size_t axis = 0; axis < target.start.size(); ++axis) {
    const auto [low, high] = std::minmax(target.start[axis], source.start[axis]);
    overlaps &= high - low < target.extents[axis];
  }
  if (overlaps) refuse("toPart and fromPart overlap");
  copy(side_in_array(target), from.side_in_array(source), target.extents, stream);
}

}  // namespace cudpp::driver
