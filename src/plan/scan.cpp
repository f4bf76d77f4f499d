#include "plan/scan.hpp"

#include <algorithm>

#include "cpu/scan.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {
namespace {

Scan::Extent checked(Scan::Extent most) {
  within_memory("n", most.n);
  if (most.rows == 1) return {most.n, 1, 0};
  if (most.pitch != 0 && most.pitch < most.n) {
    refuse("rowPitch = ", most.pitch, " is less than n = ", most.n, " (it counts items)");
  }
  const u64 stride = std::max({most.pitch, most.n, u64{1}});
  if (most.rows > kMostItems / stride) {
    throw Error(Fault::kSystem, most.rows, " rows of ", stride,
                " items are more than memory can hold (the limit is ", kMostItems, " items)");
  }
  return most;
}

}  // namespace

Scan::Scan(ScanKind kind, Extent most)
    : Plan(kKind),
      kind_(kind),
      most_(checked(most)),
      kernels_(context().get(), "scan", kind.monoid.name(),
               kernels::scan_tuning(kind.monoid.type.bytes)),
      short_rows_(most.rows > 1 ? context().get() : nullptr, "short_rows", kind.monoid.name(),
                  kernels::kShortRowsShape),
      states_(context(), stream(), most_blocks()) {}

u64 Scan::most_blocks() const {
  const u64 tiles_per_row = kernels_.most_tiles(most_.n);
  return tiles_per_row > 1 ? tiles_per_row * most_.rows : 0;
}

void Scan::run(void* out, const void* in, u64 n, u64 rows) const {
  check_within_plan("n", n, most_.n);
  check_within_plan("rows", rows, most_.rows);
  if (n == 0 || rows == 0) return;
  check_array("out", out, kind_.monoid.type.bytes);
  check_array("in", in, kind_.monoid.type.bytes);

  const u64 pitch = most_.pitch != 0 ? most_.pitch : n;
  if (!on_gpu()) {
    cpu::scan(kind_, out, in, n, rows, pitch);
  } else if (should_share_blocks(n, rows)) {
    launch_short_rows(out, in, {n, rows, pitch});
  } else {
    launch_chains(out, in, {n, rows, pitch});
  }
}

// A block for each row is the quicker way while they are all resident, or at least half full.
bool Scan::should_share_blocks(u64 n, u64 rows) const {
  const auto& small = kernels_.small();
  return rows > small.resident_blocks() && small.tiles(2 * n + 1) == 1 && short_rows_.tiles(n) == 1;
}

void Scan::launch_chains(void* out, const void* in, Extent extent) const {
  const bool row_fits_small_tile = kernels_.small().tiles(extent.n) == 1;
  const auto& tiled =
      row_fits_small_tile ? kernels_.small() : kernels_.for_items(extent.n * extent.rows);
  const u32 tiles_per_row = tiled.tiles(extent.n);
  stream().launch(tiled.kernel(), static_cast<u32>(extent.rows * tiles_per_row),
                  {.out = out,
                   .in = in,
                   .n = extent.n,
                   .pitch = extent.pitch,
                   .flip = kind_.monoid.flip(),
                   .states = states_.for_chains_of(tiles_per_row),
                   .tiles_per_row = tiles_per_row,
                   .prefetch_tiles = tiled.prefetch_tiles(kind_.monoid.type.bytes),
                   .backward = kind_.backward,
                   .exclusive = kind_.exclusive});
}

void Scan::launch_short_rows(void* out, const void* in, Extent extent) const {
  const auto n = static_cast<u32>(extent.n);
  const u32 rows_per_tile = kernels::kShortRowsShape.items() / n;
  u32 row_starts = 0;
  for (u32 place = 0; place < 32; place += n) row_starts |= 1U << place;
  stream().launch(short_rows_.kernel(), static_cast<u32>(ceil_div(extent.rows, rows_per_tile)),
                  {.out = out,
                   .in = in,
                   .rows = extent.rows,
                   .padding = extent.pitch - n,
                   .flip = kind_.monoid.flip(),
                   .n = n,
                   .rows_per_tile = rows_per_tile,
                   .reciprocal = (1U << 31) / n + 1,
                   .row_starts = row_starts,
                   .backward = kind_.backward,
                   .exclusive = kind_.exclusive});
}

}  // namespace cudpp::plan
