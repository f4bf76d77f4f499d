#pragma once

#include "job/segmented_scan.hpp"
#include "kernels/segmented_scan.hpp"
#include "step/tiled_kernel.hpp"

namespace cudpp::step {

class SegmentedScan {
 public:
  SegmentedScan(Site site, const ScanKind& kind, u64 most_items);

  void run(const Workspace& space, const SegmentedScanJob& job) const;

 private:
  ScanKind kind_;
  TunedKernel<kernels::SegmentedScanParams> kernels_;
};

}  // namespace cudpp::step
