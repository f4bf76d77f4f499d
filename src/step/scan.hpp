#pragma once

#include "job/scan.hpp"
#include "kernels/scan/params.hpp"
#include "kernels/short_rows.hpp"
#include "step/tiled_kernel.hpp"

namespace cudpp::step {

class Scan {
 public:
  // Of any one job.
  struct Limits {
    u64 length;
    u64 rows = 1;
    u64 items = length * rows;
  };

  // A client's operator must suit UserKernels::has_whole_scan(), and gets one row on a GPU.
  Scan(Site site, const ScanKind& kind, Limits most);

  void run(const Workspace& space, const ScanJob& job) const;

 private:
  bool should_share_blocks(u64 n, u64 rows) const;
  void launch_chains(const Workspace& space, const ScanJob& job, u64 start) const;
  void launch_short_rows(const Workspace& space, const ScanJob& job, u64 start) const;

  ScanKind kind_;
  u64 usual_start_;
  TunedKernel<kernels::ScanParams> kernels_;
  TiledKernel<kernels::ShortRowsParams> short_rows_;
};

}  // namespace cudpp::step
