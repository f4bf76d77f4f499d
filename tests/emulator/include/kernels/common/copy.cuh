// The emulator's version of src/kernels/common/copy.cuh.
#pragma once

#include "kernels/common/intrinsics.cuh"

namespace cudpp::kernels {

inline void prepare_copies() { emulator::prepare_copies(); }

// A copy lands as late as it may, and until then its destination holds junk.
inline void start_copy(u32* shared, const u32* global) {
  emulator::start_copy(shared, global, sizeof(u32));
}

inline void start_block_copy(u8* shared, const u8* global, u32 bytes) {
  emulator::start_copies();
  if (thread_index() != 0 || bytes == 0) return;
  require_multiple(
      reinterpret_cast<std::uintptr_t>(shared) | reinterpret_cast<std::uintptr_t>(global) | bytes,
      16);
  emulator::start_copy(shared, global, bytes);
}

inline void finish_copies() { emulator::finish_copies(); }

}  // namespace cudpp::kernels
