#pragma once

#include <map>
#include <mutex>
#include <utility>

#include "core/immortal.hpp"
#include "driver/backend.hpp"

namespace cudpp::driver {

// What clients own through a bare pointer, by address. An Entry has a `home`. Entries are destroyed
// outside the lock, since that may wait for the GPU.
template <class Entry>
struct Registry {
  static Registry& get() { return immortal_across_fork<Registry>(); }

  // An entry already at this address can only be left from a context that has been destroyed.
  void add(const void* address, Entry entry) {
    const std::scoped_lock lock(mutex);
    entries.insert_or_assign(address, std::move(entry));
  }

  // False if there was none.
  bool remove(const void* address) {
    std::unique_lock lock(mutex);
    const auto removed = entries.extract(address);
    lock.unlock();
    return !removed.empty();
  }

  void remove_all_of(HomeId home) {
    decltype(entries) removed;
    const std::scoped_lock lock(mutex);
    for (auto entry = entries.begin(); entry != entries.end();) {
      const auto visited = entry++;
      if (visited->second.home == home) removed.insert(entries.extract(visited));
    }
  }

  std::mutex mutex;
  std::map<const void*, Entry> entries;
};

}  // namespace cudpp::driver
