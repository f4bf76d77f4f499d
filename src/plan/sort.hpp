#pragma once

#include "core/datatype.hpp"
#include "core/sort_arrays.hpp"
#include "driver/scratch.hpp"
#include "kernels/sort/params.hpp"
#include "plan/plan.hpp"
#include "plan/tiled_kernel.hpp"

namespace cudpp::plan {

class Sort : public Plan {
 public:
  static constexpr std::string_view kKind = "a sort plan";

  // What a call does with its array of values.
  enum class Values { kIgnored, kOptional, kRequired };

  Sort(Datatype type, Values values, u64 most_items);

  // Sorts by the low `key_bits` bits of the keys' ordered form, or by all if they have fewer.
  void run(void* keys, void* values, u32 key_bits, u64 n) const;

 private:
  u64 counter_bytes() const;
  void launch(SortArrays data, SortArrays spare, u32 key_bits, u64 n) const;

  Datatype type_;
  Values values_;
  u64 most_items_;
  TiledKernel<kernels::SortHistogramParams> histogram_;
  TunedKernel<kernels::SortPassParams> key_passes_;
  TunedKernel<kernels::SortPassParams> pair_passes_;
  driver::Scratch spare_keys_;
  driver::Scratch spare_values_;
  driver::Scratch counters_;
};

}  // namespace cudpp::plan
