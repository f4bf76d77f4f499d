// The functions of cudpp_texture.h.
#include "cudpp/cudpp_texture.h"

#include "abi/growable.hpp"
#include "abi/plan_info.hpp"
#include "driver/client/gl_object.hpp"
#include "driver/client/texture.hpp"

using namespace cudpp;
using namespace cudpp::abi;

namespace {

using driver::ClientArray;

// With padding, a newer client's junk could pass for a field that is set.
static_assert(std::has_unique_object_representations_v<CUDPPArrayInfo> &&
              sizeof(CUDPPTextureInfo) == offsetof(CUDPPTextureInfo, border) + 4 * sizeof(float));

// Only such an array is the client's to destroy.
struct MadeArray : ClientArray {
  static constexpr std::string_view kKind = "one from cudppCreateArray";

  using ClientArray::ClientArray;
};

// Owns the handle of its array.
class MappedTexture : public driver::GlTexture {
 public:
  using GlTexture::GlTexture;

  ~MappedTexture() override { drop_handle(array_); }

  CUDPPHandle lend(cuda::Stream stream) {
    map(stream, [&](std::shared_ptr<ClientArray> array) { array_ = add_handle(std::move(array)); });
    return array_;
  }

  void take_back(cuda::Stream stream) {
    unmap(stream);
    drop_handle(array_);
  }

 private:
  CUDPPHandle array_ = CUDPP_INVALID_HANDLE;
};

ClientArray::Shape shape_of(const CUDPPArrayInfo& info) {
  return {{info.width, info.height, info.depth},
          info.layers,
          std::max<size_t>(info.levels, 1),
          datatype_at("channelType", number_of(info.channelType)),
          info.channels != 0 ? static_cast<u32>(info.channels) : 1};
}

ClientArray::Part part_of(const CUDPPArrayPart* given, std::string_view name = "part") {
  const CUDPPArrayPart part = given != nullptr ? read_growable(given, name) : CUDPPArrayPart{};
  return {part.level, {part.x, part.y, part.z}, {part.width, part.height, part.depth}};
}

cuda::Sampling sampling_of(const CUDPPTextureInfo* given) {
  const CUDPPTextureInfo info =
      given != nullptr ? read_growable(given, "info") : CUDPPTextureInfo{};
  const auto filter = [](const char* name, const CUDPPFilter& field) {
    return is_chosen(name, number_of(field), CUDPP_FILTER_LINEAR) ? cuda::Filter::kLinear
                                                                  : cuda::Filter::kNearest;
  };
  const auto addressing = [](const char* name, const CUDPPAddressing& field) {
    using enum cuda::Addressing;
    if (number_of(field) == CUDPP_ADDRESS_CLAMP) return kClamp;
    return look_up(std::array{kBorder, kWrap, kMirror}, name, number_of(field),
                   CUDPP_ADDRESS_BORDER);
  };
  cuda::Sampling sampling{};
  sampling.addressing = {addressing("addressX", info.addressX),
                         addressing("addressY", info.addressY),
                         addressing("addressZ", info.addressZ)};
  sampling.filter = filter("filter", info.filter);
  sampling.level_filter = filter("levelFilter", info.levelFilter);
  if (is_chosen("coordinates", number_of(info.coordinates), CUDPP_COORDINATES_NORMALIZED))
    sampling.flags |= cuda::kNormalizedCoordinates;
  if (!is_chosen("reads", number_of(info.reads), CUDPP_READS_NORMALIZED))
    sampling.flags |= cuda::kReadAsInteger;
  sampling.level_bias = info.levelBias;
  std::ranges::copy(info.border, sampling.border.begin());
  return sampling;
}

template <class View, class ReadOption>
CUDPPResult create_view(const char* function, CUDPPHandle* view, CUDPPHandle array,
                        ReadOption option) {
  return create(new_function(function), view, [&] {
    const auto viewed = find_as<ClientArray>(array);
    const auto scope = viewed->enter();
    return std::make_shared<View>(*viewed, option());
  });
}

template <class View>
CUDPPResult get_object(const char* function, CUDPPHandle view, uint64_t* object) {
  return with_resource<View>(new_function(function), view, [&](const View& found) {
    result_at(object, "object") = found.object();
  });
}

}  // namespace

CUDPPResult cudppCreateArray(CUDPPHandle* array, const CUDPPArrayInfo* info) {
  return create(new_function(__func__), array,
                [&] { return std::make_shared<MadeArray>(shape_of(read_growable(info, "info"))); });
}

CUDPPResult cudppDestroyArray(CUDPPHandle array) { return destroy<MadeArray>(__func__, array); }

CUDPPResult cudppGetArrayInfo(CUDPPHandle array, CUDPPArrayInfo* info) {
  return with_resource<ClientArray>(new_function(__func__), array, [&](const ClientArray& found) {
    const size_t size = read_growable(info, "info").size;
    const auto& [extents, layers, levels, type, channels] = found.shape();
    *info = {size,   extents[0], extents[1],           extents[2],
             layers, levels,     public_type_of(type), static_cast<int>(channels)};
  });
}

CUDPPResult cudppCopyToArray(CUDPPHandle array, const CUDPPArrayPart* part, const void* from,
                             size_t pitch, CUDPPStream stream) {
  return with_resource<ClientArray>(new_function(__func__), array, [&](const ClientArray& found) {
    found.copy_from(part_of(part), from, pitch, stream);
  });
}

CUDPPResult cudppCopyFromArray(void* to, size_t pitch, CUDPPHandle array,
                               const CUDPPArrayPart* part, CUDPPStream stream) {
  return with_resource<ClientArray>(new_function(__func__), array, [&](const ClientArray& found) {
    found.copy_to(to, pitch, part_of(part), stream);
  });
}

CUDPPResult cudppCopyArray(CUDPPHandle to, const CUDPPArrayPart* toPart, CUDPPHandle from,
                           const CUDPPArrayPart* fromPart, CUDPPStream stream) {
  return with_resource<ClientArray>(new_function(__func__), to, [&](const ClientArray& found) {
    found.copy_from(part_of(toPart, "toPart"), *find_as<ClientArray>(from),
                    part_of(fromPart, "fromPart"), stream);
  });
}

CUDPPResult cudppCreateTexture(CUDPPHandle* texture, CUDPPHandle array,
                               const CUDPPTextureInfo* info) {
  return create_view<driver::Texture>(__func__, texture, array, [&] { return sampling_of(info); });
}

CUDPPResult cudppDestroyTexture(CUDPPHandle texture) {
  return destroy<driver::Texture>(__func__, texture);
}

CUDPPResult cudppCreateSurface(CUDPPHandle* surface, CUDPPHandle array, size_t level) {
  return create_view<driver::Surface>(__func__, surface, array, [&] { return level; });
}

CUDPPResult cudppDestroySurface(CUDPPHandle surface) {
  return destroy<driver::Surface>(__func__, surface);
}

CUDPPResult cudppGetTextureObject(CUDPPHandle texture, uint64_t* object) {
  return get_object<driver::Texture>(__func__, texture, object);
}

CUDPPResult cudppGetSurfaceObject(CUDPPHandle surface, uint64_t* object) {
  return get_object<driver::Surface>(__func__, surface, object);
}

CUDPPResult cudppRegisterGLTexture(CUDPPHandle* texture, unsigned int name, unsigned int target) {
  return create(new_function(__func__), texture,
                [&] { return std::make_shared<MappedTexture>(name, target); });
}

CUDPPResult cudppUnregisterGLTexture(CUDPPHandle texture) {
  return destroy<MappedTexture>(__func__, texture);
}

CUDPPResult cudppMapGLTexture(CUDPPHandle texture, CUDPPHandle* array, CUDPPStream stream) {
  return with_resource<MappedTexture>(new_function(__func__), texture, [&](MappedTexture& found) {
    CUDPPHandle& lent = result_at(array, "array") = CUDPP_INVALID_HANDLE;
    lent = found.lend(stream);
  });
}

CUDPPResult cudppUnmapGLTexture(CUDPPHandle texture, CUDPPStream stream) {
  return call(new_function(__func__), texture, &MappedTexture::take_back, stream);
}
