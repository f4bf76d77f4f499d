#include "plan/reduce.hpp"

#include "cpu/reduce.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

Reduce::Reduce(Monoid monoid, u64 most_items)
    : Plan(kKind),
      monoid_(monoid),
      most_items_(within_memory("n", most_items)),
      kernels_(context().get(), "reduce", monoid.name(), kernels::reduce_tuning(monoid.type.bytes)),
      states_(context(), stream(), kernels_.most_looping_blocks(most_items)) {}

void Reduce::run(void* out, const void* in, u64 n) const {
  check_within_plan("n", n, most_items_);
  check_array("out", out, monoid_.type.bytes);
  if (n > 0) check_array("in", in, monoid_.type.bytes);
  if (!on_gpu()) return cpu::reduce(monoid_, out, in, n);

  const auto& tiled = kernels_.for_items(n);
  const u32 blocks = tiled.looping_blocks(n);
  stream().launch(tiled.kernel(), blocks,
                  {.out = out,
                   .in = in,
                   .n = n,
                   .flip = monoid_.flip(),
                   .states = states_.for_chains_of(blocks)});
}

}  // namespace cudpp::plan
