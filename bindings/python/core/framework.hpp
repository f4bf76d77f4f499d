// Reads and makes one framework's arrays, through the Python object that knows its ways.
#pragma once

#include "shortcuts.hpp"

namespace cudpp::python {

class Framework {
 public:
  // The methods that it calls are those of `Library`, in _libraries/base.py.
  explicit Framework(nb::handle library);

  // Copies the array only if its items are not packed and aligned.
  Array read(const char* name, nb::handle array) const;

  // Uninitialised, and on the device of `like`.
  Array allocate(const Array& like, const Type& type, const Shape& shape) const;

  // An array from allocate(), as the framework's own. Without lends_memory() its work must be done.
  nb::object hand_over(const Array& array, const Array& like) const;

  // The same, for the first items of an array of one dimension.
  nb::object hand_over_first(Array array, std::size_t count, const Array& like) const;

  CUDPPStream current_stream(Device device) const;

  bool lends_memory() const { return adopt_.is_none(); }

  [[noreturn]] void raise(const OutOfMemory& error) const;

 private:
  Array view(const char* name, nb::object array, bool is_known_packed) const;

  Shortcuts shortcuts_;
  nb::object packed_, export_, empty_, adopt_, stream_, out_of_memory_;
};

}  // namespace cudpp::python
