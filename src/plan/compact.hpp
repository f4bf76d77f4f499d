#pragma once

#include <cstddef>

#include "core/datatype.hpp"
#include "kernels/compact.hpp"
#include "plan/plan.hpp"
#include "plan/tile_state_scratch.hpp"
#include "plan/tiled_kernel.hpp"

namespace cudpp::plan {

class Compact : public Plan {
 public:
  static constexpr std::string_view kKind = "a compact plan";

  Compact(Datatype type, bool backward, u64 most_items);

  void run(void* out, std::size_t* count, const void* in, const u32* valid, u64 n) const;

 private:
  Datatype type_;
  bool backward_;
  u64 most_items_;
  TunedKernel<kernels::CompactParams> kernels_;
  TileStateScratch states_;
};

}  // namespace cudpp::plan
