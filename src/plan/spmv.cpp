#include "plan/spmv.hpp"

#include <algorithm>
#include <cstring>

#include "cpu/spmv.hpp"
#include "plan/checks.hpp"
#include "plan/spmv_tiles.hpp"

namespace cudpp::plan {
namespace {

const Csr& checked(const Csr& matrix) {
  if (matrix.type.bytes != sizeof(u32)) refuse("a sparse matrix must be INT, UINT or FLOAT");
  if (matrix.nonzeros == 0 || matrix.rows == 0) {
    refuse("nnz = ", matrix.nonzeros, " and rows = ", matrix.rows, ", but neither may be 0");
  }
  within_memory("nnz", matrix.nonzeros);
  within_memory("rows", matrix.rows);
  check_array("A", matrix.values, matrix.type.bytes);
  check_array("rowStart", matrix.row_starts, sizeof(u32));
  check_array("column", matrix.columns, sizeof(u32));
  for (u64 row = 0; row < matrix.rows; ++row) {
    const u64 start = matrix.start(row);
    if (start > matrix.nonzeros) {
      refuse("rowStart[", row, "] = ", start, " exceeds nnz = ", matrix.nonzeros);
    }
    if (row > 0 && start < matrix.start(row - 1)) {
      refuse("rowStart[", row, "] = ", start, " is less than the row before's ",
             matrix.start(row - 1));
    }
  }
  return matrix;
}

// The CPU needs no tiles, only the entry for their end.
std::vector<kernels::SpmvTile> tiles_of(const Csr& matrix) {
  if (driver::backend() == driver::Backend::kCpu) return {{matrix.nonzeros, matrix.rows, 0}};
  return cut_into_tiles(matrix, kernels::kSpmvShape.items());
}

}  // namespace

Spmv::Spmv(const Csr& matrix) : Spmv(matrix, tiles_of(checked(matrix))) {}

Spmv::Spmv(const Csr& matrix, const std::vector<kernels::SpmvTile>& tiles)
    : Plan(kKind),
      type_(matrix.type),
      nonzeros_(matrix.nonzeros),
      rows_(matrix.rows),
      tile_count_(static_cast<u32>(tiles.size() - 1)),
      splits_rows_(
          std::any_of(tiles.begin(), tiles.end(),
                      [](const kernels::SpmvTile& tile) { return tile.earlier_pieces > 0; })),
      tiled_(context().get(), "spmv", type_.arithmetic_name(), kernels::kSpmvShape),
      values_(context(), nonzeros_ * type_.bytes),
      columns_(context(), nonzeros_ * sizeof(u32)),
      row_starts_(context(), (rows_ + 1) * sizeof(u32)),
      tiles_(context(), tiles.size() * sizeof(kernels::SpmvTile)),
      states_(context(), stream(), splits_rows_ ? tile_count_ : 0) {
  const auto end = static_cast<u32>(nonzeros_);
  store(values_.data(), matrix.values, nonzeros_ * type_.bytes);
  store(columns_.data(), matrix.columns, nonzeros_ * sizeof(u32));
  store(row_starts_.data(), matrix.row_starts, rows_ * sizeof(u32));
  store(row_starts_.data<u32>() + rows_, &end, sizeof end);
  store(tiles_.data(), tiles.data(), tiles.size() * sizeof(kernels::SpmvTile));
}

void Spmv::store(void* to, const void* from, u64 bytes) const {
  if (on_gpu()) {
    driver::Stream::copy_and_wait(to, from, bytes);
  } else {
    std::memcpy(to, from, bytes);
  }
}

void Spmv::run(void* y, const void* x) const {
  check_array("y", y, type_.bytes);
  check_array("x", x, type_.bytes);
  if (!on_gpu()) {
    return cpu::spmv(
        {type_, nonzeros_, rows_, values_.data(), row_starts_.data<u32>(), columns_.data<u32>()}, y,
        x);
  }
  stream().launch(tiled_.kernel(), tile_count_,
                  {.y = y,
                   .x = x,
                   .values = values_.data(),
                   .columns = columns_.data<u32>(),
                   .row_ends = row_starts_.data<u32>() + 1,
                   .tiles = tiles_.data<kernels::SpmvTile>(),
                   .states = states_.for_chains_of(splits_rows_ ? tile_count_ : 1)});
}

}  // namespace cudpp::plan
