#include "driver/client_stream.hpp"

#include "core/error.hpp"
#include "driver/owned.hpp"
#include "driver/registry.hpp"

namespace cudpp::driver {
namespace {

struct MadeStream {
  Owned<cuda::Stream> on_gpu;
  std::unique_ptr<u64> on_cpu;  // Only there to have an address of its own.
  HomeId home;
};

using MadeStreams = Registry<MadeStream>;

}  // namespace

cuda::Stream create_stream() {
  const auto context = context_for_new_work();
  MadeStream made{nullptr, nullptr, home_of(context.get())};
  if (context) {
    const auto create = [](cuda::Stream* stream) {
      check(api().cuStreamCreate(stream, 0), "making a stream");
    };
    made.on_gpu = make_owned(context, create, api().cuStreamDestroy);
  } else {
    made.on_cpu = std::make_unique<u64>();
  }
  cuda::Stream handle =
      context ? made.on_gpu.get() : reinterpret_cast<cuda::Stream>(made.on_cpu.get());
  MadeStreams::get().add(handle, std::move(made));
  return handle;
}

void destroy_stream(cuda::Stream handle) {
  if (handle == nullptr || MadeStreams::get().remove(handle)) return;
  refuse("the stream is not from cudppCreateStream, or is already destroyed");
}

u64 streams_in(HomeId home) { return MadeStreams::get().count_in(home); }

Stream client_stream(const Context* current, cuda::Stream handle) {
  if (handle == nullptr) return {};
  auto& streams = MadeStreams::get();
  const std::scoped_lock lock(streams.mutex);
  const auto entry = streams.entries.find(handle);
  if (entry == streams.entries.end()) {
    if (current == nullptr) refuse("the stream is destroyed, or is not one of the CPU back end");
  } else if (entry->second.home != home_of(current)) {
    // Once its context has gone, the address may be that of the client's own stream.
    const Owned<cuda::Stream>& made = entry->second.on_gpu;
    const bool is_gone = made && made.get_deleter().context->live_handle() == nullptr;
    if (!is_gone || current == nullptr) refuse("the stream belongs to another context");
  }
  return Stream(handle);
}

void wait_for_stream(cuda::Stream waiting, cuda::Stream awaited) {
  constexpr std::string_view kAction = "ordering two streams";
  const auto context = context_for_new_work();
  const Stream later = client_stream(context.get(), waiting);
  const Stream earlier = client_stream(context.get(), awaited);
  if (!context) return;
  const auto event = make_event(context, cuda::kEventWithoutTiming);
  check(api().cuEventRecord(event.get(), earlier.handle()), kAction);
  check(api().cuStreamWaitEvent(later.handle(), event.get(), 0), kAction);
}

void synchronize_stream(cuda::Stream handle) {
  const auto context = context_for_new_work();
  const Stream stream = client_stream(context.get(), handle);
  if (context) stream.wait();
}

void synchronize() {
  if (context_for_new_work()) check(api().cuCtxSynchronize(), "waiting for the device");
}

}  // namespace cudpp::driver
