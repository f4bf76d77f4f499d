// The library's own kernels. A built-in image is just its module's name.
#include <algorithm>
#include <cstdio>

#include "emulator/functions.hpp"
#include "emulator/scheduler.hpp"

namespace emulator::driver {
namespace {

// Look-back shows some faults only with few blocks resident, and others only with many.
Schedule next_schedule() {
  constexpr std::array<std::uint32_t, 5> kResidentBlocks{96, 1, 48, 5, 70};
  const std::uint64_t seed = settings().seed + 1000 * machine().counts.launches++;
  return {seed, kResidentBlocks[(seed + seed / 1000) % kResidentBlocks.size()],
          settings().shuffle_lanes};
}

Result launch(Function function, unsigned blocks, unsigned threads, unsigned shared_bytes,
              Stream stream, void** arguments) {
  const auto& kernel = *reinterpret_cast<const emulator::Kernel*>(function);
  const CUctx_st* green = lane_of(stream).green;
  if (blocks == 0 || blocks > ~0U >> 1 || threads == 0 || threads > kernel.most_threads ||
      threads % kLanes != 0 || shared_bytes > kernel.most_launch_bytes) {
    return Result::kInvalidValue;
  }
  const unsigned most_declared =
      std::min(48U << 10,
               settings().block_shared_bytes - (shared_bytes != 0 ? kernel.most_launch_bytes : 0));
  const Launch shape{blocks, threads, shared_bytes, most_declared};
  Schedule schedule = next_schedule();
  if (green != nullptr)
    schedule.resident_blocks = std::min(schedule.resident_blocks, green->multiprocessors);
  machine().counts.launched_blocks += blocks;
  const auto* first = static_cast<const char*>(arguments[0]);
  const auto params = std::make_shared<std::vector<char>>(first, first + kernel.params_bytes);
  const auto run = [&kernel, shape, schedule, params]() mutable {
    const auto failure = run_grid(kernel, shape, params->data(), schedule);
    if (failure) static_cast<void>(std::fprintf(stderr, "emulator: %s\n", failure->c_str()));
    ++schedule.seed;  // For a graph's next launch.
    return !failure;
  };
  return enqueue(stream, run, params);
}

}  // namespace

Result cuLibraryLoadData(Library* library, const void* image, Option* /*jit*/, void** /*values*/,
                         unsigned /*count*/, Option* /*options*/, void** /*values*/,
                         unsigned /*count*/) {
  if (const Result broken = break_captures_unless_relaxed(); broken != Result::kSuccess)
    return broken;
  return answer(library, reinterpret_cast<Library>(
                             const_cast<char*>(module_in(static_cast<const char*>(image)))));
}

Result cuLibraryGetKernel(Kernel* kernel, Library library, const char* name) {
  *kernel = reinterpret_cast<Kernel>(find_kernel(reinterpret_cast<const char*>(library), name));
  return *kernel != nullptr ? Result::kSuccess : Result::kNotFound;
}

Result cuKernelGetFunction(Function* function, Kernel kernel) {
  return in_context(current(), [&](CUctx_st& /*context*/) {
    return answer(function, reinterpret_cast<Function>(kernel));
  });
}

Result cuFuncSetAttribute(Function function, FunctionAttribute /*attribute*/, int bytes) {
  if (const auto result = allow_client_kernel(function, static_cast<unsigned>(bytes)))
    return *result;
  if (static_cast<unsigned>(bytes) > settings().block_shared_bytes) return Result::kInvalidValue;
  return answer(&reinterpret_cast<emulator::Kernel*>(function)->most_launch_bytes,
                static_cast<unsigned>(bytes));
}

Result cuLaunchKernel(Function function, unsigned blocks, unsigned grid_y, unsigned grid_z,
                      unsigned threads, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                      Stream stream, void** arguments, void** /*extra*/) {
  const auto as_client =
      launch_client_kernel(function, {blocks, grid_y, grid_z}, {threads, block_y, block_z},
                           shared_bytes, stream, arguments);
  if (as_client) return *as_client;
  if (grid_y * grid_z * block_y * block_z != 1) return Result::kInvalidValue;
  return launch(function, blocks, threads, shared_bytes, stream, arguments);
}

}  // namespace emulator::driver
