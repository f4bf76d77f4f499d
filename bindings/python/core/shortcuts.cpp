#include "shortcuts.hpp"

namespace cudpp::python {
namespace {

// As PyTorch has them, which counts an empty axis as one item.
Shape packed_strides(const Shape& shape) {
  Shape strides(shape.size(), 1);
  for (std::size_t axis = shape.size(); axis > 1; --axis)
    strides[axis - 2] = strides[axis - 1] * std::max<std::size_t>(shape[axis - 1], 1);
  return strides;
}

}  // namespace

Shortcuts::Shortcuts(nb::handle library) {
  const nb::object given = library.attr("shortcuts");
  if (given.is_none()) return;
  array_type_ = library.attr("array_type");
  is_lazy_ = given.attr("is_lazy");
  empty_on_host_ = given.attr("empty_on_host");
  empty_on_current_gpu_ = given.attr("empty_on_current_gpu");
  current_gpu_ = given.attr("current_gpu");
  dtypes_ = nb::tuple(given.attr("dtypes"));
  view_ = view_of(array_type_);
}

// From DLPack 1.3's table of C functions, which spares a capsule and a call into Python.
Shortcuts::View Shortcuts::view_of(nb::handle array_type) {
  struct Table {
    std::uint32_t major_version;
    std::uint32_t minor_version;
    std::array<void*, 4> unused;
    View view;
  };
  constexpr const char* kName = "dlpack_exchange_api";
  const nb::object capsule = nb::getattr(array_type, "__dlpack_c_exchange_api__", nb::none());
  if (PyCapsule_IsValid(capsule.ptr(), kName) == 0) return nullptr;
  const auto* table = static_cast<const Table*>(PyCapsule_GetPointer(capsule.ptr(), kName));
  return table->major_version == 1 ? table->view : nullptr;
}

std::optional<nb::dlpack::dltensor> Shortcuts::view(nb::handle array) const {
  if (view_ == nullptr || !array.type().is(array_type_)) return std::nullopt;
  nb::dlpack::dltensor tensor;
  if (view_(array.ptr(), &tensor) == 0) return tensor;
  PyErr_Clear();  // The long way gives a better message.
  return std::nullopt;
}

nb::object Shortcuts::empty(const Array& like, const Type& type, const Shape& shape) const {
  if (!like.owner.type().is(array_type_)) return {};
  const bool is_on_host = like.device == kHost;
  if (!is_on_host && integer_of(call_back(current_gpu_)) != like.device) return {};
  const nb::handle dtype = dtypes_[std::ranges::find(kTypes, type) - kTypes.begin()];
  return call_back(is_on_host ? empty_on_host_ : empty_on_current_gpu_, tuple_of(shape),
                   tuple_of(packed_strides(shape)), dtype);
}

}  // namespace cudpp::python
