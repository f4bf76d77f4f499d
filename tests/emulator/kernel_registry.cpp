#include "emulator/kernel_registry.hpp"

#include <filesystem>
#include <map>
#include <string>
#include <utility>

#include "core/immortal.hpp"

namespace emulator {

using Kernels = std::map<std::pair<std::string, std::string>, Kernel>;

bool register_kernel(const char* file, const char* name, Kernel kernel) noexcept {
  const std::string module = std::filesystem::path(file).stem();
  return cudpp::immortal<Kernels>().insert({{module, name}, kernel}).second;
}

Kernel* find_kernel(std::string_view module, std::string_view name) {
  auto& kernels = cudpp::immortal<Kernels>();
  const auto found = kernels.find({std::string(module), std::string(name)});
  return found != kernels.end() ? &found->second : nullptr;
}

}  // namespace emulator
