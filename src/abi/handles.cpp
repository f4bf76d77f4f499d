#include "abi/handles.hpp"

#include <atomic>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "core/error.hpp"
#include "core/immortal.hpp"

namespace cudpp::abi {
namespace {

struct Table {
  std::mutex mutex;
  std::unordered_map<CUDPPHandle, std::shared_ptr<driver::Resource>> resources;
};

[[noreturn]] void refuse_handle(CUDPPHandle handle) {
  if (handle == CUDPP_INVALID_HANDLE) {
    throw Error(Fault::kHandle, "the handle is CUDPP_INVALID_HANDLE, so making it failed");
  }
  throw Error(Fault::kHandle, "handle ", handle, " is unknown or destroyed");
}

}  // namespace

CUDPPHandle new_handle() {
  static std::atomic<u64> latest = 0;
  u64 handle = ++latest;
  if (handle == CUDPP_INVALID_HANDLE) handle = ++latest;
  if (!std::in_range<CUDPPHandle>(handle)) {
    throw Error(Fault::kSystem, "this 32-bit process has used all of its handles");
  }
  return static_cast<CUDPPHandle>(handle);
}

CUDPPHandle add_handle(std::shared_ptr<driver::Resource> resource, CUDPPHandle handle) {
  auto& table = immortal_across_fork<Table>();
  const std::scoped_lock lock(table.mutex);
  table.resources[handle] = std::move(resource);  // On failure it is destroyed outside the lock.
  return handle;
}

std::shared_ptr<driver::Resource> find_handle(CUDPPHandle handle) {
  auto& table = immortal_across_fork<Table>();
  const std::scoped_lock lock(table.mutex);
  const auto entry = table.resources.find(handle);
  if (entry == table.resources.end()) refuse_handle(handle);
  return entry->second;
}

bool drop_handle(CUDPPHandle handle) noexcept {
  auto& table = immortal_across_fork<Table>();
  std::unique_lock lock(table.mutex);
  const auto entry = table.resources.extract(handle);
  lock.unlock();  // Freeing a large plan waits for the GPU.
  return !entry.empty();
}

void remove_handle(CUDPPHandle handle) {
  if (!drop_handle(handle)) refuse_handle(handle);
}

}  // namespace cudpp::abi
