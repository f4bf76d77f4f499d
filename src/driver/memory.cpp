#include "driver/memory.hpp"

#include <cstring>
#include <mutex>
#include <unordered_map>

#include "core/error.hpp"
#include "core/immortal.hpp"
#include "driver/api.hpp"
#include "driver/backend.hpp"
#include "driver/stream.hpp"

namespace cudpp::driver {
namespace {

struct Allocations {
  std::mutex mutex;
  std::unordered_map<void*, Buffer> buffers;
};

}  // namespace

void* allocate(u64 bytes) {
  const auto context = context_for_new_work();
  if (bytes == 0) return nullptr;
  Buffer buffer = context ? Buffer::on_device(context->id(), bytes) : Buffer::on_host(bytes);
  void* pointer = buffer.data();
  auto& allocations = immortal_across_fork<Allocations>();
  const std::scoped_lock lock(allocations.mutex);
  // An entry at this address can only be left from a context that has been destroyed.
  allocations.buffers.insert_or_assign(pointer, std::move(buffer));
  return pointer;
}

void release(void* pointer) {
  if (pointer == nullptr) return;
  auto& allocations = immortal_across_fork<Allocations>();
  std::unique_lock lock(allocations.mutex);
  const auto entry = allocations.buffers.extract(pointer);
  lock.unlock();  // Freeing waits for the GPU.
  if (entry.empty()) refuse("the pointer is not from cudppMalloc, or is already freed");
}

void copy(void* to, const void* from, u64 bytes) {
  if (bytes == 0) return;
  if (to == nullptr || from == nullptr) refuse(to == nullptr ? "to" : "from", " is null");
  if (context_for_new_work()) {
    Stream::copy_and_wait(to, from, bytes);
  } else {
    std::memcpy(to, from, bytes);
  }
}

// The query for a single attribute fails on plain host memory, which compute-sanitizer reports.
bool is_on_device(const void* pointer) {
  cuda::PointerAttribute attribute = cuda::PointerAttribute::kMemoryType;
  cuda::MemoryType type{};
  void* answer = &type;
  check(api().cuPointerGetAttributes(1, &attribute, &answer, address_of(pointer)),
        "asking where an array is");
  return type == cuda::MemoryType::kDevice;
}

void synchronize() {
  if (context_for_new_work()) check(api().cuCtxSynchronize(), "waiting for the device");
}

}  // namespace cudpp::driver
