#include "step/segmented_scan.hpp"

#include "kernels/tuning/segmented_scan.hpp"

namespace cudpp::step {

SegmentedScan::SegmentedScan(Site site, const ScanKind& kind, u64 most_items)
    : kind_(kind),
      kernels_(site.context(), "segmented_scan", kind.monoid.name(),
               kernels::segmented_scan_tuning(kind.monoid.type.bytes)) {
  site.reserve_tile_states(kernels_.most_tiles(most_items));
  kernels_.note_choice(most_items);
}

void SegmentedScan::run(const Workspace& space, const SegmentedScanJob& job) const {
  if (job.n.most == 0) return;
  if (!space.on_gpu()) return cpu::segmented_scan(kind_, job);
  const auto& tiled = kernels_.for_items(job.n.most);
  const u32 tiles = tiled.tiles(job.n.most);
  space.stream().launch(
      tiled.kernel(), tiles,
      {.out = job.out,
       .in = job.in,
       .flags = job.flags,
       .n = job.n,
       .flip = kind_.monoid.flip(),
       .states = space.tile_states(tiles),
       .prefetch_tiles = tiled.prefetch_tiles(kind_.monoid.type.bytes + sizeof *job.flags),
       .backward = kind_.backward,
       .exclusive = kind_.exclusive});
}

}  // namespace cudpp::step
