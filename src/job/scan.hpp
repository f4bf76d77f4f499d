#pragma once

#include <optional>

#include "core/item_count.hpp"
#include "core/monoid.hpp"

namespace cudpp {

// A request to scan each of `rows` rows by itself. `out` may be `in`.
struct ScanJob {
  void* out;
  const void* in;
  ItemCount n;  // Of a row. With a count on the device there is one row.
  u64 rows = 1;
  u64 pitch = 0;                    // In items, if there are several rows.
  std::optional<u64> initial = {};  // The bits of a result that comes before the first item.
};

namespace cpu {
void scan(const ScanKind& kind, const ScanJob& job, u64 start);
}  // namespace cpu

}  // namespace cudpp
