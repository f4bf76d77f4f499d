#include "driver/api.hpp"

#include <dlfcn.h>

#include "core/error.hpp"

namespace cudpp::driver {
namespace {

constexpr const char* kDriverFile = "libcuda.so.1";

cuda::Functions functions;

template <class Function>
cuda::Result resolve(cuda::GetProcAddress lookup, Function& function, const char* name,
                     int version) {
  void* address = nullptr;
  const cuda::Result result =
      lookup(name, &address, version, cuda::kLegacyStreamFunctions, nullptr);
  if (result == cuda::Result::kStubLibrary) return result;
  if (result != cuda::Result::kSuccess || address == nullptr) {
    throw Error(Fault::kSystem, "the CUDA driver does not provide ", name, " (error ",
                static_cast<int>(result), ")");
  }
  function = reinterpret_cast<Function>(address);
  return result;
}

// False for the toolkit's stub library, which has no functions to give.
bool resolve_all(cuda::GetProcAddress lookup) {
  bool is_stub = false;
#define CUDPP_RESOLVE(name, version, ...) \
  is_stub |= resolve(lookup, functions.name, #name, version) == cuda::Result::kStubLibrary;
  CUDPP_FOR_EACH_DRIVER_FUNCTION(CUDPP_RESOLVE)
#undef CUDPP_RESOLVE
  return !is_stub;
}

}  // namespace

std::optional<std::string> start_driver() {
  void* library = dlopen(kDriverFile, RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) return concat("there is no CUDA driver (", dlerror(), ")");

  const auto lookup =
      reinterpret_cast<cuda::GetProcAddress>(dlsym(library, cuda::kGetProcAddressSymbol));
  if (lookup == nullptr) throw Error(Fault::kSystem, "the CUDA driver is older than CUDA 12.0");

  const cuda::Result started =
      resolve_all(lookup) ? functions.cuInit(0) : cuda::Result::kStubLibrary;
  if (started == cuda::Result::kStubLibrary) return "the CUDA driver is a stub";
  int devices = 0;
  if (started != cuda::Result::kNoDevice) {
    check(started, "starting the CUDA driver");
    check(functions.cuDeviceGetCount(&devices), "counting CUDA devices");
  }
  if (devices == 0) return "there is no CUDA device";
  return std::nullopt;
}

const cuda::Functions& api() { return functions; }

void check(cuda::Result result, std::string_view action) {
  if (result == cuda::Result::kSuccess) return;
  const char* reason = nullptr;
  functions.cuGetErrorString(result, &reason);
  throw Error(Fault::kSystem, action, " failed: ", reason != nullptr ? reason : "unknown error",
              " (CUDA error ", static_cast<int>(result), ")");
}

bool thread_has_cuda_context() {
  void* library = dlopen(kDriverFile, RTLD_NOW | RTLD_NOLOAD);
  if (library == nullptr) return false;
  // By symbol, since this signature has never changed and drivers of any age must answer.
  const auto get_current =
      reinterpret_cast<decltype(functions.cuCtxGetCurrent)>(dlsym(library, "cuCtxGetCurrent"));
  cuda::Context context = nullptr;
  const bool answered = get_current != nullptr && get_current(&context) == cuda::Result::kSuccess;
  dlclose(library);
  return answered && context != nullptr;
}

}  // namespace cudpp::driver
