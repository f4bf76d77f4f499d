// What differs between Linux and Windows.
#pragma once

#include <cstdlib>
#include <functional>
#include <string>
#include <vector>

#include "core/portable.hpp"

// The CUDA driver's calling convention, which differs from C's only on 32-bit Windows.
#ifdef _WIN32
#define CUDPP_DRIVER_CALL __stdcall
#else
#define CUDPP_DRIVER_CALL
#endif

namespace cudpp::os {

// For good. Returns false, and says why, if there is none.
bool load_cuda_driver(std::string& reason);

// Null unless the process has loaded a driver, by any means, and it has that symbol.
void* cuda_driver_symbol(const char* name);

// A library is loaded for good. Each of these gives null if there is none.
void* load_library(const std::string& file, std::string& reason);
void* loaded_library(const std::string& file);
void* symbol_in(void* library, const char* name);

std::string file_of(void* library);

// Where to look for NVRTC of that major version, and the variables that steer such a search.
std::vector<std::string> nvrtc_files(int major);
std::string library_search_settings();

// Of the environment. Empty if it is not set.
inline std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// Where the user's programs keep their caches. Empty if there is no such place.
std::string cache_home();

// Makes it unless it exists. False if that fails, or if others could use it.
bool make_private_folder(const std::string& path);

u64 physical_memory_bytes();

// Those that the calling thread may run on, or 0 if the system will not say.
u32 usable_processors();

// Whether reading the byte would fault. False if the system will not say.
bool is_unreadable(const void* address);

// Starts a detached thread that never takes a signal meant for the client.
void start_worker(std::function<void()> work);

// Each may be null.
void around_fork(void (*before)(), void (*in_parent)(), void (*in_child)());

}  // namespace cudpp::os
