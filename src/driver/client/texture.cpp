#include "driver/client/texture.hpp"

#include <algorithm>

#include "driver/cuda/capture.hpp"

namespace cudpp::driver {
namespace {

// The driver would ignore most of these without a word.
void check_sampling(const cuda::Sampling& sampling, const ClientArray::Shape& shape) {
  const bool normalizes_reads = (sampling.flags & cuda::kReadAsInteger) == 0;
  const Datatype type = shape.channel_type;
  if (normalizes_reads && (type.is_float() || type.bytes > sizeof(u16)))
    refuse("reads can be normalised only from integers of 8 or 16 bits");
  const bool blends =
      sampling.filter == cuda::Filter::kLinear || sampling.level_filter == cuda::Filter::kLinear;
  if (blends && !type.is_float() && !normalizes_reads)
    refuse("a linear filter needs channels of floats, or normalised reads");
  if ((sampling.flags & cuda::kNormalizedCoordinates) != 0) return;
  if (shape.levels > 1) refuse("an array of several levels needs normalised coordinates");
  const auto repeats = [](cuda::Addressing mode) {
    return mode == cuda::Addressing::kWrap || mode == cuda::Addressing::kMirror;
  };
  if (std::ranges::any_of(sampling.addressing, repeats))
    refuse("wrapping and mirroring need normalised coordinates");
}

}  // namespace

cuda::Viewed ArrayView::all_levels(const ClientArray& array) {
  if (array.shape().levels == 1) return one_level(array, 0);
  return {cuda::ViewedType::kMipmap, array.mipmap_};
}

cuda::Viewed ArrayView::one_level(const ClientArray& array, std::size_t level) {
  return {cuda::ViewedType::kArray, array.level(level)};
}

template <class Create>
void ArrayView::make(Create create, Destroy destroy) {
  const auto release = [destroy,
                        anchor = context()->heap()->anchor()](const cuda::ArrayView* made) {
    clean_up_in(*made != 0 ? anchor->live_context() : nullptr, [&] {
      const OutsideCapture outside(std::nothrow);
      wait_for_all_streams();
      destroy(*made);
    });
    delete made;
  };
  object_ = {new cuda::ArrayView{}, release};
  const OutsideCapture outside;
  const cuda::Result result = create(object_.get());
  if (result == cuda::Result::kInvalidValue)
    refuse("this GPU cannot make ", kind(), " over an array of that size or kind");
  check(result, concat("making ", kind()));
}

Texture::Texture(const ClientArray& array, cuda::Sampling sampling)
    : ArrayView(kKind, "texture", array) {
  check_sampling(sampling, array.shape());
  sampling.flags |= cuda::kExactLevelFilter;
  sampling.most_level = static_cast<f32>(array.shape().levels - 1);
  const cuda::Viewed viewed = all_levels(array);
  make(
      [&](cuda::ArrayView* made) {
        return api().cuTexObjectCreate(made, &viewed, &sampling, nullptr);
      },
      api().cuTexObjectDestroy);
}

Surface::Surface(const ClientArray& array, std::size_t level) : ArrayView(kKind, "surface", array) {
  const cuda::Viewed viewed = one_level(array, level);
  make([&](cuda::ArrayView* made) { return api().cuSurfObjectCreate(made, &viewed); },
       api().cuSurfObjectDestroy);
}

}  // namespace cudpp::driver
