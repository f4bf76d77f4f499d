// A handle of the library's that a Python object owns.
#pragma once

#include <nanobind/stl/unique_ptr.h>

#include <memory>

#include "device.hpp"

namespace cudpp::python {

struct Owned {
  using Destroy = CUDPPResult (*)(CUDPPHandle);

  // Calls make(&handle) on the device, without the GIL. With no `destroy` the handle is only lent.
  template <class Make>
  static std::unique_ptr<Owned> made_by(Make make, Destroy destroy, Device device) {
    auto owned = std::make_unique<Owned>(device);
    const OnDevice on_device(device);
    check(make(&owned->handle));
    owned->destroy = destroy;
    return owned;
  }

  explicit Owned(Device own_device) : device(own_device) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;
  ~Owned() {
    const WithoutGil without_gil;
    if (destroy != nullptr) destroy(handle);
  }

  CUDPPHandle handle = CUDPP_INVALID_HANDLE;
  Destroy destroy = nullptr;
  Device device;
};

inline Device checked_gpu(Device gpu) {
  if (gpu < 0 || gpu > UINT8_MAX) raise_value_error("gpu = ", gpu, " is no GPU's number");
  return gpu;
}

inline CUDPPStream stream_at(std::uintptr_t address) {
  return reinterpret_cast<CUDPPStream>(address);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace cudpp::python
