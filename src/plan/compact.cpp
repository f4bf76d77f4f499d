#include "plan/compact.hpp"

#include "cpu/compact.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

Compact::Compact(Datatype type, bool backward, u64 most_items)
    : Plan(kKind),
      type_(type),
      backward_(backward),
      most_items_(within_memory("n", most_items)),
      kernels_(context().get(), "compact", type.bits_name(), kernels::kCompactTuning),
      states_(context(), stream(), kernels_.most_tiles(most_items)) {}

void Compact::run(void* out, std::size_t* count, const void* in, const u32* valid, u64 n) const {
  check_within_plan("n", n, most_items_);
  check_array("count", count, sizeof *count);
  if (n > 0) {
    check_array("out", out, type_.bytes);
    check_array("in", in, type_.bytes);
    check_array("valid", valid, sizeof *valid);
  }
  if (!on_gpu()) {
    *count = cpu::compact(type_, backward_, out, in, valid, n);
    return;
  }

  const auto& tiled = kernels_.for_items(n);
  const u32 tiles = tiled.tiles(n);
  stream().launch(tiled.kernel(), tiles,
                  {.out = out,
                   .count = count,
                   .in = in,
                   .valid = valid,
                   .n = n,
                   .states = states_.for_chains_of(tiles),
                   .prefetch_tiles = tiled.prefetch_tiles(type_.bytes + sizeof *valid),
                   .backward = backward_});
}

}  // namespace cudpp::plan
