// The functions of cudpp_driver.h.
#include "cudpp/cudpp_driver.h"

#include "abi/call.hpp"
#include "core/error.hpp"
#include "cpu/parallel.hpp"
#include "driver/backend.hpp"
#include "driver/memory.hpp"

using cudpp::refuse;
using cudpp::abi::guarded;
namespace driver = cudpp::driver;

CUDPPResult cudppGetBackend(CUDPPBackend* backend) {
  return guarded(__func__, [&] {
    if (backend == nullptr) refuse("backend is null");
    *backend = driver::backend() == driver::Backend::kCuda ? CUDPP_BACKEND_CUDA : CUDPP_BACKEND_CPU;
  });
}

CUDPPResult cudppGetCurrentDeviceName(char* name, size_t size) {
  return guarded(__func__, [&] {
    const auto context = driver::context_for_new_work();
    const std::string text = context ? context->device().name : cudpp::cpu::describe();
    cudpp::abi::copy_text(text, "name", name, size);
  });
}

CUDPPResult cudppMalloc(void** pointer, size_t bytes) {
  return guarded(__func__, [&] {
    if (pointer == nullptr) refuse("pointer is null");
    *pointer = nullptr;
    *pointer = driver::allocate(bytes);
  });
}

CUDPPResult cudppFree(void* pointer) {
  return guarded(__func__, [&] { driver::release(pointer); });
}

CUDPPResult cudppMemcpy(void* to, const void* from, size_t bytes) {
  return guarded(__func__, [&] { driver::copy(to, from, bytes); });
}

CUDPPResult cudppSynchronize() { return guarded(__func__, driver::synchronize); }
