#include "cpu/thread_pool.hpp"

#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <charconv>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <new>
#include <string_view>
#include <thread>

#include "core/error.hpp"
#include "core/immortal.hpp"

namespace cudpp::cpu {
namespace {

constexpr u32 kMostThreads = 1024;

u32 choose_thread_count() {
  const char* setting = std::getenv("CUDPP_CPU_THREADS");
  const std::string_view text = setting != nullptr ? setting : "";
  if (text.empty()) return std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
  u32 count = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, count).ptr != end || count == 0 || count > kMostThreads) {
    throw Error(Fault::kSystem, "CUDPP_CPU_THREADS is \"", text,
                "\", but must be a number from 1 to ", kMostThreads);
  }
  return count;
}

struct Job {
  u64 count;
  TaskRef task;
  std::atomic<u64> next{0};
  std::fenv_t float_mode{};  // The caller's, so that it does not matter which thread takes a task.

  void work() {
    for (u64 index = next++; index < count; index = next++) task(index);
  }
};

class ThreadPool {
 public:
  void run(Job& job) {
    const bool shared = offer(job);
    job.work();
    if (!shared) return;
    std::unique_lock lock(mutex_);
    seats_ = 0;
    left_.wait(lock, [this] { return working_ == 0; });
    job_ = nullptr;
  }

 private:
  bool offer(Job& job) {
    const u64 helpers = std::min<u64>(thread_count(), job.count) - 1;
    std::fegetenv(&job.float_mode);
    const std::scoped_lock lock(mutex_);
    if (job_ != nullptr) return false;
    start_workers(helpers);
    job_ = &job;
    seats_ = helpers;
    for (u64 i = 0; i < helpers; ++i) offered_.notify_one();
    return true;
  }

  // Workers inherit a mask of all signals, and so never take one that was meant for the client.
  void start_workers(u64 wanted) noexcept {
    if (workers_ >= wanted) return;
    sigset_t all;
    sigset_t callers;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &callers);
    try {
      for (; workers_ < wanted; ++workers_) std::thread([this] { serve(); }).detach();
    } catch (const std::exception&) {
      // The job runs on the threads that there are.
    }
    pthread_sigmask(SIG_SETMASK, &callers, nullptr);
  }

  [[noreturn]] void serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
      offered_.wait(lock, [this] { return seats_ > 0; });
      --seats_;
      ++working_;
      Job& job = *job_;
      lock.unlock();
      std::fesetenv(&job.float_mode);
      job.work();
      lock.lock();
      if (--working_ == 0) left_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable offered_;
  std::condition_variable left_;
  Job* job_ = nullptr;
  u64 workers_ = 0;
  u64 seats_ = 0;  // How many more workers may join the job.
  u64 working_ = 0;
};

// A forked child has none of the workers, and may have inherited a locked mutex.
ThreadPool& pool() {
  auto& pool = immortal<ThreadPool>();
  [[maybe_unused]] static const int registered =
      pthread_atfork(nullptr, nullptr, [] { new (&immortal<ThreadPool>()) ThreadPool; });
  return pool;
}

}  // namespace

u32 thread_count() {
  static const u32 count = choose_thread_count();
  return count;
}

void run_tasks(u64 count, TaskRef task) {
  Job job{count, task};
  if (count > 1) {
    pool().run(job);
  } else {
    job.work();
  }
}

}  // namespace cudpp::cpu
