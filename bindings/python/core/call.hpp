// One call from Python: its device and stream, its arrays, and running its plan.
#pragma once

#include "device.hpp"
#include "framework.hpp"
#include "plans.hpp"

namespace cudpp::python {

using Lent = const CUDPPCallInfo*;

class Call {
 public:
  explicit Call(const Framework& framework) : framework_(framework) {}

  // The first one decides the device.
  Array input(const char* name, nb::handle array);

  // The same, or none for None.
  Array optional_input(const char* name, nb::handle array) {
    return array.is_none() ? Array{} : input(name, array);
  }

  Array output(const Array& like, const Type& type, const Shape& shape) const {
    return framework_.allocate(like, type, shape);
  }

  Device device() const { return device_; }
  CUDPPStream stream() const { return stream_; }

  // Calls launch(plan, call_info), without the GIL. Any scratch is on the device of `like`, and
  // with none for that there is no scratch.
  template <class Launch>
  void run(CUDPPPlanInfo info, const Array& like, Launch launch) {
    info.stream = stream_;
    const PlanInUse plan({info, device_, is_captured()});
    const Array scratch =
        like && plan->borrowed_bytes != 0 ? output(like, kByte, {plan->borrowed_bytes}) : Array{};
    const CUDPPCallInfo call{sizeof call, scratch.data, plan->borrowed_bytes};
    submit([&] {
      // Since the plan's last call, a new stream may have taken the address of its own.
      if (stream_ != nullptr) check(cudppSetStream(plan->handle, stream_));
      check(launch(plan->handle, &call));
    });
  }

  // Calls ask(plan), without the GIL. It queues nothing.
  template <class Ask>
  void ask(CUDPPPlanInfo info, Ask ask) {
    info.stream = stream_;
    const PlanInUse plan({info, device_, is_captured()});
    const OnDevice on_device(device_);
    check(ask(plan->handle));
  }

  // Calls queue() on the device, without the GIL.
  template <class Queue>
  void submit(Queue queue) const {
    const OnDevice on_device(device_);
    queue();
    // Such a framework could reuse the inputs, or read the results, on a stream that we cannot see.
    if (device_ != kHost && !framework_.lends_memory()) check(cudppSynchronizeStream(stream_));
  }

  // For a call that will have to wait. It refuses before anything is queued.
  void check_may_wait() const;

  std::uint64_t wait_for(Answer& answer) const;

  nb::object result(const Array& array) const;

  // The start of an output whose first axis had room for more.
  nb::object result(const Array& array, std::size_t count) const;

 private:
  bool is_captured() const;
  void copy(void* to, const void* from, std::size_t bytes) const;

  const Framework& framework_;
  Array first_;  // Without its shape.
  Device device_ = kHost;
  CUDPPStream stream_ = nullptr;
};

// A function of a Call as a method of Framework.
template <auto Verb>
struct Method;

template <class Result, class... Arguments, Result (*Verb)(Call&, Arguments...)>
struct Method<Verb> {
  static Result call(const Framework& framework, Arguments... arguments) {
    try {
      Call made(framework);
      return Verb(made, arguments...);
    } catch (const OutOfMemory& error) {
      framework.raise(error);
    }
  }

  // They are all by position, and may be None.
  static void define(nb::class_<Framework>& owner, const char* name) {
    owner.def(name, call, (static_cast<void>(sizeof(Arguments)), nb::arg().none())...);
  }
};

void define_verbs(nb::class_<Framework>& owner);
void define_hash_table(nb::class_<Framework>& owner);
void define_kernels(nb::module_& module, nb::class_<Framework>& owner);
void define_operators(nb::module_& module, nb::class_<Framework>& owner);
void define_textures(nb::module_& module, nb::class_<Framework>& owner);
void define_matrix(nb::module_& module, nb::class_<Framework>& owner);

}  // namespace cudpp::python
