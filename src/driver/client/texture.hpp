// The objects through which kernels reach an array.
#pragma once

#include "driver/client/array.hpp"
#include "driver/context/owned.hpp"

namespace cudpp::driver {

// It keeps its array's memory.
class ArrayView : public Resource {
 public:
  u64 object() const { return *object_; }

 protected:
  using Destroy = cuda::Result (*)(cuda::ArrayView);

  // The array's context is current.
  ArrayView(std::string_view kind, std::string_view noun, const ClientArray& array)
      : Resource(kind, noun, array.context()), memory_(array.owner_) {}

  static cuda::Viewed all_levels(const ClientArray& array);
  static cuda::Viewed one_level(const ClientArray& array, std::size_t level);

  // create(object) returns the driver's result.
  template <class Create>
  void make(Create create, Destroy destroy);

 private:
  std::shared_ptr<void> memory_;
  std::shared_ptr<cuda::ArrayView> object_;
};

class Texture : public ArrayView {
 public:
  static constexpr std::string_view kKind = "a texture";

  Texture(const ClientArray& array, cuda::Sampling sampling);
};

class Surface : public ArrayView {
 public:
  static constexpr std::string_view kKind = "a surface";

  Surface(const ClientArray& array, std::size_t level);
};

}  // namespace cudpp::driver
