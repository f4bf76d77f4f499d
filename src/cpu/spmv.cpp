#include "cpu/spmv.hpp"

#include "cpu/parallel.hpp"

namespace cudpp::cpu {
namespace {

// The first row that starts at or after `work`, where each row and each nonzero counts as one.
u64 row_at(const Csr& matrix, u64 work) {
  const u32* starts = matrix.row_starts;
  const u32* found = std::partition_point(starts, starts + matrix.rows, [=](const u32& start) {
    return start + static_cast<u64>(&start - starts) < work;
  });
  return static_cast<u64>(found - starts);
}

// Floats add up in a double, since a long row summed serially would lose most of a float's digits.
template <class T, class Sum>
void multiply(const Csr& matrix, T* y, const T* x) {
  const auto* values = static_cast<const T*>(matrix.values);
  parallel_for(ceil_div(matrix.rows + matrix.nonzeros, kChunkItems), [=](u64 chunk) {
    const u64 end_row = row_at(matrix, (chunk + 1) * kChunkItems);
    for (u64 row = row_at(matrix, chunk * kChunkItems); row < end_row; ++row) {
      const Range nonzeros{matrix.start(row), matrix.start(row + 1)};
      Sum sum{0};
      for (u64 i = nonzeros.begin; i < nonzeros.end; ++i) {
        sum += static_cast<Sum>(values[i] * x[matrix.columns[i]]);
      }
      if (nonzeros.size() > 0) y[row] += static_cast<T>(sum);
    }
  });
}

}  // namespace

void spmv(const Csr& matrix, void* y, const void* x) {
  if (matrix.type.is_float()) {
    multiply<float, double>(matrix, static_cast<float*>(y), static_cast<const float*>(x));
  } else {
    multiply<u32, u32>(matrix, static_cast<u32*>(y), static_cast<const u32*>(x));
  }
}

}  // namespace cudpp::cpu
