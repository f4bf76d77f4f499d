#include "abi/handles.hpp"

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
  CUDPPHandle latest = 0;
};

[[noreturn]] void refuse_handle(CUDPPHandle handle) {
  if (handle == CUDPP_INVALID_HANDLE) {
    throw Error(Fault::kHandle, "the handle is CUDPP_INVALID_HANDLE, so making it failed");
  }
  throw Error(Fault::kHandle, "handle ", handle, " is unknown or destroyed");
}

}  // namespace

CUDPPHandle add_handle(std::shared_ptr<driver::Resource> resource) {
  auto& table = immortal_across_fork<Table>();
  const std::scoped_lock lock(table.mutex);
  if (++table.latest == CUDPP_INVALID_HANDLE) ++table.latest;
  table.resources.emplace(table.latest, std::move(resource));
  return table.latest;
}

std::shared_ptr<driver::Resource> find_handle(CUDPPHandle handle) {
  auto& table = immortal_across_fork<Table>();
  const std::scoped_lock lock(table.mutex);
  const auto entry = table.resources.find(handle);
  if (entry == table.resources.end()) refuse_handle(handle);
  return entry->second;
}

void remove_handle(CUDPPHandle handle) {
  auto& table = immortal_across_fork<Table>();
  std::unique_lock lock(table.mutex);
  const auto entry = table.resources.extract(handle);
  lock.unlock();  // Freeing a large plan waits for the GPU.
  if (entry.empty()) refuse_handle(handle);
}

}  // namespace cudpp::abi
