#pragma once

namespace cudpp {

// The process's one T. It is never destroyed, because clients call from their static destructors.
template <class T>
T& immortal() {
  static T* const instance = new T;
  return *instance;
}

}  // namespace cudpp
