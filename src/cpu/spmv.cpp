#include "cpu/spmv.hpp"

#include <utility>

#include "cpu/parallel.hpp"

namespace cudpp::cpu {
namespace {

// Each row is summed by itself, so no result depends on this.
constexpr u64 kWorkOfATask = 1U << 14;

// The first row that starts at or after `work`, where each row and each nonzero counts as one.
u64 row_at(const Csr& matrix, u64 work) {
  const u32* starts = matrix.row_starts;
  const u32* found = std::partition_point(starts, starts + matrix.rows, [=](const u32& start) {
    return start + static_cast<u64>(&start - starts) < work;
  });
  return static_cast<u64>(found - starts);
}

template <class T>
struct Row {
  const T* values;
  const u32* columns;
  u32 shift;  // Added to each column, modulo 2^32.
  u64 length;

  // Two sums hide the latency of an addition.
  T short_sum(const T* x, u64 begin, u64 end) const {
    T even{0};
    T odd{0};
    u64 i = begin;
    for (; i + 1 < end; i += 2) {
      even += values[i] * x[columns[i] + shift];
      odd += values[i + 1] * x[columns[i + 1] + shift];
    }
    if (i < end) even += values[i] * x[columns[i] + shift];
    return even + odd;
  }

  // A long row summed serially in a float would lose most of its digits.
  T sum(const T* x) const {
    constexpr u64 kShort = 128;
    if (length <= kShort) return short_sum(x, 0, length);
    std::conditional_t<std::is_floating_point_v<T>, double, T> total{0};
    for (u64 i = 0; i < length; i += kShort) total += short_sum(x, i, std::min(i + kShort, length));
    return static_cast<T>(total);
  }
};

template <class T, bool HasRepeats>
void multiply_rows(const Csr matrix, const RepeatedRows repeats, const Product product,
                   Range rows) {
  const auto* values = static_cast<const T*>(matrix.values);
  auto* y = static_cast<T*>(product.y);
  const T alpha = from_bits<T>(product.alpha);
  const T beta = from_bits<T>(product.beta);
  u64 end = matrix.start(rows.begin);
  for (u64 index = rows.begin; index < rows.end; ++index) {
    const u64 start = std::exchange(end, matrix.start(index + 1));
    Row<T> row{values + start, matrix.columns + start, 0, end - start};
    if (HasRepeats && repeats.pattern_of_row[index] != 0) {
      const u32 example = repeats.example_rows[repeats.pattern_of_row[index] - 1];
      row.columns = matrix.columns + matrix.row_starts[example];
      row.shift = static_cast<u32>(index) - example;
      if (repeats.same_values) row.values = values + matrix.row_starts[example];
    }
    const T sum = row.sum(static_cast<const T*>(product.x));
    const T kept = beta != 0 ? beta * y[index] : T{0};
    y[index] = sum != 0 ? alpha * sum + kept : kept;
  }
}

template <class Function>
void visit_matrix_type(Datatype type, Function function) {
  if (!type.is_float()) return function(u32{});
  type.bytes == sizeof(f32) ? function(f32{}) : function(f64{});
}

}  // namespace

void spmv(const Csr& matrix, RepeatedRows repeats, Product product) {
  visit_matrix_type(matrix.type, [&]<class T>(T /*type*/) {
    const auto multiply =
        repeats.pattern_of_row != nullptr ? multiply_rows<T, true> : multiply_rows<T, false>;
    for_each_chunk(
        matrix.rows + matrix.nonzeros,
        [&](Range work) {
          multiply(matrix, repeats, product,
                   {row_at(matrix, work.begin), row_at(matrix, work.end)});
        },
        kWorkOfATask);
  });
}

void scale(Datatype type, u64 rows, Product product) {
  visit_matrix_type(type, [&]<class T>(T /*type*/) {
    auto* y = static_cast<T*>(product.y);
    const T beta = from_bits<T>(product.beta);
    for_each_chunk(rows, [=](Range range) {
      for (u64 row = range.begin; row < range.end; ++row) y[row] = beta != 0 ? beta * y[row] : T{0};
    });
  });
}

}  // namespace cudpp::cpu
