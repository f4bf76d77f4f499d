#include "driver/cuda/module.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "core/error.hpp"
#include "core/immortal.hpp"
#include "driver/cuda/api.hpp"
#include "driver/cuda/capture.hpp"
#include "driver/cuda/images.hpp"

namespace cudpp::driver {
namespace {

class Modules {
 public:
  cuda::Result load(cuda::Library& library, std::string_view module) {
    const std::scoped_lock lock(mutex_);
    Module& kept = modules_[std::string(module)];
    library = kept.library;
    if (library != nullptr) return cuda::Result::kSuccess;
    const void* code = kept.added_code.empty() ? embedded_code(module) : kept.added_code.c_str();
    const cuda::Result result =
        api().cuLibraryLoadData(&library, code, nullptr, nullptr, 0, nullptr, nullptr, 0);
    if (result == cuda::Result::kSuccess) kept.library = library;
    return result;
  }

  bool has_added(const std::string& module) {
    const std::scoped_lock lock(mutex_);
    return !modules_[module].added_code.empty();
  }

  void add(const std::string& module, std::string code) {
    const std::scoped_lock lock(mutex_);
    if (std::string& kept = modules_[module].added_code; kept.empty()) kept = std::move(code);
  }

 private:
  struct Module {
    std::string added_code;
    cuda::Library library = nullptr;
  };

  static const void* embedded_code(std::string_view module) {
    const auto images = embedded_images();
    const auto image = std::ranges::find(images, module, &Image::module);
    if (image == images.end()) throw Error(Fault::kSystem, "this build has no module ", module);
    return image->code;
  }

  std::mutex mutex_;
  std::map<std::string, Module> modules_;
};

}  // namespace

bool has_module(const std::string& module) { return immortal<Modules>().has_added(module); }

void add_module(const std::string& module, std::string code) {
  immortal<Modules>().add(module, std::move(code));
}

cuda::Result load_function(cuda::Function& function, std::string_view module,
                           const std::string& name, u32 shared_bytes) {
  constexpr auto kSuccess = cuda::Result::kSuccess;
  const OutsideCapture outside;
  cuda::Library library = nullptr;
  cuda::Kernel kernel = nullptr;
  cuda::Result result = immortal<Modules>().load(library, module);
  if (result == kSuccess) result = api().cuLibraryGetKernel(&kernel, library, name.c_str());
  if (result == kSuccess) result = api().cuKernelGetFunction(&function, kernel);
  if (result != kSuccess || shared_bytes == 0) return result;
  return api().cuFuncSetAttribute(function, cuda::FunctionAttribute::kMostLaunchSharedBytes,
                                  static_cast<int>(shared_bytes));
}

}  // namespace cudpp::driver
