#include "driver/stream.hpp"

#include "driver/api.hpp"

namespace cudpp::driver {

void Stream::wait() const { check(api().cuStreamSynchronize(handle_), "waiting for a stream"); }

void Stream::launch(cuda::Function function, Grid grid, void* params) const {
  check(api().cuLaunchKernel(function, grid.blocks, 1, 1, grid.threads, 1, 1, grid.shared_bytes,
                             handle_, &params, nullptr),
        "launching a kernel");
}

void Stream::launch_together(cuda::Function function, Grid grid, void* params) const {
  check(api().cuLaunchCooperativeKernel(function, grid.blocks, 1, 1, grid.threads, 1, 1,
                                        grid.shared_bytes, handle_, &params),
        "launching a cooperative kernel");
}

void Stream::zero(void* memory, u64 bytes) const {
  check(api().cuMemsetD8Async(address_of(memory), 0, bytes, handle_), "clearing scratch memory");
}

void Stream::copy_and_wait(void* to, const void* from, u64 bytes) {
  check(api().cuMemcpy(address_of(to), address_of(from), bytes), "copying memory");
}

}  // namespace cudpp::driver
