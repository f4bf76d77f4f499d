// Working on an array's device, whichever one the thread has current.
#pragma once

#include <list>

#include "array.hpp"

namespace cudpp::python {

// Lets go of the GIL, and binds a GPU's primary context, which is the one that frameworks use.
class OnDevice {
 public:
  explicit OnDevice(Device device);
  OnDevice(const OnDevice&) = delete;
  OnDevice& operator=(const OnDevice&) = delete;
  ~OnDevice();

 private:
  WithoutGil without_gil_;
  CUDPPHandle context_ = CUDPP_INVALID_HANDLE;
};

inline CUDPPPlace place_of(Device device) {
  return device == kHost ? CUDPP_PLACE_CPU : CUDPP_PLACE_GPU;
}

// A word on the host that a call writes a number to, which spares an allocation and a copy. It is
// zero at first, so a narrower number reads right. Use it with the GIL.
class Answer {
 public:
  explicit Answer(Device device);
  Answer(const Answer&) = delete;
  Answer& operator=(const Answer&) = delete;
  ~Answer();

  std::size_t* address() { return mapped_.empty() ? &on_host_ : mapped_.front(); }

 private:
  std::list<std::size_t*>& idle_;
  std::list<std::size_t*> mapped_;
  std::size_t on_host_ = 0;
};

// Memory of our own, for a framework that lends none. The capsule frees it.
nb::capsule allocate(Device device, std::size_t bytes);

}  // namespace cudpp::python
