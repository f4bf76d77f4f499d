// The kernels that were compiled into the emulator, by module and name.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace emulator {

struct Kernel {
  std::uint32_t most_threads;
  std::size_t params_bytes;
  void (*entry)(const void* params);
  std::uint32_t most_launch_bytes = 48U << 10;  // Of shared memory.
};

// The module is the stem of the source file.
bool register_kernel(const char* file, const char* name, Kernel kernel) noexcept;

// Null if there is none.
Kernel* find_kernel(std::string_view module, std::string_view name);

}  // namespace emulator
