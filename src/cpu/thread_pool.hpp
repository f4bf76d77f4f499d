// The threads of the CPU back end.
#pragma once

#include "core/portable.hpp"

namespace cudpp::cpu {

// A reference to a callable that takes a task's number. Unlike std::function it never allocates.
class TaskRef {
 public:
  template <class Task>
  explicit TaskRef(const Task& task)
      : task_(&task),
        call_([](const void* erased, u64 index) { (*static_cast<const Task*>(erased))(index); }) {}

  void operator()(u64 index) const { call_(task_, index); }

 private:
  const void* task_;
  void (*call_)(const void*, u64);
};

// One a processor, or as many as CUDPP_CPU_THREADS says. Throws if that is not a valid count.
u32 thread_count();

// Runs tasks 0 to count - 1, which must not throw, and returns when all are done. They start in
// order, so a task may wait for an earlier one. While the pool serves another job, or if its
// threads could not start, the calling thread runs them all.
void run_tasks(u64 count, TaskRef task);

}  // namespace cudpp::cpu
