// A packed array of any framework, and the types that its items may have.
#pragma once

#include <nanobind/ndarray.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "interpreter.hpp"

namespace cudpp::python {

struct Type {
  using Kind = nb::dlpack::dtype_code;

  const char* name;
  Kind kind;
  std::uint8_t bytes;
  CUDPPType in_library;

  bool operator==(const Type& other) const { return kind == other.kind && bytes == other.bytes; }
  bool is_integer() const { return kind == Kind::Int || kind == Kind::UInt; }
  bool is_float() const { return kind == Kind::Float || kind == Kind::Bfloat; }
  nb::dlpack::dtype in_dlpack() const {
    return {static_cast<std::uint8_t>(kind), static_cast<std::uint8_t>(bytes * 8), 1};
  }
};

inline constexpr Type kBool{"bool", Type::Kind::Bool, 1, CUDPP_UINT8};
inline constexpr Type kByte{"uint8", Type::Kind::UInt, 1, CUDPP_UINT8};
inline constexpr Type kInt64{"int64", Type::Kind::Int, 8, CUDPP_INT64};
inline constexpr Type kUInt64{"uint64", Type::Kind::UInt, 8, CUDPP_UINT64};
inline constexpr Type kFloat32{"float32", Type::Kind::Float, 4, CUDPP_FLOAT32};
inline constexpr Type kFloat64{"float64", Type::Kind::Float, 8, CUDPP_FLOAT64};
inline constexpr std::array kTypes{kFloat32,
                                   kFloat64,
                                   Type{"float16", Type::Kind::Float, 2, CUDPP_FLOAT16},
                                   Type{"bfloat16", Type::Kind::Bfloat, 2, CUDPP_BFLOAT16},
                                   kInt64,
                                   Type{"int32", Type::Kind::Int, 4, CUDPP_INT32},
                                   Type{"int16", Type::Kind::Int, 2, CUDPP_INT16},
                                   Type{"int8", Type::Kind::Int, 1, CUDPP_INT8},
                                   kUInt64,
                                   Type{"uint32", Type::Kind::UInt, 4, CUDPP_UINT32},
                                   Type{"uint16", Type::Kind::UInt, 2, CUDPP_UINT16},
                                   kByte,
                                   kBool};

inline const Type& type_named(std::string_view name) {
  const auto* found = std::ranges::find(kTypes, name, &Type::name);
  if (found == kTypes.end()) raise_type_error(name, " is no type that cudpp takes");
  return *found;
}

// A GPU's number, or the host.
using Device = int;
inline constexpr Device kHost = -1;

inline std::string name_of(Device device) {
  return device == kHost ? "the host" : text("GPU ", device);
}

using Shape = std::vector<std::size_t>;

inline std::size_t product_of(std::span<const std::size_t> sizes) {
  return std::accumulate(sizes.begin(), sizes.end(), std::size_t{1}, std::multiplies<>());
}

inline nb::object tuple_of(const Shape& shape) {
  nb::object sizes = nb::steal(PyTuple_New(std::ssize(shape)));
  if (!sizes.is_valid()) throw nb::python_error();
  for (Py_ssize_t axis = 0; const std::size_t size : shape)
    PyTuple_SetItem(sizes.ptr(), axis++, nb::cast(size).release().ptr());
  return sizes;
}

// As Python prints it.
inline std::string name_of(const Shape& shape) {
  std::string sizes;
  for (const std::size_t size : shape) sizes += text(sizes.empty() ? "" : ", ", size);
  return text("(", sizes, shape.size() == 1 ? ",)" : ")");
}

// One that is left out has no owner, no type and a null address.
struct Array {
  const char* name = "";
  nb::object owner;
  void* data = nullptr;
  Type type{};
  Shape shape;
  Device device = kHost;

  explicit operator bool() const { return owner.is_valid(); }
  std::size_t size() const { return product_of(shape); }
};

inline void check_one_dimension(const Array& array) {
  if (array.shape.size() == 1) return;
  raise_value_error(array.name, " must have one dimension, but has the shape ",
                    name_of(array.shape));
}

inline void check_fewer_than(const Array& array, int bits) {
  if (array.size() >> bits == 0) return;
  raise_value_error(array.name, " has ", array.size(), " items, but must have fewer than 2^", bits);
}

inline void check_same_shape(const Array& array, const Array& other) {
  if (array.shape == other.shape) return;
  raise_value_error(array.name, " has the shape ", name_of(array.shape), ", but ", other.name,
                    " has ", name_of(other.shape));
}

inline void check_same_type(const Array& array, const Array& other) {
  if (array.type == other.type) return;
  raise_type_error(array.name, " holds ", array.type.name, ", but ", other.name, " holds ",
                   other.type.name);
}

inline void check_holds_positions(const Array& array) {
  if (array.type.is_integer() && array.type.bytes >= sizeof(std::int32_t)) return;
  raise_type_error(array.name, " must be integers of 32 or 64 bits, and not ", array.type.name);
}

}  // namespace cudpp::python
