// The emulator's version of src/kernels/common/copy.cuh.
#pragma once

#include "kernels/common/intrinsics.cuh"

namespace cudpp::kernels {

// A copy lands as late as it may, and until then its destination holds junk.
template <class T>
void start_copy(T* shared, const T* global) {
  require_multiple(
      reinterpret_cast<std::uintptr_t>(shared) | reinterpret_cast<std::uintptr_t>(global),
      sizeof(T));
  emulator::start_copy(shared, global, sizeof(T));
}

template <class T>
void start_copy_once(T* shared, const T* global) {
  start_copy(shared, global);
}

inline void finish_copies() { emulator::finish_copies(); }

}  // namespace cudpp::kernels
