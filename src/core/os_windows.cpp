#include <windows.h>

#include <thread>

#include "core/os.hpp"

namespace cudpp::os {
namespace {

constexpr const char* kDriverFile = "nvcuda.dll";

// Workers and thread-end callbacks outlive a FreeLibrary, so the DLL must too.
[[gnu::constructor]] void stay_loaded() {
  HMODULE self = nullptr;
  GetModuleHandleExA(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                     kDriverFile, &self);
}

void* load_from(DWORD places, const std::string& file, std::string& reason) {
  void* library = LoadLibraryExA(file.c_str(), nullptr, places);
  const DWORD error = GetLastError();
  if (library == nullptr) reason = file + ": Windows error " + std::to_string(error);
  return library;
}

}  // namespace

// Not from the working folder, where anyone may have left a file of that name.
void* load_library(const std::string& file, std::string& reason) {
  return load_from(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS, file, reason);
}

void* loaded_library(const std::string& file) { return GetModuleHandleA(file.c_str()); }

void* symbol_in(void* library, const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name));
}

std::string file_of(void* library) {
  std::string file(MAX_PATH, '\0');
  file.resize(GetModuleFileNameA(static_cast<HMODULE>(library), file.data(), MAX_PATH));
  return file;
}

std::vector<std::string> nvrtc_files(int major) {
  const std::string file = "nvrtc64_" + std::to_string(major) + "0_0.dll";
  const std::string toolkit = variable("CUDA_PATH");
  if (toolkit.empty()) return {file};
  return {file, toolkit + R"(\bin\x64\)" + file, toolkit + R"(\bin\)" + file};
}

std::string library_search_settings() { return variable("CUDA_PATH"); }

std::string cache_home() { return variable("LOCALAPPDATA"); }

// It takes the rights of its parent, which for the usual one are the user's alone.
bool make_private_folder(const std::string& path) {
  return CreateDirectoryA(path.c_str(), nullptr) != 0 || GetLastError() == ERROR_ALREADY_EXISTS;
}

bool load_cuda_driver(std::string& reason) {
  return load_from(LOAD_LIBRARY_SEARCH_SYSTEM32, kDriverFile, reason) != nullptr;
}

void* cuda_driver_symbol(const char* name) {
  void* library = GetModuleHandleA(kDriverFile);
  return library != nullptr ? symbol_in(library, name) : nullptr;
}

u64 physical_memory_bytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

u32 usable_processors() {
  DWORD_PTR of_process = 0;
  DWORD_PTR of_system = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &of_process, &of_system);
  // The masks are 0 for a process that spans groups of 64 processors.
  return of_process != 0 ? static_cast<u32>(std::popcount(of_process))
                         : std::thread::hardware_concurrency();
}

bool is_unreadable(const void* address) {
  char byte = 0;
  return ReadProcessMemory(GetCurrentProcess(), address, &byte, 1, nullptr) == 0;
}

// Windows has neither signals for threads nor fork.
void start_worker(std::function<void()> work) { std::thread(std::move(work)).detach(); }
void around_fork(void (* /*before*/)(), void (* /*in_parent*/)(), void (* /*in_child*/)()) {}

}  // namespace cudpp::os
