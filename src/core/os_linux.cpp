#include <dlfcn.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <thread>

#include "core/os.hpp"

namespace cudpp::os {
namespace {

constexpr const char* kDriverFile = "libcuda.so.1";

class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before_);
  }
  ~SignalsBlocked() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;

 private:
  sigset_t before_{};
};

u64 libraries_ever_loaded() {
  u64 count = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* first, std::size_t /*size*/, void* out) {
        *static_cast<u64*>(out) = first->dlpi_adds;
        return 1;
      },
      &count);
  return count;
}

}  // namespace

void* load_library(const std::string& file, std::string& reason) {
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) reason = dlerror();
  return library;
}

void* loaded_library(const std::string& file) {
  return dlopen(file.c_str(), RTLD_NOW | RTLD_NOLOAD);
}

void* symbol_in(void* library, const char* name) { return dlsym(library, name); }

std::string file_of(void* library) {
  const link_map* loaded = nullptr;
  return dlinfo(library, RTLD_DI_LINKMAP, &loaded) == 0 ? loaded->l_name : "";
}

std::vector<std::string> nvrtc_files(int major) {
  const std::string file = "libnvrtc.so." + std::to_string(major);
  const std::string toolkit = variable("CUDA_HOME");
  return {file, (toolkit.empty() ? "/usr/local/cuda" : toolkit) + "/lib64/" + file};
}

std::string library_search_settings() {
  return variable("LD_LIBRARY_PATH") + '\n' + variable("CUDA_HOME");
}

std::string cache_home() {
  if (std::string chosen = variable("XDG_CACHE_HOME"); chosen.starts_with('/')) return chosen;
  const std::string home = variable("HOME");
  return home.empty() ? home : home + "/.cache";
}

bool make_private_folder(const std::string& path) {
  mkdir(path.c_str(), S_IRWXU);
  struct stat found {};
  // Whoever owns a link can point it elsewhere.
  if (lstat(path.c_str(), &found) != 0 || found.st_uid != geteuid()) return false;
  return stat(path.c_str(), &found) == 0 && S_ISDIR(found.st_mode) && found.st_uid == geteuid() &&
         (found.st_mode & (S_IRWXG | S_IRWXO)) == 0;
}

bool load_cuda_driver(std::string& reason) { return load_library(kDriverFile, reason) != nullptr; }

void* cuda_driver_symbol(const char* name) {
  // Finding that it is not loaded means a search of the library path, which takes tens of µs.
  static std::atomic<u64> loaded_when_absent = 0;
  const u64 loaded = libraries_ever_loaded();
  if (loaded == loaded_when_absent) return nullptr;
  void* library = dlopen(kDriverFile, RTLD_NOW | RTLD_NOLOAD);
  if (library == nullptr) {
    loaded_when_absent = loaded;
    return nullptr;
  }
  void* symbol = dlsym(library, name);
  dlclose(library);
  return symbol;
}

u64 physical_memory_bytes() {
  return static_cast<u64>(sysconf(_SC_PHYS_PAGES)) * static_cast<u64>(sysconf(_SC_PAGESIZE));
}

u32 usable_processors() {
  std::array<cpu_set_t, 16> sets{};  // One holds only 1,024 processors.
  if (sched_getaffinity(0, sizeof sets, sets.data()) != 0)
    return std::thread::hardware_concurrency();
  return static_cast<u32>(CPU_COUNT_S(sizeof sets, sets.data()));
}

bool is_unreadable(const void* address) {
  char byte = 0;
  const iovec to{&byte, 1};
  const iovec from{const_cast<void*>(address), 1};
  return process_vm_readv(getpid(), &to, 1, &from, 1, 0) < 0 && errno == EFAULT;
}

void start_worker(std::function<void()> work) {
  const SignalsBlocked inherited;
  std::thread(std::move(work)).detach();
}

void around_fork(void (*before)(), void (*in_parent)(), void (*in_child)()) {
  pthread_atfork(before, in_parent, in_child);
}

}  // namespace cudpp::os
