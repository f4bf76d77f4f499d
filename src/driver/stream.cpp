#include "driver/stream.hpp"

#include "driver/api.hpp"

namespace cudpp::driver {

void Stream::launch(cuda::Function function, u32 blocks, u32 threads, void* params) const {
  check(api().cuLaunchKernel(function, blocks, 1, 1, threads, 1, 1, 0, handle_, &params, nullptr),
        "launching a kernel");
}

void Stream::zero(void* memory, u64 bytes) const {
  check(api().cuMemsetD8Async(address_of(memory), 0, bytes, handle_), "clearing scratch memory");
}

void Stream::copy(void* to, const void* from, u64 bytes) const {
  check(api().cuMemcpyAsync(address_of(to), address_of(from), bytes, handle_), "copying memory");
}

void Stream::copy_and_wait(void* to, const void* from, u64 bytes) {
  check(api().cuMemcpy(address_of(to), address_of(from), bytes), "copying memory");
}

}  // namespace cudpp::driver
