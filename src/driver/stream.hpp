#pragma once

#include "core/portable.hpp"
#include "driver/cuda_abi.hpp"

namespace cudpp::driver {

// A kernel that is loaded in one context, with its block size if that is fixed.
template <class Params>
struct Kernel {
  cuda::Function function = nullptr;
  u32 threads = 0;
};

struct Grid {
  u32 blocks;
  u32 threads;
  u32 shared_bytes;
};

// Names a stream of the current context, the legacy default one unless it is given another. Only
// `wait` and `copy_and_wait` wait.
class Stream {
 public:
  Stream() = default;
  explicit Stream(cuda::Stream handle) : handle_(handle) {}

  cuda::Stream handle() const { return handle_; }
  void wait() const;

  template <class Params>
  void launch(const Kernel<Params>& kernel, u32 blocks, Params params) const {
    launch(kernel, {blocks, kernel.threads, 0}, params);
  }

  template <class Params>
  void launch(const Kernel<Params>& kernel, Grid grid, Params params) const {
    launch(kernel.function, grid, &params);
  }

  // A cooperative launch: all the blocks are resident at once, and may wait at a common barrier.
  template <class Params>
  void launch_together(const Kernel<Params>& kernel, Grid grid, Params params) const {
    launch_together(kernel.function, grid, &params);
  }

  void zero(void* memory, u64 bytes) const;

  // Either side may be host memory, which the caller has back on return.
  static void copy_and_wait(void* to, const void* from, u64 bytes);

 private:
  void launch(cuda::Function function, Grid grid, void* params) const;
  void launch_together(cuda::Function function, Grid grid, void* params) const;

  cuda::Stream handle_ = nullptr;
};

}  // namespace cudpp::driver
