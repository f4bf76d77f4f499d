// Streams and events. Work runs only when something waits for it, and then only the work that must
// come first. That exposes a missing wait, a wrong stream, and memory that is freed too early.
#include <chrono>
#include <set>

#include "emulator/functions.hpp"

struct CUstream_st {
  std::uint64_t id = ++emulator::machine().latest_id;
  bool is_blocking = true;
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

Result outcome(const CUctx_st& context) {
  return context.faulted ? Result::kLaunchFailed : Result::kSuccess;
}

template <class IsNeeded>
Result run_where(CUctx_st& context, IsNeeded is_needed) {
  ++machine().counts.waits;
  for (const CUctx_st::Work& work : context.queue) {
    if (is_needed(work)) context.faulted = context.faulted || !work.run();
  }
  context.queue.remove_if(is_needed);
  return outcome(context);
}

// Runs one piece of work, after all that it follows: the earlier work of its stream, what it
// awaits, and whatever the default stream orders.
Result run_up_to(CUctx_st& context, std::uint64_t last) {
  if (const Result broken = break_captures_unless_relaxed(); broken != Result::kSuccess)
    return broken;
  std::set<std::uint64_t> needed{last};
  std::set<std::uint64_t> streams;
  bool has_blocking = false;
  for (auto work = context.queue.rbegin(); work != context.queue.rend(); ++work) {
    const bool is_ordered = streams.contains(work->stream) ||
                            (work->is_blocking && streams.contains(kDefaultStream)) ||
                            (work->stream == kDefaultStream && has_blocking);
    if (!is_ordered && !needed.contains(work->id)) continue;
    needed.insert({work->id, work->awaited});
    streams.insert(work->stream);
    has_blocking = has_blocking || work->is_blocking;
  }
  return run_where(context, [&](const CUctx_st::Work& work) { return needed.contains(work.id); });
}

// For what cannot be captured.
Result break_capture_of(CUctx_st& context, Lane lane) {
  return break_captures(
      context,
      [&](std::uint64_t stream, const CUctx_st::Capture& capture) {
        return stream == lane.id || (lane.id == kDefaultStream && capture.is_blocking);
      },
      lane.id == kDefaultStream ? Result::kCaptureImplicit : Result::kCaptureUnsupported);
}

// Events within graphs are not emulated.
Result enqueue_uncaptured(Stream stream, std::function<bool()> run) {
  return in_context(current(), [&](CUctx_st& context) {
    const Lane lane = lane_of(stream);
    if (const Result broken = break_capture_of(context, lane); broken != Result::kSuccess)
      return broken;
    if (!context.faulted) {
      context.queue.push_back(
          {++machine().latest_id, lane.id, lane.is_blocking, 0, std::move(run)});
    }
    return outcome(context);
  });
}

}  // namespace

Lane lane_of(Stream stream) {
  thread_local const std::uint64_t per_thread = ++machine().latest_id;
  const auto number = reinterpret_cast<std::uintptr_t>(stream);
  if (number <= kPerThreadStream)
    return {number == kPerThreadStream ? per_thread : kDefaultStream, true};
  return {owned(stream).id, stream->is_blocking};
}

Result enqueue(Stream stream, std::function<bool()> run,
               std::shared_ptr<std::vector<char>> params) {
  return in_context(current(), [&](CUctx_st& context) {
    const auto capture = context.captures.find(lane_of(stream).id);
    if (capture == context.captures.end()) return enqueue_uncaptured(stream, std::move(run));
    if (!capture->second.graph) return Result::kCaptureInvalidated;
    capture->second.graph->nodes.push_back(
        {std::move(run), params, params ? params->data() : nullptr});
    return Result::kSuccess;
  });
}

Result drain(CUctx_st& context) {
  const Result broken = break_captures(
      context, [](auto&&... /*capture*/) { return true; }, Result::kCaptureUnsupported);
  if (broken != Result::kSuccess) return broken;
  return run_where(context, [](const CUctx_st::Work& /*work*/) { return true; });
}

Result cuCtxSynchronize() { return in_context(current(), drain); }

Result cuStreamCreate(Stream* stream, unsigned flags) {
  const Result result = create(stream);
  if (result == Result::kSuccess) (*stream)->is_blocking = flags == kBlockingStream;
  return result;
}

Result cuStreamDestroy(Stream stream) { return destroy(stream); }

Result cuStreamSynchronize(Stream stream) {
  return in_context(current(), [&](CUctx_st& context) {
    const Lane lane = lane_of(stream);
    if (const Result broken = break_capture_of(context, lane); broken != Result::kSuccess)
      return broken;
    std::uint64_t last = 0;
    for (const CUctx_st::Work& work : context.queue) last = work.stream == lane.id ? work.id : last;
    return run_up_to(context, last);
  });
}

Result cuStreamWaitEvent(Stream stream, Event event, unsigned /*flags*/) {
  const Result result = enqueue_uncaptured(stream, [] { return true; });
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
  const Result result = enqueue_uncaptured(stream, [time] {
    *time = std::chrono::steady_clock::now();
    return true;
  });
  if (result != Result::kSuccess) return result;
  owned(event).time = time;
  return answer(&event->work, current()->queue.back().id);
}

Result cuEventQuery(Event event) {
  if (const Result broken = break_captures_unless_relaxed(); broken != Result::kSuccess)
    return broken;
  return !owned(event).time || *event->time ? Result::kSuccess : Result::kNotReady;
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
