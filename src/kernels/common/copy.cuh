// Copies to shared memory, which from Ampere on run beside the kernel. What a thread has copied may
// be read once it has called finish_copies() and passed a barrier.
#pragma once

#include "kernels/common/intrinsics.cuh"

namespace cudpp::kernels {

// Of 4, 8 or 16 bytes.
template <class T>
CUDPP_DEVICE void start_copy(T* shared, const T* global) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(
                   static_cast<u32>(__cvta_generic_to_shared(shared))),
               "l"(global), "n"(sizeof(T)));
#else
  *shared = *global;
#endif
}

// Of 16 bytes that the kernel reads once. It skips L1, which shared memory may leave little of.
template <class T>
CUDPP_DEVICE void start_copy_once(T* shared, const T* global) {
  static_assert(sizeof(T) == 16);
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(
                   static_cast<u32>(__cvta_generic_to_shared(shared))),
               "l"(global));
#else
  *shared = *global;
#endif
}

CUDPP_DEVICE void finish_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

}  // namespace cudpp::kernels
