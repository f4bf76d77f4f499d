#include "plan/segmented_scan.hpp"

#include "cpu/segmented_scan.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

SegmentedScan::SegmentedScan(ScanKind kind, u64 most_items)
    : Plan(kKind),
      kind_(kind),
      most_items_(within_memory("n", most_items)),
      kernels_(context().get(), "segmented_scan", kind.monoid.name(),
               kernels::segmented_scan_tuning(kind.monoid.type.bytes)),
      states_(context(), stream(), kernels_.most_tiles(most_items)) {}

void SegmentedScan::run(void* out, const void* in, const u32* flags, u64 n) const {
  const u64 item_bytes = kind_.monoid.type.bytes;
  check_within_plan("n", n, most_items_);
  if (n == 0) return;
  check_array("out", out, item_bytes);
  check_array("in", in, item_bytes);
  check_array("flags", flags, sizeof *flags);
  if (!on_gpu()) return cpu::segmented_scan(kind_, out, in, flags, n);

  const auto& tiled = kernels_.for_items(n);
  const u32 tiles = tiled.tiles(n);
  stream().launch(tiled.kernel(), tiles,
                  {.out = out,
                   .in = in,
                   .flags = flags,
                   .n = n,
                   .flip = kind_.monoid.flip(),
                   .states = states_.for_chains_of(tiles),
                   .prefetch_tiles = tiled.prefetch_tiles(item_bytes + sizeof *flags),
                   .backward = kind_.backward,
                   .exclusive = kind_.exclusive});
}

}  // namespace cudpp::plan
