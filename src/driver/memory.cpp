#include "driver/memory.hpp"

#include "core/error.hpp"
#include "driver/api.hpp"
#include "driver/registry.hpp"

namespace cudpp::driver {
namespace {

struct Allocation {
  Buffer buffer;
  HomeId home;
};

using Allocations = Registry<Allocation>;

template <class Value>
Value attribute_of(const void* pointer, cuda::PointerAttribute attribute) {
  Value value{};
  check(ask_pointer(pointer, attribute, value), "asking where an array is");
  return value;
}

cuda::MemoryType memory_type(const void* pointer) {
  return attribute_of<cuda::MemoryType>(pointer, cuda::PointerAttribute::kMemoryType);
}

}  // namespace

void* allocate(u64 bytes, MemoryKind kind) {
  const auto context = context_for_new_work();
  if (bytes == 0) return nullptr;
  Buffer buffer = context ? Buffer::on_device(context->id(), bytes, kind) : Buffer::on_host(bytes);
  void* pointer = buffer.data();
  Allocations::get().add(pointer, {std::move(buffer), home_of(context.get())});
  return pointer;
}

void release(void* pointer) {
  if (pointer == nullptr || Allocations::get().remove(pointer)) return;
  refuse(
      "the pointer is not from cudppMalloc, cudppMallocPitch or cudppAllocate, or is already "
      "freed");
}

u64 allocations_in(HomeId home) { return Allocations::get().count_in(home); }

void check_range(std::string_view name, const void* start, u64 bytes, const Context* current) {
  if (start == nullptr) refuse(name, " is null");
  auto& allocations = Allocations::get();
  const std::scoped_lock lock(allocations.mutex);
  const auto after = allocations.entries.upper_bound(start);
  if (after == allocations.entries.begin()) return;
  const Buffer& buffer = std::prev(after)->second.buffer;
  const u64 offset = address_of(start) - address_of(buffer.data());
  if (offset >= buffer.bytes()) return;

  const bool passes_end = bytes > buffer.bytes() - offset;
  const bool is_out_of_reach =
      current == nullptr && buffer.is_from_driver() && buffer.kind() == MemoryKind::kDevice;
  if (!passes_end && !is_out_of_reach) return;
  // Once its context has gone, the address may be someone else's.
  if (buffer.is_from_driver() && buffer.live_context() == nullptr) return;
  if (is_out_of_reach) refuse(name, " is GPU memory, but this thread works on the CPU");
  refuse(name, " passes the end of its allocation: ", bytes, " bytes from offset ", offset, " of ",
         buffer.bytes());
}

bool is_on_device(const void* pointer) { return memory_type(pointer) == cuda::MemoryType::kDevice; }

bool is_known_to_driver(const void* pointer) { return memory_type(pointer) != cuda::MemoryType{}; }

bool is_managed(const void* pointer) {
  return attribute_of<u32>(pointer, cuda::PointerAttribute::kIsManaged) != 0;
}

}  // namespace cudpp::driver
