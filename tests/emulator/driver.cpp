// The emulated driver's functions. They are as strict as the documentation allows, and where the
// real driver's behaviour is undefined they end the process.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <string_view>

#include "client_driver_functions.hpp"
#include "emulator/machine.hpp"
#include "emulator/scheduler.hpp"

namespace emulator {
namespace {

using namespace cudpp::cuda;

[[noreturn]] void misuse(const char* what) {
  static_cast<void>(std::fprintf(stderr, "emulator: %s\n", what));
  std::abort();
}

void* pointer_to(Address address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

Context current() { return context_stack().empty() ? nullptr : context_stack().back(); }

// A primary context's handle outlives it; any other's dangles.
Context checked(Context context) {
  if (context != nullptr && context->id == 0 && context != machine().primary()) {
    misuse("a destroyed context was passed to the driver");
  }
  return context;
}

template <class Action>
Result in_context(Context context, Action action) {
  if (context == nullptr) return Result::kInvalidContext;
  return context->id == 0 ? Result::kContextIsDestroyed : action(*context);
}

Result drain(CUctx_st& context) {
  ++machine().counts.waits;
  for (; !context.queue.empty(); context.queue.pop_front()) {
    context.faulted = context.faulted || !context.queue.front()();
  }
  return context.faulted ? Result::kLaunchFailed : Result::kSuccess;
}

Result enqueue(std::function<bool()> work) {
  return in_context(current(), [&](CUctx_st& context) {
    if (context.faulted) return Result::kLaunchFailed;
    context.queue.push_back(std::move(work));
    return Result::kSuccess;
  });
}

void tear_down(CUctx_st& context) {
  drain(context);
  for (const auto& entry : context.allocations) machine().counts.live_bytes -= entry.second.bytes;
  context = {};
}

template <class T>
Result answer(T* where, T value) {
  *where = value;
  return Result::kSuccess;
}

// Devices

Result cuInit(unsigned /*flags*/) { return settings().init_result; }
Result cuGetErrorString(Result /*error*/, const char** text) {
  return answer(text, "emulated error");
}
Result cuDeviceGet(Device* device, int ordinal) { return answer(device, ordinal); }
Result cuDeviceGetCount(int* count) { return answer(count, settings().devices); }

Result cuDeviceGetName(char* name, int size, Device /*device*/) {
  name[settings().device_name.copy(name, static_cast<std::size_t>(size - 1))] = '\0';
  return Result::kSuccess;
}

Result cuDeviceGetAttribute(int* value, DeviceAttribute attribute, Device /*device*/) {
  switch (attribute) {
    case DeviceAttribute::kMultiprocessors:
      return answer(value, settings().multiprocessors);
    case DeviceAttribute::kComputeMajor:
      return answer(value, settings().compute_major);
    case DeviceAttribute::kMostBlockSharedBytes:
      return answer(value, static_cast<int>(settings().block_shared_bytes));
  }
  return Result::kInvalidValue;
}

// Contexts

Result cuDevicePrimaryCtxGetState(Device /*device*/, unsigned* flags, int* active) {
  *flags = 0;
  return answer(active, machine().primary()->id != 0 ? 1 : 0);
}

Result cuDevicePrimaryCtxRetain(Context* context, Device /*device*/) {
  if (machine().primary()->id == 0) machine().primary()->id = ++machine().latest_id;
  ++machine().primary_references;
  return answer(context, machine().primary());
}

Result cuDevicePrimaryCtxReset(Device /*device*/) {
  tear_down(*machine().primary());
  return Result::kSuccess;
}

Result cuDevicePrimaryCtxRelease(Device device) {
  if (machine().primary_references == 0) misuse("the primary context was released too often");
  return --machine().primary_references == 0 ? cuDevicePrimaryCtxReset(device) : Result::kSuccess;
}

Result cuCtxGetCurrent(Context* context) { return answer(context, current()); }

Result cuCtxPushCurrent(Context context) {
  context_stack().push_back(checked(context));
  return Result::kSuccess;
}

Result cuCtxPopCurrent(Context* context) {
  if (current() == nullptr) return Result::kInvalidContext;
  *context = current();
  context_stack().pop_back();
  return Result::kSuccess;
}

Result cuCtxSetCurrent(Context context) {
  if (current() != nullptr) context_stack().pop_back();
  return context != nullptr ? cuCtxPushCurrent(context) : Result::kSuccess;
}

Result cuCtxCreate(Context* context, unsigned /*flags*/, Device /*device*/) {
  auto& contexts = machine().contexts;
  auto* slot = std::find_if(contexts.begin() + 1, contexts.end(),
                            [](const CUctx_st& each) { return each.id == 0; });
  if (slot == contexts.end()) return Result::kOutOfMemory;
  slot->id = ++machine().latest_id;
  *context = slot;
  return cuCtxPushCurrent(slot);
}

Result cuCtxDestroy(Context context) {
  tear_down(*checked(context));
  if (current() == context) context_stack().pop_back();
  return Result::kSuccess;
}

Result cuCtxGetDevice(Device* device) {
  return in_context(current(), [&](CUctx_st& /*context*/) { return answer(device, 0); });
}

Result cuCtxGetId(Context context, ContextId* id) {
  return in_context(context != nullptr ? checked(context) : current(),
                    [&](CUctx_st& live) { return answer(id, live.id); });
}

Result cuCtxSynchronize() { return in_context(current(), drain); }
Result cuStreamSynchronize(Stream /*stream*/) { return cuCtxSynchronize(); }

// Memory

Result cuMemGetInfo(std::size_t* free, std::size_t* total) {
  *total = settings().memory_bytes;
  return answer(free, *total - machine().counts.live_bytes);
}

Result cuMemAlloc(Address* address, std::size_t bytes) {
  return in_context(current(), [&](CUctx_st& context) {
    if (bytes == 0) return Result::kInvalidValue;
    if (bytes > settings().memory_bytes - machine().counts.live_bytes) return Result::kOutOfMemory;
    JunkMemory memory = allocate_junk(bytes);
    *address = reinterpret_cast<Address>(memory.get());
    context.allocations[*address] = {std::move(memory), bytes, cuda::MemoryType::kDevice};
    machine().counts.live_bytes += bytes;
    ++machine().counts.allocations;
    return Result::kSuccess;
  });
}

// It lasts as long as its context.
Result cuMemAllocHost(void** pointer, std::size_t bytes) {
  Address address = 0;
  const Result result = cuMemAlloc(&address, bytes);
  if (result != Result::kSuccess) return result;
  current()->allocations[address].type = cuda::MemoryType::kHost;
  return answer(pointer, pointer_to(address));
}

// Does not wait for queued work, since the real one does not promise to.
Result cuMemFree(Address address) {
  return in_context(current(), [&](CUctx_st& context) {
    const auto entry = context.allocations.extract(address);
    if (entry.empty()) misuse("memory was freed twice, or in the wrong context");
    machine().counts.live_bytes -= entry.mapped().bytes;
    return Result::kSuccess;
  });
}

Result cuPointerGetAttribute(void* data, PointerAttribute attribute, Address address) {
  for (CUctx_st& context : machine().contexts) {
    auto after = context.allocations.upper_bound(address);
    if (after == context.allocations.begin()) continue;
    const auto& [start, allocation] = *--after;
    if (address - start >= allocation.bytes) continue;
    return attribute == PointerAttribute::kContext
               ? answer(static_cast<Context*>(data), &context)
               : answer(static_cast<cuda::MemoryType*>(data), allocation.type);
  }
  return Result::kInvalidValue;
}

// Only for the memory type, which is 0 for an unknown address.
// NOLINTNEXTLINE(readability-non-const-parameter): the signature is the driver's.
Result cuPointerGetAttributes(unsigned count, PointerAttribute* attributes, void** data,
                              Address address) {
  if (count != 1 || *attributes != PointerAttribute::kMemoryType) misuse("an unknown query");
  *static_cast<cuda::MemoryType*>(*data) = {};
  cuPointerGetAttribute(*data, *attributes, address);
  return Result::kSuccess;
}

Result cuMemcpy(Address to, Address from, std::size_t bytes) {
  const Result queued =
      enqueue([=] { return std::memcpy(pointer_to(to), pointer_to(from), bytes) != nullptr; });
  return queued == Result::kSuccess ? cuCtxSynchronize() : queued;
}

Result cuMemsetD8Async(Address to, unsigned char byte, std::size_t bytes, Stream /*stream*/) {
  return enqueue([=] { return std::memset(pointer_to(to), byte, bytes) != nullptr; });
}

// Kernels. An image is just its module's name.

Result cuLibraryLoadData(Library* library, const void* image, Option* /*jit*/, void** /*values*/,
                         unsigned /*count*/, Option* /*options*/, void** /*values*/,
                         unsigned /*count*/) {
  return answer(library, static_cast<Library>(const_cast<void*>(image)));
}

Result cuLibraryGetKernel(cuda::Kernel* kernel, Library library, const char* name) {
  *kernel =
      reinterpret_cast<cuda::Kernel>(find_kernel(reinterpret_cast<const char*>(library), name));
  return *kernel != nullptr ? Result::kSuccess : Result::kNotFound;
}

Result cuKernelGetFunction(Function* function, cuda::Kernel kernel) {
  return in_context(current(), [&](CUctx_st& /*context*/) {
    return answer(function, reinterpret_cast<Function>(kernel));
  });
}

// Look-back shows some faults only with few blocks resident, and others only with many.
Schedule next_schedule() {
  constexpr std::array<std::uint32_t, 5> kResidentBlocks{96, 1, 48, 5, 70};
  const std::uint64_t seed = settings().seed + 1000 * machine().counts.launches++;
  return {seed, kResidentBlocks[(seed + seed / 1000) % kResidentBlocks.size()],
          settings().shuffle_lanes};
}

Result cuFuncSetAttribute(Function function, FunctionAttribute /*attribute*/, int bytes) {
  if (static_cast<unsigned>(bytes) > settings().block_shared_bytes) return Result::kInvalidValue;
  return answer(&reinterpret_cast<emulator::Kernel*>(function)->most_launch_bytes,
                static_cast<unsigned>(bytes));
}

Result launch(Function function, unsigned blocks, unsigned threads, unsigned shared_bytes,
              bool cooperative, void** arguments) {
  const auto& kernel = *reinterpret_cast<const emulator::Kernel*>(function);
  const unsigned most_blocks =
      cooperative ? static_cast<unsigned>(settings().multiprocessors) : ~0U >> 1;
  if (blocks == 0 || blocks > most_blocks || threads == 0 || threads > kernel.most_threads ||
      threads % kLanes != 0 || shared_bytes > kernel.most_launch_bytes) {
    return Result::kInvalidValue;
  }
  const unsigned most_declared =
      std::min(48U << 10,
               settings().block_shared_bytes - (shared_bytes != 0 ? kernel.most_launch_bytes : 0));
  const Launch shape{blocks, threads, shared_bytes, most_declared, cooperative};
  Schedule schedule = next_schedule();
  if (cooperative) schedule.resident_blocks = blocks;
  const auto* first = static_cast<const char*>(arguments[0]);
  return enqueue(
      [&kernel, shape, schedule, params = std::vector<char>(first, first + kernel.params_bytes)] {
        const auto failure = run_grid(kernel, shape, params.data(), schedule);
        if (failure) static_cast<void>(std::fprintf(stderr, "emulator: %s\n", failure->c_str()));
        return !failure;
      });
}

Result cuLaunchKernel(Function function, unsigned blocks, unsigned grid_y, unsigned grid_z,
                      unsigned threads, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                      Stream /*stream*/, void** arguments, void** /*extra*/) {
  if (grid_y * grid_z * block_y * block_z != 1) return Result::kInvalidValue;
  return launch(function, blocks, threads, shared_bytes, false, arguments);
}

Result cuLaunchCooperativeKernel(Function function, unsigned blocks, unsigned grid_y,
                                 unsigned grid_z, unsigned threads, unsigned block_y,
                                 unsigned block_z, unsigned shared_bytes, Stream /*stream*/,
                                 void** arguments) {
  if (grid_y * grid_z * block_y * block_z != 1) return Result::kInvalidValue;
  return launch(function, blocks, threads, shared_bytes, true, arguments);
}

// Wraps a function in the lock, the count of calls and the failure on demand.
template <auto Implementation, class... Arguments>
Result entry(Arguments... arguments) {
  const std::scoped_lock lock(machine().mutex);
  if (++machine().counts.calls == machine().failing_call) return Result::kUnknown;
  return Implementation(arguments...);
}

template <auto Implementation, class... Arguments>
void* entry_for(Result (* /*signature*/)(Arguments...)) {
  return reinterpret_cast<void*>(&entry<Implementation, Arguments...>);
}

void* look_up(std::string_view symbol, int wanted_version) {
#define CUDPP_OFFER(name, version, ...)               \
  if (symbol == #name && wanted_version == (version)) \
    return entry_for<name>(static_cast<Result (*)(__VA_ARGS__)>(name));
  using Kernel = cuda::Kernel;
  CUDPP_FOR_EACH_DRIVER_FUNCTION(CUDPP_OFFER)
  CUDPP_FOR_EACH_CLIENT_FUNCTION(CUDPP_OFFER)
#undef CUDPP_OFFER
  return nullptr;
}

}  // namespace
}  // namespace emulator

using cudpp::cuda::Result;

extern "C" Result cuGetProcAddress_v2(const char* symbol, void** function, int version,
                                      std::uint64_t /*flags*/, cudpp::cuda::Option* /*status*/) {
  // The toolkit's stub library answers everything this way.
  if (emulator::settings().init_result == Result::kStubLibrary) return Result::kStubLibrary;
  *function = emulator::look_up(symbol, version);
  return *function != nullptr ? Result::kSuccess : Result::kNotFound;
}

extern "C" Result cuCtxGetCurrent(cudpp::cuda::Context* context) {
  const std::scoped_lock lock(emulator::machine().mutex);
  return emulator::cuCtxGetCurrent(context);
}
