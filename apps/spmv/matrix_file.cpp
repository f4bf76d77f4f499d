#include "apps/spmv/matrix_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <type_traits>

#include "apps/spmv/fields.hpp"

namespace spmv {
namespace {

constexpr std::uint64_t kMostDimensionPerEntry = 16;

template <class T>
struct Entry {
  unsigned row;
  unsigned column;
  T value;
};

template <class T>
bool is_mirrored(const Header& header, const Entry<T>& entry) {
  return header.symmetry != Symmetry::kGeneral && entry.row != entry.column;
}

// The header's count, unless the file is too short for it. Nothing vouches for a pipe's header.
std::uint64_t credible_entries(const LineReader& lines, const Header& header) {
  const std::uint64_t shortest_line = header.format == Format::kArray ? 2 : 4;
  return std::min(header.entries, lines.file_bytes().value_or(0) / shortest_line);
}

void check_limits(const LineReader& lines, const Header& header, const Limits& limits,
                  std::size_t value_bytes) {
  const std::uint64_t rows = header.rows;
  const std::uint64_t columns = header.columns;
  if (std::max(rows, columns) >
      std::max(limits.free_dimension, kMostDimensionPerEntry * header.entries)) {
    lines.reject(
        fmt::format("{} x {} is too large for an entry count of {}: over {} rows or columns need "
                    "an entry for every {} "
                    "(see --hypersparse)",
                    rows, columns, header.entries, limits.free_dimension, kMostDimensionPerEntry));
  }
  // The library has its own copy of the matrix and of both vectors.
  const std::uint64_t entries =
      lines.file_bytes() ? credible_entries(lines, header) : header.entries;
  const std::uint64_t nonzeros = header.symmetry == Symmetry::kGeneral ? entries : 2 * entries;
  const std::uint64_t bytes =
      2 * ((nonzeros + rows) * (sizeof(unsigned) + value_bytes) + columns * value_bytes);
  if (bytes > limits.memory_bytes) {
    lines.reject(fmt::format("the matrix needs about {} MB of memory, and there are {} MB",
                             bytes / 1'000'000, limits.memory_bytes / 1'000'000));
  }
}

// An array runs down each column in turn, and stores only the lower triangle if it has a symmetry.
class ArrayCursor {
 public:
  explicit ArrayCursor(const Header& header) : header_(header), row_(top_row()) {}

  std::pair<unsigned, unsigned> take() {
    if (row_ == header_.rows) {
      ++column_;
      row_ = top_row();
    }
    return {row_++, column_};
  }

 private:
  unsigned top_row() const {
    if (header_.symmetry == Symmetry::kGeneral) return 0;
    return header_.symmetry == Symmetry::kSkew ? column_ + 1 : column_;
  }

  const Header& header_;
  unsigned column_ = 0;
  unsigned row_;
};

template <class T>
Entry<T> read_entry(const LineReader& lines, const Header& header, ArrayCursor& cursor) {
  Fields fields(lines);
  Entry<T> entry{0, 0, 1};
  if (header.format == Format::kArray) {
    std::tie(entry.row, entry.column) = cursor.take();
  } else {
    entry.row = fields.index("row", header.rows);
    entry.column = fields.index("column", header.columns);
  }
  if (header.field != Field::kPattern) {
    entry.value = fields.value<T>(header.field == Field::kInteger);
  }
  fields.expect_end();
  return entry;
}

template <class T>
void check_skew(const LineReader& lines, const Entry<T>& entry) {
  if (entry.row == entry.column && entry.value != 0) {
    lines.reject("a skew-symmetric matrix has only zeros on its diagonal");
  }
  if constexpr (std::is_same_v<T, int>) {
    if (entry.value == INT_MIN) lines.reject("the mirrored value does not fit an int (see --type)");
  }
}

template <class T>
std::vector<Entry<T>> read_entries(LineReader& lines, const Header& header) {
  std::vector<Entry<T>> entries;
  entries.reserve(credible_entries(lines, header));
  ArrayCursor cursor(header);
  std::uint64_t above = 0;
  std::uint64_t below = 0;
  while (advance_to_entry(lines, header, entries.size())) {
    const Entry<T> entry = read_entry<T>(lines, header, cursor);
    entries.push_back(entry);
    if (header.symmetry == Symmetry::kSkew) check_skew(lines, entry);
    if (is_mirrored(header, entry)) ++(entry.row < entry.column ? above : below);
    // Mirroring a file that holds both triangles would double them.
    if (above > 0 && below > 0) {
      lines.reject(
          "there are entries on both sides of the diagonal, but the banner is not general");
    }
    if (entries.size() + above + below > kMostEntries) {
      lines.reject(fmt::format("the mirrored entries exceed the limit of {}", kMostEntries));
    }
  }
  return entries;
}

// A counting sort. Filling each row from its end turns the row's end into its start.
template <class T>
support::HostMatrix<T> gather_rows(const Header& header, const std::vector<Entry<T>>& entries) {
  std::vector<unsigned> bounds(header.rows);
  for (const Entry<T>& entry : entries) {
    ++bounds[entry.row];
    if (is_mirrored(header, entry)) ++bounds[entry.column];
  }
  std::partial_sum(bounds.begin(), bounds.end(), bounds.begin());

  const std::size_t nonzeros = bounds.empty() ? 0 : bounds.back();
  std::vector<T> values(nonzeros);
  std::vector<unsigned> columns(nonzeros);
  const auto prepend = [&](unsigned row, unsigned column, T value) {
    const unsigned place = --bounds[row];
    columns[place] = column;
    values[place] = value;
  };
  for (auto entry = entries.rbegin(); entry != entries.rend(); ++entry) {
    prepend(entry->row, entry->column, entry->value);
    if (is_mirrored(header, *entry)) {
      prepend(entry->column, entry->row,
              header.symmetry == Symmetry::kSkew ? -entry->value : entry->value);
    }
  }
  return {std::move(values), std::move(bounds), std::move(columns)};
}

}  // namespace

template <class T>
MatrixFile<T> read_matrix(LineReader& lines, const Limits& limits) {
  lines.advance();
  const Header header = read_header(lines);
  check_limits(lines, header, limits, sizeof(T));
  return {header, gather_rows(header, read_entries<T>(lines, header))};
}

template MatrixFile<float> read_matrix(LineReader&, const Limits&);
template MatrixFile<double> read_matrix(LineReader&, const Limits&);
template MatrixFile<int> read_matrix(LineReader&, const Limits&);

}  // namespace spmv
