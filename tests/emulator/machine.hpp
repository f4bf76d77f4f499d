// The state of the emulated driver: its contexts, their memory and their queued work.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "emulator/control.hpp"
#include "emulator/junk_memory.hpp"

struct CUctx_st {
  struct Allocation {
    emulator::JunkMemory memory;
    std::uint64_t bytes;
    cudpp::cuda::MemoryType type;
  };

  cudpp::cuda::ContextId id = 0;  // 0 while destroyed.
  std::map<cudpp::cuda::Address, Allocation> allocations;
  // Work runs only when something waits for it, which exposes memory that is freed too early.
  // Each item returns whether it succeeded.
  std::deque<std::function<bool()>> queue;
  bool faulted = false;
};

namespace emulator {

namespace cuda = cudpp::cuda;

struct Machine {
  std::mutex mutex;
  // The first is the primary context. Slots are reused, as the real driver reuses addresses.
  std::array<CUctx_st, 8> contexts;
  std::map<std::size_t, std::vector<cuda::Context>> context_stacks;
  cuda::ContextId latest_id = 0;
  int primary_references = 0;
  Counts counts{};
  std::uint64_t failing_call = 0;

  cuda::Context primary() { return contexts.data(); }
};

Machine& machine();

// The calling thread's contexts, the current one last. Hold the machine's mutex.
std::vector<cuda::Context>& context_stack();

}  // namespace emulator
