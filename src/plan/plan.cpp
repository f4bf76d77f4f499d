#include "plan/plan.hpp"

#include "cpu/machine.hpp"
#include "driver/client/stream.hpp"
#include "driver/context/reach.hpp"

namespace cudpp::plan {

Plan::Plan(std::string_view kind)
    : Plan(kind, {driver::context_for_new_work(), nullptr, Borrows::kNothing}, true) {}

Plan::Plan(std::string_view kind, const Setup& setup) : Plan(kind, setup, false) {
  set_stream(setup.stream);
}

// The driver refuses what a GPU cannot hold, but the host may promise more than it has.
Plan::Plan(std::string_view kind, const Setup& setup, bool follows_thread)
    : Resource(kind, "plan", setup.context, follows_thread),
      borrows_(setup.borrows),
      queue_(context(), on_gpu() ? ~u64{0} : cpu::memory_bytes()),
      site_(context().get(), borrows_ != Borrows::kAll) {
  driver::release_for_graphs();
  note(kind);
}

// Borrowed state must be cleared in each call, which takes one more operation on the stream.
void Plan::allocate_scratch() {
  constexpr u64 kLittle = u64{64} << 10;
  const auto may_own = [&](u64 bytes) {
    return borrows_ == Borrows::kNothing || (borrows_ == Borrows::kMost && bytes <= kLittle);
  };
  const u64 state = site_.state_bytes();
  const u64 owned = may_own(site_.bytes()) ? site_.bytes() : may_own(state) ? state : 0;
  queue_.scratch().take_movable(scratch_, owned, state);
  needs_loan_ = owned < site_.bytes();
}

u64 Plan::required_scratch_bytes() const {
  if (borrows_ == Borrows::kNothing) return scratch_bytes();
  return needs_loan_ ? site_.bytes() + driver::Buffer::kAlignment - 1 : 0;
}

void Plan::set_stream(cuda::Stream stream) {
  queue_.set_stream(driver::hold_stream(context().get(), stream));
}

void* Plan::result_slot() {
  if (borrows_ != Borrows::kNothing)
    refuse("the plan borrows its scratch, so it has no slot of its own");
  if (queue_.is_capturing()) refuse("the stream is being captured, so no result can be waited for");
  if (result_slot_ == nullptr) result_slot_ = queue_.grow(sizeof(UserItem), "a result");
  return result_slot_;
}

void Plan::note_resources() const {
  if (!is_logging()) return;
  note("on ", on_gpu() ? context()->device().name : cpu::describe());
  note(scratch_bytes(), " bytes of scratch");
}

ItemCount Plan::checked_count(Count count, u64 planned) const {
  if (const u64* n = std::get_if<u64>(&count)) {
    note("n = ", *n);
    check_within_plan("n", *n, planned);
    return {*n};
  }
  note("n on the device, at most ", planned);
  const ItemCount n{planned, std::get<const std::size_t*>(count)};
  checked_array("n", n.on_device, sizeof *n.on_device, 1);
  return n;
}

Segments Plan::checked_extent(const Extent& extent, const Limits& most) const {
  note("length = ", extent.length);
  if (extent.inner != 0) refuse("the extent has an inner, but the plan's shape is not AXIS");
  if (most.shape == Shape::kRagged) return checked_ragged(extent, most);
  if (extent.offsets != nullptr || extent.device_rows != nullptr)
    refuse("the extent has offsets or deviceRows, but the plan's shape is not SEGMENTS");
  if (most.shape == Shape::kWhole) {
    check_within_plan("length", extent.length, most.items);
    if (extent.rows != 0 || extent.pitch != 0)
      refuse("the extent has rows or a pitch, but the plan's shape is WHOLE");
    return {checked_bound("deviceLength", extent.length, extent.device_length), {1}, extent.length};
  }
  note("rows = ", extent.rows, ", pitch = ", extent.pitch);
  if (extent.device_length != nullptr)
    refuse("the extent has a deviceLength, but the plan's shape is ROWS");
  if (extent.rows == 0 || extent.length == 0) return {{0}, {0}};
  check_within_plan("rows", extent.rows, most.rows);
  if (extent.rows > most.items / extent.length) {
    refuse(extent.rows, " rows of ", extent.length, " items exceed the plan's ", most.items);
  }
  check_rows("pitch", extent.pitch, "length", extent.length, extent.rows);
  return {{extent.length}, {extent.rows}, extent.pitch != 0 ? extent.pitch : extent.length};
}

Segments Plan::checked_extent_with_empties(const Extent& extent, const Limits& most) const {
  const Segments segments = checked_extent(extent, most);
  if (segments.count.most != 0 || extent.rows == 0) return segments;
  check_within_plan("rows", extent.rows, most.rows);
  return {{0}, checked_bound("deviceRows", extent.rows, extent.device_rows)};
}

Groups Plan::checked_groups(const Extent& extent, const Limits& most) const {
  if (most.shape != Shape::kAxis) return {checked_extent_with_empties(extent, most)};
  note("rows = ", extent.rows, ", length = ", extent.length, ", inner = ", extent.inner);
  if (extent.offsets != nullptr || extent.device_rows != nullptr || extent.device_length != nullptr)
    refuse("the extent has offsets or a count on the device, but the plan's shape is AXIS");
  if (extent.rows == 0 || extent.inner == 0) return {{{0}, {0}}};
  constexpr u64 kMostColumns = u64{1} << 35;  // A launch has blocks for one matrix of that many.
  if (extent.inner > kMostColumns)
    refuse("inner = ", extent.inner, " is past the limit of ", kMostColumns);
  if (extent.rows > most.rows / extent.inner)
    refuse(extent.rows, " matrices of ", extent.inner, " columns exceed the plan's ", most.rows);
  if (extent.length > most.items / (extent.rows * extent.inner))
    refuse(extent.rows * extent.inner, " columns of ", extent.length, " items exceed the plan's ",
           most.items);
  check_rows("pitch", extent.pitch, "inner", extent.inner, extent.rows * extent.length);
  return {{{extent.length}, {extent.rows}, extent.pitch != 0 ? extent.pitch : extent.inner},
          extent.inner};
}

Segments Plan::checked_ragged(const Extent& extent, const Limits& most) const {
  note("rows = ", extent.rows);
  if (extent.device_length != nullptr || extent.pitch != 0)
    refuse("the extent has a deviceLength or a pitch, but the plan's shape is SEGMENTS");
  check_within_plan("length", extent.length, most.items);
  check_within_plan("rows", extent.rows, most.rows);
  if (extent.rows == 0 || extent.length == 0) return {{0}, {0}};
  checked_array("offsets", extent.offsets, most.offset_bytes, extent.rows + 1);
  return {{extent.length},
          checked_bound("deviceRows", extent.rows, extent.device_rows),
          0,
          extent.offsets,
          most.offset_bytes};
}

ItemCount Plan::checked_bound(std::string_view name, u64 most, const std::size_t* on_device) const {
  if (on_device != nullptr) checked_array(name, on_device, sizeof *on_device, 1);
  return {most, on_device};
}

Region Plan::checked_loan(Loan loan) const {
  if (borrows_ == Borrows::kNothing) {
    if (loan.start != nullptr) refuse("scratch was lent, but the plan owns its scratch");
    return {};
  }
  const u64 required = required_scratch_bytes();
  if (loan.bytes < required)
    refuse("scratchBytes = ", loan.bytes, ", but the plan borrows ", required);
  return checked_array("scratch", loan.start, 1, loan.bytes);
}

void* Plan::aligned_start_of(const Region& loan) {
  return driver::pointer_to(round_up(loan.address(), driver::Buffer::kAlignment));
}

Region Plan::checked_array(std::string_view name, const void* array, ItemSize size,
                           u64 items) const {
  const Region region{name, array, items * size.bytes};
  if (items == 0) return region;
  if (array == nullptr) refuse(name, " is null");
  check_aligned(name, array, size);
  driver::check_reach(name, array, context().get(), driver::Stream(queue_.stream()));
  return region;
}

Region Plan::checked_rows(std::string_view name, const void* array, ItemSize size,
                          const Segments& segments) const {
  Region region = checked_array(name, array, size, size.bytes != 0 ? segments.length.most : 0);
  if (region.row_bytes != 0 && !segments.is_ragged()) {
    region.rows = segments.count.most;
    region.pitch = segments.pitch * size.bytes;
  }
  return region;
}

}  // namespace cudpp::plan
