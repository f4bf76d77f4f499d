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
  std::unordered_map<CUDPPHandle, std::shared_ptr<plan::Plan>> plans;
  CUDPPHandle latest = 0;
};

[[noreturn]] void refuse_handle(CUDPPHandle handle) {
  if (handle == CUDPP_INVALID_HANDLE) {
    throw Error(Fault::kHandle, "the handle is CUDPP_INVALID_HANDLE, so its planning failed");
  }
  throw Error(Fault::kHandle, "handle ", handle, " is unknown or destroyed");
}

}  // namespace

CUDPPHandle add_plan(std::shared_ptr<plan::Plan> plan) {
  auto& table = immortal_across_fork<Table>();
  const std::scoped_lock lock(table.mutex);
  if (++table.latest == CUDPP_INVALID_HANDLE) ++table.latest;
  table.plans.emplace(table.latest, std::move(plan));
  return table.latest;
}

std::shared_ptr<plan::Plan> find_plan(CUDPPHandle handle) {
  auto& table = immortal_across_fork<Table>();
  const std::scoped_lock lock(table.mutex);
  const auto entry = table.plans.find(handle);
  if (entry == table.plans.end()) refuse_handle(handle);
  return entry->second;
}

void remove_plan(CUDPPHandle handle) {
  auto& table = immortal_across_fork<Table>();
  std::unique_lock lock(table.mutex);
  const auto entry = table.plans.extract(handle);
  lock.unlock();  // Freeing a large plan waits for the GPU.
  if (entry.empty()) refuse_handle(handle);
}

}  // namespace cudpp::abi
