#pragma once

#include "core/portable.hpp"
#include "driver/cuda_abi.hpp"

namespace cudpp::driver {

// A kernel that is loaded in one context, with the block size that it was compiled for.
template <class Params>
struct Kernel {
  cuda::Function function = nullptr;
  u32 threads = 0;
};

// The legacy default stream of the current context. Only `copy_and_wait` waits.
class Stream {
 public:
  template <class Params>
  void launch(const Kernel<Params>& kernel, u32 blocks, Params params) const {
    launch(kernel.function, blocks, kernel.threads, &params);
  }

  void zero(void* memory, u64 bytes) const;
  void copy(void* to, const void* from, u64 bytes) const;

  // Either side may be host memory, which the caller has back on return.
  static void copy_and_wait(void* to, const void* from, u64 bytes);

 private:
  void launch(cuda::Function function, u32 blocks, u32 threads, void* params) const;

  cuda::Stream handle_ = nullptr;
};

}  // namespace cudpp::driver
