#pragma once

#include "core/item_count.hpp"
#include "core/monoid.hpp"

namespace cudpp {

// A request to scan each segment by itself. A nonzero flag marks a segment's lowest index.
// It has only CUDPP 1.1's types and rules.
struct SegmentedScanJob {
  void* out;
  const void* in;
  const u32* flags;
  ItemCount n;
};

namespace cpu {
void segmented_scan(const ScanKind& kind, const SegmentedScanJob& job);
}  // namespace cpu

}  // namespace cudpp
