#include "driver/buffer.hpp"

#include <cstddef>
#include <limits>
#include <new>

#include "core/error.hpp"
#include "driver/api.hpp"

namespace cudpp::driver {
namespace {

// A remembered context handle may dangle, so ask the driver which live context owns the address.
// If that is not the one that allocated it, the memory went with its context.
cuda::Context live_owner(const void* memory, cuda::ContextId expected) {
  cuda::Context owner = nullptr;
  cuda::ContextId id = 0;
  const bool found = api().cuPointerGetAttribute(&owner, cuda::PointerAttribute::kContext,
                                                 address_of(memory)) == cuda::Result::kSuccess &&
                     owner != nullptr && api().cuCtxGetId(owner, &id) == cuda::Result::kSuccess;
  return found && id == expected ? owner : nullptr;
}

}  // namespace

Buffer Buffer::on_host(u64 bytes) {
  void* memory =
      bytes <= u64{std::numeric_limits<std::ptrdiff_t>::max()} ? operator new (
                                                                     bytes,
                                                                     std::align_val_t{kAlignment},
                                                                     std::nothrow)
                                                               : nullptr;
  if (memory == nullptr) {
    throw Error(Fault::kSystem, "allocating ", bytes, " bytes failed: out of memory");
  }
  return {memory, bytes, Release{}};
}

Buffer Buffer::on_device(cuda::ContextId current_context, u64 bytes) {
  cuda::Address address = 0;
  check(api().cuMemAlloc(&address, bytes), concat("allocating ", bytes, " bytes"));
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the driver's addresses are integers.
  return {reinterpret_cast<void*>(address), bytes, Release{current_context}};
}

void Buffer::Release::operator()(void* memory) const {
  if (!context) {
    operator delete (memory, std::align_val_t{kAlignment});
    return;
  }
  cuda::Context owner = live_owner(memory, *context);
  if (owner == nullptr || api().cuCtxPushCurrent(owner) != cuda::Result::kSuccess) return;
  // cuMemFree is not documented to wait for queued work. Errors have nobody to go to.
  api().cuStreamSynchronize(nullptr);
  api().cuMemFree(address_of(memory));
  api().cuCtxPopCurrent(&owner);
}

}  // namespace cudpp::driver
