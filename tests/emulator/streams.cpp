// Streams and events. Work runs only when something waits for it, and then only the work that must
// come first. That exposes a missing wait, a wrong stream, and memory that is freed too early.
#include <chrono>
#include <set>

#include "emulator/functions.hpp"

struct CUstream_st {
  std::uint64_t id = ++emulator::machine().latest_id;
};

struct CUevent_st {
  using Time = std::chrono::steady_clock::time_point;

  bool is_timed = true;
  std::uint64_t work = 0;  // That of its latest record.
  std::shared_ptr<std::optional<Time>> time;
};

namespace emulator::driver {
namespace {

constexpr std::uint64_t kDefaultStream = 0;

std::uint64_t id_of(Stream stream) { return stream != nullptr ? owned(stream).id : kDefaultStream; }

// Runs one piece of work, after all that it follows: the earlier work of its stream, what it
// awaits, and whatever the default stream orders.
Result run_up_to(CUctx_st& context, std::uint64_t last) {
  ++machine().counts.waits;
  std::set<std::uint64_t> needed{last};
  std::set<std::uint64_t> streams;
  for (auto work = context.queue.rbegin(); work != context.queue.rend(); ++work) {
    const bool is_ordered = streams.contains(work->stream) || streams.contains(kDefaultStream) ||
                            (work->stream == kDefaultStream && !streams.empty());
    if (!is_ordered && !needed.contains(work->id)) continue;
    needed.insert({work->id, work->awaited});
    streams.insert(work->stream);
  }
  for (const CUctx_st::Work& work : context.queue) {
    if (needed.contains(work.id)) context.faulted = context.faulted || !work.run();
  }
  context.queue.remove_if([&](const CUctx_st::Work& work) { return needed.contains(work.id); });
  return context.faulted ? Result::kLaunchFailed : Result::kSuccess;
}

}  // namespace

Result enqueue(Stream stream, std::function<bool()> run) {
  return in_context(current(), [&](CUctx_st& context) {
    if (context.faulted) return Result::kLaunchFailed;
    context.queue.push_back({++machine().latest_id, id_of(stream), 0, std::move(run)});
    return Result::kSuccess;
  });
}

Result drain(CUctx_st& context) {
  context.queue.push_back({++machine().latest_id, kDefaultStream, 0, [] { return true; }});
  return run_up_to(context, context.queue.back().id);
}

Result cuCtxSynchronize() { return in_context(current(), drain); }

Result cuStreamCreate(Stream* stream, unsigned flags) {
  if (flags != 0) misuse("only blocking streams are emulated");
  return create(stream);
}

Result cuStreamDestroy(Stream stream) { return destroy(stream); }

Result cuStreamSynchronize(Stream stream) {
  return in_context(current(), [&](CUctx_st& context) {
    const std::uint64_t id = id_of(stream);
    std::uint64_t last = 0;
    for (const CUctx_st::Work& work : context.queue) last = work.stream == id ? work.id : last;
    return run_up_to(context, last);
  });
}

Result cuStreamWaitEvent(Stream stream, Event event, unsigned /*flags*/) {
  const Result result = enqueue(stream, [] { return true; });
  if (result == Result::kSuccess) current()->queue.back().awaited = owned(event).work;
  return result;
}

Result cuEventCreate(Event* event, unsigned flags) {
  const Result result = create(event);
  if (result == Result::kSuccess) (*event)->is_timed = flags != kEventWithoutTiming;
  return result;
}

Result cuEventDestroy(Event event) { return destroy(event); }

Result cuEventRecord(Event event, Stream stream) {
  const auto time = std::make_shared<std::optional<CUevent_st::Time>>();
  const Result result = enqueue(stream, [time] {
    *time = std::chrono::steady_clock::now();
    return true;
  });
  if (result != Result::kSuccess) return result;
  owned(event).time = time;
  return answer(&event->work, current()->queue.back().id);
}

Result cuEventSynchronize(Event event) { return run_up_to(*current(), owned(event).work); }

Result cuEventElapsedTime(float* milliseconds, Event start, Event stop) {
  for (Event event : {start, stop}) {
    if (!owned(event).is_timed || !event->time || !*event->time) return Result::kInvalidValue;
  }
  const std::chrono::duration<float, std::milli> elapsed = **stop->time - **start->time;
  return answer(milliseconds, elapsed.count());
}

}  // namespace emulator::driver
