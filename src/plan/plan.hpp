// What every plan has: a context, a stream and scratch. A plan checks a client's arguments, and
// leaves the work to its step.
#pragma once

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

#include "core/log.hpp"
#include "core/overlap.hpp"
#include "core/segments.hpp"
#include "driver/client/resource.hpp"
#include "driver/queue/work_queue.hpp"
#include "job/groups.hpp"
#include "plan/call.hpp"
#include "plan/checks.hpp"
#include "step/workspace.hpp"

namespace cudpp::plan {

// A call's number of items, or where in device memory that is.
using Count = std::variant<u64, const std::size_t*>;

class Plan : public driver::Resource {
 public:
  static constexpr std::string_view kKind = "a plan or a matrix";

  void set_stream(cuda::Stream stream);
  cuda::Stream stream() const { return queue_.stream(); }
  u64 scratch_bytes() const { return queue_.scratch_bytes(); }

  // What each call must lend, or else what the plan owns. A loan may have any alignment.
  u64 required_scratch_bytes() const;

  // Room in the scratch for a result of one item, made on first use.
  void* result_slot();

  // For the log, once it is made.
  void note_resources() const;

 protected:
  explicit Plan(std::string_view kind);
  Plan(std::string_view kind, const Setup& setup);

  driver::WorkQueue& queue() const { return queue_; }

  // Where to plan a step.
  step::Site site() { return site_.phase(); }

  // Takes what the steps have reserved. Call it once, when they are all planned.
  void allocate_scratch();

  // Calls work(workspace).
  template <class Work>
  void submit(Work work, const Region& loan = {}, bool needs_scratch = true) const {
    const step::Workspace::Memory scratch{needs_loan_ ? aligned_start_of(loan) : scratch_,
                                          scratch_};
    const auto in_workspace = [&](const driver::Stream& stream) {
      work(step::Workspace(site_, stream, queue_.multiprocessors(), scratch));
    };
    on_gpu() ? queue_.submit(in_workspace, needs_scratch) : in_workspace({});
  }

  // Refuses more than were planned. A count in device memory stands for that many.
  ItemCount checked_count(Count count, u64 planned) const;

  // Refuses an extent that is past the limits, or not of their shape. The result has its count and
  // pitch filled in.
  Segments checked_extent(const Extent& extent, const Limits& most) const;

  // The same, for a call that has a result for each row or segment, and so counts empty ones.
  Segments checked_extent_with_empties(const Extent& extent, const Limits& most) const;

  // The same, for any shape.
  Groups checked_groups(const Extent& extent, const Limits& most) const;

  // Refuses a loan that is too small or out of reach, or that a plan has no use for.
  Region checked_loan(Loan loan) const;

  // The bits of an item in host memory, if there is one.
  static std::optional<u64> optional_item(std::string_view name, const void* item, Datatype type) {
    return item != nullptr ? std::optional(host_item(name, item, type)) : std::nullopt;
  }

  // The CPU copies the items of a client's operator before it uses them.
  ItemSize size_of(Datatype type, bool is_users) const {
    return {type.bytes, is_users && !on_gpu() ? 1 : user_piece_bytes(type.bytes)};
  }

  // Refuses an array that is null, misaligned or out of reach, any of which would destroy the
  // caller's whole CUDA context. With no items it may be anything.
  Region checked_array(std::string_view name, const void* array, ItemSize size, u64 items) const;

  // The same, for all that the segments cover. An array whose items have no bytes is left out.
  Region checked_rows(std::string_view name, const void* array, ItemSize size,
                      const Segments& segments) const;

 private:
  Plan(std::string_view kind, const Setup& setup, bool follows_thread);

  Segments checked_ragged(const Extent& extent, const Limits& most) const;
  ItemCount checked_bound(std::string_view name, u64 most, const std::size_t* on_device) const;
  static void* aligned_start_of(const Region& loan);

  Borrows borrows_;
  bool needs_loan_ = false;
  mutable driver::WorkQueue queue_;
  step::Site site_;
  void* scratch_ = nullptr;  // All of it, or just its state, or none.
  void* result_slot_ = nullptr;
};

// The plan of one step, which may have steps of its own.
template <class Step>
class PlanOf : public Plan {
 protected:
  template <class... Arguments>
  explicit PlanOf(std::string_view kind, const Arguments&... arguments)
      : Plan(kind), step_(site(), arguments...) {
    allocate_scratch();
  }

  template <class... Arguments>
  PlanOf(const Setup& setup, std::string_view kind, const Arguments&... arguments)
      : Plan(kind, setup), step_(site(), arguments...) {
    allocate_scratch();
  }

  const Step& step() const { return step_; }

  template <class Job>
  void run_step(const Job& job, const Region& loan = {}) const {
    submit([&](const step::Workspace& space) { step_.run(space, job); }, loan);
  }

 private:
  Step step_;
};

// What a call reads of a count in device memory.
inline Region region_of(ItemCount n, std::string_view name = "n") {
  return {name, n.on_device, n.on_device != nullptr ? sizeof *n.on_device : 0};
}

// For an algorithm whose launches depend on the length.
inline void refuse_device_length(const Extent& extent) {
  if (extent.device_length != nullptr)
    refuse("the extent has a deviceLength, but this algorithm needs its length on the host");
}

// Refuses to write where the extent's counts or offsets are.
inline void check_apart_from_extent(const Region& written, const Segments& segments) {
  check_apart(written,
              {region_of(segments.length, "deviceLength"),
               region_of(segments.count, "deviceRows"),
               {"offsets", segments.offsets, (segments.count.most + 1) * segments.offset_bytes}});
}

}  // namespace cudpp::plan
