#include "plan/scan.hpp"

#include <algorithm>
#include <cstddef>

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
  if (on_gpu()) {
    launch(out, in, {n, rows, pitch});
  } else {
    cpu::scan(kind_, out, in, n, rows, pitch);
  }
}

void Scan::launch(void* out, const void* in, Extent extent) const {
  const u64 item_bytes = kind_.monoid.type.bytes;
  const bool row_fits_small_tile = kernels_.small().tiles(extent.n) == 1;
  const auto& tiled =
      row_fits_small_tile ? kernels_.small() : kernels_.for_items(extent.n * extent.rows);
  const u32 tiles_per_row = tiled.tiles(extent.n);

  // One launch, unless there are billions of short rows.
  const u64 rows_per_launch = context()->device().max_blocks / tiles_per_row;
  for (u64 row = 0; row < extent.rows; row += rows_per_launch) {
    const u64 skipped_bytes = row * extent.pitch * item_bytes;
    const auto rows = static_cast<u32>(std::min(rows_per_launch, extent.rows - row));
    stream().launch(tiled.kernel(), rows * tiles_per_row,
                    {.out = static_cast<std::byte*>(out) + skipped_bytes,
                     .in = static_cast<const std::byte*>(in) + skipped_bytes,
                     .n = extent.n,
                     .pitch = extent.pitch,
                     .flip = kind_.monoid.flip(),
                     .states = states_.for_chains_of(tiles_per_row),
                     .tiles_per_row = tiles_per_row,
                     .prefetch_tiles = tiled.prefetch_tiles(item_bytes),
                     .backward = kind_.backward,
                     .exclusive = kind_.exclusive});
  }
}

}  // namespace cudpp::plan
