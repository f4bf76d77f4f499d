#include "plan/compact.hpp"

#include "cpu/compact.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

Compact::Compact(Datatype type, bool backward, u64 most_items)
    : Plan(kKind),
      type_(type),
      backward_(backward),
      most_items_(within_memory("n", most_items)),
      by_flags_(context().get(), "compact", concat("flagged_", type.bits_name()),
                kernels::compact_tuning(type.bytes)),
      by_range_(context().get(), "compact", concat("if_", type.bits_name()),
                kernels::compact_if_tuning(type.bytes)),
      states_(context(), stream(),
              std::max(by_flags_.most_tiles(most_items), by_range_.most_tiles(most_items))) {}

// NOLINTBEGIN(readability-non-const-parameter): `count` is written through the Compaction.
void Compact::keep_flagged(void* out, std::size_t* count, const void* in, const u32* valid,
                           u64 n) const {
  const Compaction call{out, count, in, valid, {}, n, backward_};
  check_arrays(call);
  if (n > 0) check_array("valid", valid, sizeof *valid);
  run(call);
}

void Compact::keep_if(void* out, std::size_t* count, const void* in, Comparison comparison,
                      const void* constant, u64 n) const {
  const ItemRange range = items_where(type_, comparison, host_item("constant", constant, type_));
  const Compaction call{out, count, in, nullptr, range, n, backward_};
  check_arrays(call);
  run(call);
}
// NOLINTEND(readability-non-const-parameter)

void Compact::check_arrays(const Compaction& call) const {
  check_within_plan("n", call.n, most_items_);
  check_array("count", call.count, sizeof *call.count);
  if (call.n == 0) return;
  check_array("out", call.out, type_.bytes);
  check_array("in", call.in, type_.bytes);
}

void Compact::run(const Compaction& call) const {
  if (!on_gpu()) return cpu::compact(type_, call);
  const bool flagged = call.valid != nullptr;
  const auto& tiled = (flagged ? by_flags_ : by_range_).for_items(call.n);
  const u32 tiles = tiled.tiles(call.n);
  stream().launch(
      tiled.kernel(), tiles,
      {.call = call,
       .states = states_.for_chains_of(tiles),
       .prefetch_tiles = tiled.prefetch_tiles(type_.bytes + (flagged ? sizeof(u32) : 0)),
       .resident_blocks = tiled.resident_blocks()});
}

}  // namespace cudpp::plan
