#include "framework.hpp"

#include <algorithm>

#include "device.hpp"

namespace cudpp::python {
namespace {

using Tensor = nb::dlpack::dltensor;

const Type* find_type(nb::dlpack::dtype type) {
  const auto* found = std::ranges::find(kTypes, type, &Type::in_dlpack);
  return found != kTypes.end() ? found : nullptr;
}

Device device_of(const char* name, nb::dlpack::device device) {
  switch (device.device_type) {
    case nb::device::cpu::value:
    case nb::device::cuda_host::value:
      return kHost;
    case nb::device::cuda::value:
    case nb::device::cuda_managed::value:
      return device.device_id;
    default:
      raise_value_error(name, " is neither on the host nor on a CUDA GPU");
  }
}

void* start_of(const Tensor& tensor) {
  return static_cast<char*>(tensor.data) + tensor.byte_offset;
}

// With items of a known type, aligned, and with no gaps.
bool is_usable(const Tensor& tensor) {
  const Type* type = find_type(tensor.dtype);
  if (type == nullptr) return false;
  bool is_packed = reinterpret_cast<std::uintptr_t>(start_of(tensor)) % type->bytes == 0;
  std::int64_t items = 1;
  for (int axis = tensor.ndim - 1; axis >= 0 && tensor.strides != nullptr; --axis) {
    if (tensor.shape[axis] == 0) return true;
    is_packed &= tensor.shape[axis] == 1 || tensor.strides[axis] == items;
    items *= tensor.shape[axis];
  }
  return is_packed;
}

Array array_of(const char* name, nb::object owner, const Tensor& tensor) {
  return {name,
          std::move(owner),
          start_of(tensor),
          *find_type(tensor.dtype),
          Shape(tensor.shape, tensor.shape + tensor.ndim),
          device_of(name, tensor.device)};
}

}  // namespace

Framework::Framework(nb::handle library)
    : shortcuts_(library),
      packed_(library.attr("packed")),
      export_(library.attr("export")),
      empty_(library.attr("empty")),
      adopt_(library.attr("adopt")),
      stream_(library.attr("stream")),
      out_of_memory_(library.attr("out_of_memory")) {}

Array Framework::read(const char* name, nb::handle array) const {
  return view(name, nb::borrow(array), false);
}

Array Framework::view(const char* name, nb::object array, bool is_known_packed) const {
  if (const auto tensor = shortcuts_.view(array); tensor && is_usable(*tensor)) {
    Array found = array_of(name, array, *tensor);
    if (is_known_packed || !shortcuts_.is_lazy(array)) return found;
  }

  if (!is_known_packed) array = call_back(packed_, array, name);
  nb::ndarray<nb::ro> exported;
  if (!nb::try_cast(call_back(export_, array), exported, false))
    raise_type_error(name, " cannot be passed by DLPack");
  // The array keeps its memory alive, so the export need not last.
  const Tensor tensor{const_cast<void*>(exported.data()),
                      {exported.device_type(), exported.device_id()},
                      static_cast<std::int32_t>(exported.ndim()),
                      exported.dtype(),
                      const_cast<std::int64_t*>(exported.shape_ptr()),
                      const_cast<std::int64_t*>(exported.stride_ptr())};
  if (!is_usable(tensor)) raise_value_error(name, " has a layout that cudpp cannot read");
  return array_of(name, std::move(array), tensor);
}

Array Framework::allocate(const Array& like, const Type& type, const Shape& shape) const {
  constexpr const char* kName = "a result";
  if (!lends_memory()) {
    nb::capsule memory = python::allocate(like.device, product_of(shape) * type.bytes);
    return {kName, memory, memory.data(), type, shape, like.device};
  }
  nb::object made = shortcuts_.empty(like, type, shape);
  if (!made.is_valid()) made = call_back(empty_, like.owner, tuple_of(shape), type.name);
  return view(kName, std::move(made), true);
}

nb::object Framework::hand_over(const Array& array, const Array& like) const {
  if (lends_memory()) return array.owner;
  const bool is_on_gpu = array.device != kHost;
  nb::ndarray<nb::array_api> exported(array.data, array.shape.size(), array.shape.data(),
                                      array.owner, nullptr, array.type.in_dlpack(),
                                      is_on_gpu ? nb::device::cuda::value : nb::device::cpu::value,
                                      is_on_gpu ? array.device : 0);
  return call_back(adopt_, exported.cast(), like.owner);
}

nb::object Framework::hand_over_first(Array array, std::size_t count, const Array& like) const {
  if (count == array.shape.front()) return hand_over(array, like);
  if (lends_memory()) return call_back(array.owner.attr("__getitem__"), nb::slice(count));
  array.shape.front() = count;
  return hand_over(array, like);
}

CUDPPStream Framework::current_stream(Device device) const {
  if (device == kHost) return nullptr;
  void* stream = PyLong_AsVoidPtr(call_back(stream_, device).ptr());
  if (stream == nullptr && PyErr_Occurred() != nullptr) throw nb::python_error();
  return static_cast<CUDPPStream>(stream);
}

void Framework::raise(const OutOfMemory& error) const {
  const nb::object exception = call_back(out_of_memory_, error.what());
  PyErr_SetObject(exception.type().ptr(), exception.ptr());
  throw nb::python_error();
}

}  // namespace cudpp::python
