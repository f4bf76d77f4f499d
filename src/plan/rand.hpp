#pragma once

#include "kernels/rand.hpp"
#include "plan/plan.hpp"
#include "plan/tiled_kernel.hpp"

namespace cudpp::plan {

class Rand : public Plan {
 public:
  static constexpr std::string_view kKind = "a rand plan";

  Rand();

  void set_seed(u32 seed) { seed_ = seed; }
  void run(void* out, u64 n) const;

 private:
  TiledKernel<kernels::RandParams> tiled_;
  u32 seed_ = 0;
};

}  // namespace cudpp::plan
