// The emulated driver's functions. They are as strict as the documentation allows, and where the
// real driver's behaviour is undefined they end the process. All run under the machine's mutex.
#pragma once

#include <optional>

#include "emulator/kernel_registry.hpp"
#include "emulator/machine.hpp"
#include "harness/client_driver_functions.hpp"

namespace emulator::driver {

using namespace cudpp::cuda;
using cudpp::cuda::Kernel;

#define CUDPP_DECLARE_FUNCTION(name, version, ...) Result name(__VA_ARGS__);
CUDPP_FOR_EACH_DRIVER_FUNCTION(CUDPP_DECLARE_FUNCTION)
CUDPP_FOR_EACH_OPTIONAL_DRIVER_FUNCTION(CUDPP_DECLARE_FUNCTION)
CUDPP_FOR_EACH_CLIENT_FUNCTION(CUDPP_DECLARE_FUNCTION)
CUDPP_FOR_EACH_GREEN_FUNCTION(CUDPP_DECLARE_FUNCTION)
#undef CUDPP_DECLARE_FUNCTION

[[noreturn]] void misuse(const char* what);

inline void* pointer_to(Address address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <class T>
Result answer(T* where, T value) {
  *where = value;
  return Result::kSuccess;
}

inline Context current_handle() {
  return context_stack().empty() ? nullptr : context_stack().back();
}

inline Context current_green() {
  return current_handle() != nullptr && current_handle()->primary != nullptr ? current_handle()
                                                                             : nullptr;
}

// The context that has the memory and the queue.
inline Context current() {
  return current_green() != nullptr ? current_green()->primary : current_handle();
}

template <class Action>
Result in_context(Context context, Action action) {
  if (context == nullptr) return Result::kInvalidContext;
  return context->id == 0 ? Result::kContextIsDestroyed : action(*context);
}

// A new stream, event, module or graphics resource of the current context.
template <class Object>
Result create(Object** made) {
  return in_context(current(), [&](CUctx_st& context) {
    const auto object = std::make_shared<Object>();
    context.objects[object.get()] = object;
    ++machine().counts.live_objects;
    return answer(made, object.get());
  });
}

// The object, which must be a live one of the current context.
template <class Object>
Object& owned(Object* object) {
  if (current() == nullptr || !current()->objects.contains(object)) {
    misuse("an object is destroyed, or of another context");
  }
  return *object;
}

template <class Object>
Result destroy(Object* object) {
  current()->objects.erase(&owned(object));
  --machine().counts.live_objects;
  return Result::kSuccess;
}

struct Lane {
  std::uint64_t id;
  bool is_blocking;
  Context green;  // If any.
};

Lane lane_of(Stream stream);

// `run` returns whether it succeeded.
Result enqueue(Stream stream, std::function<bool()> run,
               std::shared_ptr<std::vector<char>> params = nullptr);

// Breaks the captures that the action conflicts with, and then returns the error to give.
Result break_captures_unless_relaxed();
Result break_captures(CUctx_st& context,
                      const std::function<bool(std::uint64_t, const CUctx_st::Capture&)>& conflicts,
                      Result error);

// Runs all the queued work. The first breaks every capture, and the second none.
Result drain(CUctx_st& context);
Result run_all(CUctx_st& context);

// For an event, a wait or a free, which cannot be captured.
Result enqueue_marker(Stream stream, std::function<bool()> run);

// Waits for nothing.
Result release_memory(Address address, MemoryType type);

bool is_known_address(Address address);
CaptureMode thread_capture_mode();

// The name under which an image's kernels are registered. One from the stand-in for NVRTC is
// loaded.
const char* module_in(const char* image);

// None if the function is one of the library's.
std::optional<Result> launch_client_kernel(Function function, std::array<unsigned, 3> blocks,
                                           std::array<unsigned, 3> threads, unsigned shared_bytes,
                                           Stream stream, void** arguments);
std::optional<Result> allow_client_kernel(Function function, unsigned shared_bytes);

}  // namespace emulator::driver
