// Reads and makes a framework's usual arrays without running any Python.
#pragma once

#include <optional>

#include "array.hpp"

namespace cudpp::python {

class Shortcuts {
 public:
  // From `Library.shortcuts`, in _libraries/base.py. With None there, none ever applies.
  explicit Shortcuts(nb::handle library);

  // It lasts until the array next changes.
  std::optional<nb::dlpack::dltensor> view(nb::handle array) const;

  // Whether the memory of an array that has a view does not hold its values yet.
  bool is_lazy(nb::handle array) const { return is_true(call_back(is_lazy_, array)); }

  // An invalid object if there is no shortcut.
  nb::object empty(const Array& like, const Type& type, const Shape& shape) const;

 private:
  using View = int (*)(void* array, nb::dlpack::dltensor* view);

  static View view_of(nb::handle array_type);

  nb::object array_type_, is_lazy_, empty_on_host_, empty_on_current_gpu_, current_gpu_;
  nb::tuple dtypes_;
  View view_ = nullptr;
};

}  // namespace cudpp::python
