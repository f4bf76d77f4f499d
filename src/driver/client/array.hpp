// The client's arrays, and copies to and from them.
#pragma once

#include <array>
#include <vector>

#include "core/datatype.hpp"
#include "driver/client/resource.hpp"

namespace cudpp::driver {

class ClientArray : public Resource {
 public:
  static constexpr std::string_view kKind = "an array";

  using Extents = std::array<std::size_t, 3>;

  struct Shape {
    Extents extents;  // 0 for an axis that it lacks.
    std::size_t layers;
    std::size_t levels;
    Datatype channel_type;
    u32 channels;

    u32 texel_bytes() const { return channel_type.bytes * channels; }
  };

  struct Part {
    std::size_t level;
    Extents start;
    Extents extents;  // 0 reaches to the end.
  };

  explicit ClientArray(const Shape& shape);

  // Of a mipmap that stays another's.
  ClientArray(std::shared_ptr<Context> current, cuda::Mipmap lent);

  const Shape& shape() const { return shape_; }

  void copy_from(const Part& part, const void* from, std::size_t pitch, cuda::Stream stream) const;
  void copy_to(void* to, std::size_t pitch, const Part& part, cuda::Stream stream) const;
  void copy_from(const Part& part, const ClientArray& from, const Part& from_part,
                 cuda::Stream stream) const;

 private:
  friend class ArrayView;

  cuda::Array level(std::size_t number) const;
  Part checked_part(Part part) const;
  cuda::Copy3D::Side side_in_array(const Part& part) const;
  cuda::Copy3D::Side side_in_memory(std::string_view name, const void* start, std::size_t pitch,
                                    const Part& part) const;
  void copy(const cuda::Copy3D::Side& to, const cuda::Copy3D::Side& from, const Extents& extents,
            cuda::Stream stream) const;

  Shape shape_{};
  std::shared_ptr<void> owner_;    // Null if it is lent.
  cuda::Mipmap mipmap_ = nullptr;  // Null if its one level was made by itself.
  std::vector<cuda::Array> levels_;
};

}  // namespace cudpp::driver
