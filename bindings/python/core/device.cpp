#include "device.hpp"

#include <atomic>
#include <bit>
#include <future>
#include <map>
#include <new>

namespace cudpp::python {
namespace {

// Asks for a plan on a GPU, since its refusal says why there is none.
[[noreturn]] void raise_no_gpu(Device device) {
  const CUDPPPlanInfo info{.size = sizeof info, .itemType = CUDPP_INT32, .place = CUDPP_PLACE_GPU};
  CUDPPHandle plan = CUDPP_INVALID_HANDLE;
  const bool has_others = cudppCreatePlan(&plan, &info) == CUDPP_SUCCESS;
  throw std::runtime_error(text("cudpp cannot use ", name_of(device), ": ",
                                has_others ? "CUDA does not list it" : cudppGetLastErrorMessage()));
}

CUDPPHandle adopt_primary_context(Device device) {
  int gpus_and_cpu = 0;
  check(cudppGetDeviceCount(&gpus_and_cpu));
  if (device >= gpus_and_cpu - 1) raise_no_gpu(device);
  CUDPPHandle context = CUDPP_INVALID_HANDLE;
  check(cudppSetDevice(device));
  check(cudppAdoptContext(&context));
  return context;
}

CUDPPHandle primary_context(Device device) {
  static std::array<std::atomic<CUDPPHandle>, 256> adopted;
  std::atomic<CUDPPHandle>& context = adopted.at(static_cast<std::size_t>(device));
  // On a thread of its own, since picking a device would change the caller's. Two threads may both
  // adopt it, which costs a handle.
  if (context == 0) context = std::async(std::launch::async, adopt_primary_context, device).get();
  return context;
}

constexpr std::align_val_t kHostAlignment{64};  // JAX copies what is less aligned.

void free_on_host(void* memory) noexcept { operator delete(memory, kHostAlignment); }

// It waits for all the GPU's work, so for the framework's uses of the memory too.
void free_on_gpu(void* memory) noexcept {
  const WithoutGil without_gil;
  cudppFree(memory);
}

// They are never freed, since daemon threads outlive static objects.
std::list<std::size_t*>& idle_words(Device device) {
  static auto* const of_devices = new std::map<Device, std::list<std::size_t*>>;
  return (*of_devices)[device];
}

}  // namespace

OnDevice::OnDevice(Device device) {
  if (device == kHost) return;
  const CUDPPHandle context = primary_context(device);
  check(cudppBindContext(context));
  context_ = context;
}

OnDevice::~OnDevice() {
  if (context_ != CUDPP_INVALID_HANDLE) cudppUnbindContext(context_);
}

Answer::Answer(Device device) : idle_(idle_words(device)) {
  static_assert(std::endian::native == std::endian::little);
  if (device == kHost) return;
  if (!idle_.empty()) {
    mapped_.splice(mapped_.begin(), idle_, idle_.begin());
  } else {
    const OnDevice on_device(device);
    void* memory = nullptr;
    check(cudppAllocate(&memory, sizeof(std::size_t), CUDPP_MEMORY_MAPPED));
    mapped_.push_front(static_cast<std::size_t*>(memory));
  }
  *address() = 0;
}

Answer::~Answer() { idle_.splice(idle_.begin(), mapped_); }

nb::capsule allocate(Device device, std::size_t bytes) {
  bytes = std::max<std::size_t>(bytes, 1);  // A capsule cannot hold null.
  void* memory = nullptr;
  if (device == kHost) {
    memory = operator new(bytes, kHostAlignment, std::nothrow);
    if (memory == nullptr) throw OutOfMemory(text("allocating ", bytes, " bytes failed"));
    return {memory, free_on_host};
  }
  {
    const OnDevice on_device(device);
    // Its result does not tell a lack of memory from other failures, but its message does.
    if (cudppMalloc(&memory, bytes) != CUDPP_SUCCESS) throw OutOfMemory(cudppGetLastErrorMessage());
  }
  return {memory, free_on_gpu};
}

}  // namespace cudpp::python
