// Chooses between the GPU and the CPU: the GPU if the process has one, unless a thread picks.
#pragma once

#include <memory>
#include <optional>

#include "driver/compiler/compiler.hpp"
#include "driver/context/context.hpp"

namespace cudpp::driver {

enum class Backend { kCpu, kCuda };

// Decided once for the process. A failure throws, and the next call tries again.
bool has_gpu();

// Whether that has already been decided for the GPU.
bool has_started_gpu();

// Both are 0 if the process has no GPU.
int gpu_count();
int driver_version();

// What to compile for.
inline Target target_of(const Context& context) {
  return {context.device().compute_capability(), driver_version()};
}

// The index of the one with the most bandwidth, of those that can run the library's kernels.
std::optional<int> fastest_gpu();

// The calling thread's.
Backend backend();

// The context that new plans and memory belong to, or null on the CPU back end.
std::shared_ptr<Context> context_for_new_work();

// The thread's current CUDA context, even if the thread has picked the CPU. Throws if there is no
// GPU.
std::shared_ptr<Context> current_gpu_context();

// As context_for_new_work(), for what only a GPU can do, which `work` names.
std::shared_ptr<Context> gpu_context_for(std::string_view work);

// Tells the contexts of both back ends apart. CUDA's count up from 0, and the CPU's from here.
using HomeId = u64;
inline constexpr HomeId kDefaultCpuHome = u64{1} << 63;
inline constexpr HomeId kNoCpuHome = 0;

// `current` is what context_for_new_work() gave.
HomeId home_of(const Context* current);

// Refuses what belongs to a home on the other back end, or to another of the CPU's. ContextScope
// tells CUDA's contexts apart.
void check_thread_may_use(HomeId home, std::string_view noun);

// Sends the thread's new work to a CPU context, or with kNoCpuHome to the default back end.
// Returns the choice before.
HomeId pick_cpu(HomeId home);

}  // namespace cudpp::driver
