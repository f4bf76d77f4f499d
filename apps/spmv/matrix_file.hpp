// Reads a Matrix Market file into the rows that the library takes.
#pragma once

#include <cstdint>

#include "apps/spmv/header.hpp"
#include "apps/spmv/line_reader.hpp"
#include "support/client.hpp"

namespace spmv {

struct Limits {
  // Empty rows and columns take memory but no room in the file, so a few bytes could ask for
  // gigabytes. A larger dimension than this needs entries in proportion.
  std::uint64_t free_dimension = 1 << 24;
  std::uint64_t memory_bytes = UINT64_MAX;
};

template <class T>
struct MatrixFile {
  Header header;
  // With both triangles. A row keeps the file's order, its explicit zeros and its repeats.
  support::HostMatrix<T> matrix;
};

// T is float, double or int.
template <class T>
MatrixFile<T> read_matrix(LineReader& lines, const Limits& limits);

}  // namespace spmv
