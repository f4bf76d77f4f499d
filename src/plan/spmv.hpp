#pragma once

#include <vector>

#include "core/csr.hpp"
#include "kernels/spmv.hpp"
#include "plan/plan.hpp"
#include "plan/tile_state_scratch.hpp"
#include "plan/tiled_kernel.hpp"

namespace cudpp::plan {

// A copy of a sparse matrix, ready to multiply.
class Spmv : public Plan {
 public:
  static constexpr std::string_view kKind = "a sparse matrix";

  explicit Spmv(const Csr& matrix);

  // y += A x
  void run(void* y, const void* x) const;

 private:
  Spmv(const Csr& matrix, const std::vector<kernels::SpmvTile>& tiles);

  void store(void* to, const void* from, u64 bytes) const;

  Datatype type_;
  u64 nonzeros_;
  u64 rows_;
  u32 tile_count_;
  bool splits_rows_;
  TiledKernel<kernels::SpmvParams> tiled_;
  driver::Scratch values_;
  driver::Scratch columns_;
  driver::Scratch row_starts_;  // With one more entry for the end, modulo 2^32.
  driver::Scratch tiles_;
  TileStateScratch states_;
};

}  // namespace cudpp::plan
