#include "kernels/spmv_plan/compressed.hpp"

#include <algorithm>

#include "step/spmv/layouts.hpp"

namespace cudpp::step::spmv {
namespace {

const char* name_of_rows(const Job& job) {
  return job.arrays == Arrays::kBorrowed ? "the caller's compressed rows" : "compressed rows";
}

class CompressedPart : public LaunchedPart<kernels::CompressedParams> {
 public:
  CompressedPart(const Job& job, HeldCsr held)
      : LaunchedPart(job, concat("compressed_u", 8 * held.view.columns.bytes)) {
    const Csr matrix = held.view;
    const auto shape = kernels::spmv_compressed_shape(matrix.type.bytes, matrix.columns.bytes);
    const auto slack = static_cast<u32>(std::min<u64>(job.survey.longest, shape.items() / 16));
    // A small matrix is spread over all the SMs.
    const u64 units = job.survey.nonzeros + matrix.rows;
    const auto step = static_cast<u32>(
        std::clamp<u64>(job.per_sm(units) / 2, u64{2} * shape.threads, shape.items() - slack));
    grid = {static_cast<u32>(ceil_div(units, step)), shape.threads, 0};

    auto* tiles = keep(job.shop.array<kernels::CompressedTile>(grid.blocks));
    if (job.shop.each(grid.blocks, kernels::CutCompressed{matrix, step, slack, tiles}).count != 0)
      chain_tiles(job, grid.blocks);
    params.tiles = tiles;
    params.matrix = matrix;
    describe_tiles(name_of_rows(job), false);
    keep(std::move(held));
  }
};

class CpuPart : public Part {
 public:
  CpuPart(const Job& job, HeldCsr held, std::optional<Dictionary> dictionary) : matrix_(held.view) {
    describe(concat(name_of_rows(job), dictionary ? " with " + dictionary->describe() : ""));
    keep(std::move(held));
    if (!dictionary) return;
    repeats_ = {keep(std::move(dictionary->pattern_of_row)),
                keep(job.shop.upload(dictionary->patterns)), dictionary->holds_values};
  }

  void multiply(const Workspace& /*space*/, Product product) const override {
    cpu::spmv(matrix_, repeats_, product);
  }

 private:
  Csr matrix_;
  cpu::RepeatedRows repeats_;
};

}  // namespace

std::unique_ptr<Part> lay_out_compressed(const Job& job, HeldCsr matrix) {
  return std::make_unique<CompressedPart>(job, std::move(matrix));
}

std::unique_ptr<Part> lay_out_for_cpu(const Job& job, HeldCsr matrix,
                                      std::optional<Dictionary> dictionary) {
  return std::make_unique<CpuPart>(job, std::move(matrix), std::move(dictionary));
}

}  // namespace cudpp::step::spmv
