// Arrays, their copies, and the lifetimes of textures and surfaces. No emulated kernel samples one.
#include <algorithm>
#include <cstring>

#include "emulator/arrays.hpp"

namespace emulator::driver {
namespace {

constexpr std::size_t kLargestExtent = 1U << 16;
constexpr std::size_t kLargestForSurfaces = 1U << 15;

struct View {};

std::size_t at_least_one(std::size_t extent) { return std::max<std::size_t>(extent, 1); }

std::size_t row_bytes(const ArrayShape& shape) {
  using enum ChannelFormat;
  const bool is_byte = shape.format == kU8 || shape.format == kI8;
  const bool is_short = shape.format == kU16 || shape.format == kI16 || shape.format == kHalf;
  return shape.width * shape.channels * (is_byte ? 1 : is_short ? 2 : 4);
}

Result allocate_level(CUarray_st& level, const ArrayShape& shape) {
  const std::size_t most =
      (shape.flags & kArrayForSurfaces) != 0 ? kLargestForSurfaces : kLargestExtent;
  if (std::max({shape.width, shape.height, shape.depth}) > most) return Result::kInvalidValue;
  level.shape = shape;
  return cuMemAlloc(&level.texels,
                    row_bytes(shape) * at_least_one(shape.height) * at_least_one(shape.depth));
}

// As memory whose rows start at its address.
Copy3D::Side as_memory(Copy3D::Side side, const Copy3D& copy) {
  if (side.type == MemoryType::kArray) {
    const ArrayShape& shape = side.array->shape;
    side.address = side.array->texels;
    side.pitch = row_bytes(shape);
    side.rows = at_least_one(shape.height);
    if (side.z + copy.depth > at_least_one(shape.depth)) misuse("a copy passes an array's depth");
  }
  if (side.x + copy.row_bytes > side.pitch || side.y + copy.rows > side.rows)
    misuse("a copy passes the end of a row or a layer");
  side.address += (side.z * side.rows + side.y) * side.pitch + side.x;
  return side;
}

Result create_view(ArrayView* object) {
  View* view = nullptr;
  const Result result = create(&view);
  if (result != Result::kSuccess) return result;
  return answer(object, reinterpret_cast<ArrayView>(view));
}

}  // namespace

Result cuArray3DCreate(Array* array, const ArrayShape* shape) {
  CUarray_st level;
  Result result = allocate_level(level, *shape);
  if (result == Result::kSuccess) result = create(array);
  return result == Result::kSuccess ? answer(*array, level) : result;
}

// Neither this nor the other ways to destroy wait for queued work, since the real ones do not
// promise to.
Result cuArrayDestroy(Array array) {
  release_memory(owned(array).texels, MemoryType::kDevice);
  return destroy(array);
}

Result cuArray3DGetDescriptor(ArrayShape* shape, Array array) {
  return answer(shape, array->shape);
}

Result cuMipmappedArrayCreate(Mipmap* mipmap, const ArrayShape* shape, unsigned levels) {
  Result result = create(mipmap);
  for (ArrayShape own = *shape; result == Result::kSuccess && levels-- != 0;) {
    CUarray_st level;
    result = allocate_level(level, own);
    result == Result::kSuccess ? (*mipmap)->levels.push_back(level)
                               : static_cast<void>(cuMipmappedArrayDestroy(*mipmap));
    const auto halve = [](std::size_t& extent) { extent = extent > 1 ? extent / 2 : extent; };
    halve(own.width);
    halve(own.height);
    if ((own.flags & kLayeredArray) == 0) halve(own.depth);
  }
  return result;
}

Result cuMipmappedArrayGetLevel(Array* level, Mipmap mipmap, unsigned number) {
  std::vector<CUarray_st>& levels = owned(mipmap).levels;
  return number < levels.size() ? answer(level, &levels[number]) : Result::kInvalidValue;
}

Result cuMipmappedArrayDestroy(Mipmap mipmap) {
  for (const CUarray_st& level : owned(mipmap).levels)
    release_memory(level.texels, MemoryType::kDevice);
  return destroy(mipmap);
}

Result cuMemcpy3DAsync(const Copy3D* request, Stream stream) {
  return enqueue(stream, [copy = *request, to = as_memory(request->to, *request),
                          from = as_memory(request->from, *request)] {
    for (std::size_t layer = 0; layer < copy.depth; ++layer) {
      for (std::size_t row = 0; row < copy.rows; ++row) {
        std::memcpy(pointer_to(to.address + (layer * to.rows + row) * to.pitch),
                    pointer_to(from.address + (layer * from.rows + row) * from.pitch),
                    copy.row_bytes);
      }
    }
    return true;
  });
}

Result cuTexObjectCreate(ArrayView* object, const Viewed* /*viewed*/, const Sampling* /*sampling*/,
                         const void* /*view*/) {
  return create_view(object);
}

Result cuSurfObjectCreate(ArrayView* object, const Viewed* viewed) {
  if (viewed->type != ViewedType::kArray ||
      (static_cast<Array>(viewed->handle)->shape.flags & kArrayForSurfaces) == 0)
    return Result::kInvalidValue;
  return create_view(object);
}

Result cuTexObjectDestroy(ArrayView object) {
  return destroy(static_cast<View*>(pointer_to(object)));
}
Result cuSurfObjectDestroy(ArrayView object) { return cuTexObjectDestroy(object); }

}  // namespace emulator::driver
