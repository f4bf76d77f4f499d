#pragma once

#include "plan/plan.hpp"
#include "step/segmented_scan.hpp"

namespace cudpp::plan {

class SegmentedScan : public PlanOf<step::SegmentedScan> {
 public:
  static constexpr std::string_view kKind = "a segmented scan plan";

  SegmentedScan(const ScanKind& kind, u64 most_items)
      : PlanOf(kKind, kind, within_memory("n", most_items)),
        item_bytes_(kind.monoid.type.bytes),
        most_items_(most_items) {}

  void run(void* out, const void* in, const u32* flags, Count count) const {
    const ItemCount n = checked_count(count, most_items_);
    if (n.most == 0) return;
    const Region written = checked_array("out", out, item_bytes_, n.most);
    check_same_or_apart(written, checked_array("in", in, item_bytes_, n.most));
    check_apart(written, checked_array("flags", flags, sizeof *flags, n.most));
    check_apart(written, region_of(n));
    run_step(SegmentedScanJob{out, in, flags, n});
  }

 private:
  u64 item_bytes_;
  u64 most_items_;
};

}  // namespace cudpp::plan
