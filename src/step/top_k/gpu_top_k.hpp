#pragma once

#include <optional>

#include "kernels/top_k/params.hpp"
#include "step/tiled_kernel.hpp"

namespace cudpp::step {

// The most that one call has.
struct TopKRoom {
  u64 items;
  u64 segments;
  bool is_ragged;
  std::optional<u64> k;  // None for one place of each segment, which may be any.
};

// Tests change these, so that few keys take many levels, and brackets miss.
struct TopKLimits {
  u32 threads = ~0U;
  f32 caution = 1;
  bool is_wide = false;
};

// Shares out the segments among blocks and launches.
class GpuTopK {
 public:
  GpuTopK(Site& site, bool is_wide, const TopKRoom& room, const TopKLimits& limits);

  u64 most_sorted_in_passing() const { return capacity_of(shape_.threads) / 2; }

  void select(const Workspace& space, const TopKJob& job) const;
  void write_winners(const Workspace& space, const TopKJob& job) const;

 private:
  u32 capacity_of(u32 threads) const;
  u32 threads_for(u64 items) const;
  u64 longest_unshared(bool sorts_in_passing) const;
  u32 levels_for(const TopKJob& job) const;

  void select_in_rows(const Workspace& space, kernels::TopKParams& params) const;
  void select_in_segments(const Workspace& space, kernels::TopKParams& params) const;
  void launch_levels(const Workspace& space, kernels::TopKParams& params, u64 tallies,
                     u64 blocks) const;
  void launch(const Workspace& space, kernels::TopKParams& params, u32 threads, u64 tasks) const;

  kernels::TileShape shape_;
  u32 entry_bytes_;
  u32 most_capacity_;
  f32 caution_;
  driver::Kernel<kernels::TopKParams> select_;
  TiledKernel<TopKJob> short_rows_;
  TunedKernel<TopKJob> warp_rows_;
  TiledKernel<TopKJob> winners_;
  u64 list_entries_ = 0;
  Slice shortlists_;
  Slice lists_;
  Slice long_parts_;
  Slice claims_;
};

}  // namespace cudpp::step
