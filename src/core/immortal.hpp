#pragma once

#include "core/os.hpp"

namespace cudpp {

// The process's one T. It is never destroyed, because clients call from their static destructors.
template <class T>
T& immortal() {
  static T* const instance = new T;
  return *instance;
}

// The same for a T with a `mutex`, which a forked child must not inherit locked.
template <class T>
T& immortal_across_fork() {
  constexpr auto kUnlock = [] { immortal<T>().mutex.unlock(); };
  T& instance = immortal<T>();
  [[maybe_unused]] static const bool is_registered =
      (os::around_fork([] { immortal<T>().mutex.lock(); }, kUnlock, kUnlock), true);
  return instance;
}

}  // namespace cudpp
