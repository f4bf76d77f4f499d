#include "step/scan.hpp"

#include "kernels/tuning/scan.hpp"
#include "kernels/tuning/short_rows.hpp"
#include "step/user_kernels.hpp"

namespace cudpp::step {

Scan::Scan(Site site, const ScanKind& kind, Limits most)
    : kind_(kind),
      usual_start_(kind.start()),
      kernels_(
          site.context(),
          kind.user
              ? UserKernels::for_whole_scan(*kind.user, kind.backward, kind.exclusive).load(site)
              : "scan",
          kind.user ? "user" : kind.monoid.name(),
          kernels::scan_tuning(kind.monoid.result.bytes, kind.monoid.conversion())),
      short_rows_(most.rows > 1 ? site.context() : nullptr, "short_rows", kind.monoid.name(),
                  kernels::kShortRowsShape) {
  // Only rows of several tiles need states, and over half of such a row's tiles are full.
  const u64 tiles_per_row = kernels_.most_tiles(most.length);
  const u64 tiles = kernels_.most_tiles(most.items);
  if (tiles_per_row > 1) site.reserve_tile_states(tiles + std::min(tiles, most.rows - 1));
  kernels_.note_choice(most.items);
}

void Scan::run(const Workspace& space, const ScanJob& job) const {
  if (job.n.most == 0 || job.rows == 0) return;
  const u64 start = job.initial ? kind_.monoid.value_of(*job.initial) : usual_start_;
  if (!space.on_gpu()) return cpu::scan(kind_, job, start);
  should_share_blocks(job.n.most, job.rows) ? launch_short_rows(space, job, start)
                                            : launch_chains(space, job, start);
}

// A block for each row is the quicker way while they are all resident, or at least half full.
bool Scan::should_share_blocks(u64 n, u64 rows) const {
  const auto& small = kernels_.small();
  return rows > small.resident_blocks() && small.tiles(2 * n + 1) == 1 && short_rows_.tiles(n) == 1;
}

void Scan::launch_chains(const Workspace& space, const ScanJob& job, u64 start) const {
  const bool row_fits_small_tile = kernels_.small().tiles(job.n.most) == 1;
  const auto& tiled =
      row_fits_small_tile ? kernels_.small() : kernels_.for_items(job.n.most * job.rows);
  const u32 tiles_per_row = tiled.tiles(job.n.most);
  const auto blocks = static_cast<u32>(job.rows * tiles_per_row);
  space.stream().launch(tiled.kernel(), blocks,
                        {.out = job.out,
                         .in = job.in,
                         .n = job.n,
                         .pitch = job.pitch,
                         .coding = kind_.monoid.coding(),
                         .start = start,
                         .states = space.tile_states(tiles_per_row > 1 ? blocks : 0),
                         .tiles_per_row = tiles_per_row,
                         .reciprocal = ~0U / tiles_per_row,
                         .prefetch_tiles = tiled.prefetch_tiles(kind_.monoid.result.bytes),
                         .backward = kind_.backward,
                         .exclusive = kind_.exclusive});
}

void Scan::launch_short_rows(const Workspace& space, const ScanJob& job, u64 start) const {
  const auto n = static_cast<u32>(job.n.most);
  const u32 rows_per_tile = kernels::kShortRowsShape.items() / n;
  u32 row_starts = 0;
  for (u32 place = 0; place < 32; place += n) row_starts |= 1U << place;
  space.stream().launch(short_rows_.kernel(), static_cast<u32>(ceil_div(job.rows, rows_per_tile)),
                        {.out = job.out,
                         .in = job.in,
                         .rows = job.rows,
                         .padding = job.pitch - n,
                         .coding = kind_.monoid.coding(),
                         .start = start,
                         .n = n,
                         .rows_per_tile = rows_per_tile,
                         .reciprocal = (1U << 31) / n + 1,
                         .row_starts = row_starts,
                         .backward = kind_.backward,
                         .exclusive = kind_.exclusive});
}

}  // namespace cudpp::step
