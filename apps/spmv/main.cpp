// cudpp-spmv: y = A x for a Matrix Market file, on the back end that the library chooses.
#include <fmt/format.h>
#include <unistd.h>

#include <system_error>

#include "apps/common/output_file.hpp"
#include "apps/spmv/matrix_file.hpp"
#include "apps/spmv/options.hpp"
#include "apps/spmv/product.hpp"
#include "apps/spmv/report.hpp"
#include "apps/spmv/vector_file.hpp"

namespace spmv {
namespace {

Limits limits_for(const Options& options) {
  Limits limits;
  if (options.hypersparse) limits.free_dimension = kMostDimension;
  limits.memory_bytes = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  return limits;
}

template <class T>
MatrixFile<T> load_matrix(const Options& options) {
  LineReader lines(options.matrix_file);
  return read_matrix<T>(lines, limits_for(options));
}

template <class T>
std::vector<T> load_x(const Options& options, std::size_t length) {
  if (options.x_is_file()) {
    LineReader lines(options.x);
    return read_vector<T>(lines, length);
  }
  std::vector<T> x(length, 1);
  if (options.x == "cycle7") {
    for (std::size_t j = 0; j < length; ++j) x[j] = static_cast<T>(1 + j % 7);
  }
  return x;
}

// The library's integers wrap, which would leave a wrong y that looks right.
void check_y_fits(const support::HostMatrix<int>& matrix, const std::vector<int>& x) {
  __extension__ using Exact = __int128;
  const std::size_t rows = matrix.row_starts.size();
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t end = row + 1 < rows ? matrix.row_starts[row + 1] : matrix.values.size();
    Exact sum = 0;
    for (std::size_t i = matrix.row_starts[row]; i < end; ++i) {
      sum += Exact{matrix.values[i]} * x[matrix.columns[i]];
    }
    if (sum < INT_MIN || sum > INT_MAX) {
      throw std::runtime_error(
          fmt::format("row {} of y is {}, which does not fit an int (see --type)", row + 1, sum));
    }
  }
}

template <class T>
std::vector<T> compute_y(const Options& options, std::FILE* report) {
  const std::string device = support::device_name();  // A missing device shows before a long read.
  const Stopwatch reading;
  auto [header, matrix] = load_matrix<T>(options);
  const double reading_seconds = reading.seconds();
  const std::vector<T> x = load_x<T>(options, header.columns);
  if constexpr (std::is_same_v<T, int>) check_y_fits(matrix, x);

  const std::size_t nonzeros = matrix.values.size();
  fmt::print(report, "Matrix:   {} x {}, {} nonzeros ({}, {} stored)\n", header.rows,
             header.columns, nonzeros, kind_of(header), header.entries);
  fmt::print(report, "Type:     {}\nx:        {}\nDevice:   {}\nReading:  {}\n", options.type,
             options.x, device, duration_text(reading_seconds));
  std::vector<T> y(header.rows);
  if (nonzeros == 0) {
    fmt::print(report, "Layout:   none, since there is nothing to multiply\n");
  } else {
    print_measurement(report, multiply(std::move(matrix), x, y, options.repeats), nonzeros);
  }
  print_sums(report, y);
  if (std::fflush(report) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the report");
  }
  return y;
}

template <class T>
void run_as(const Options& options) {
  if (!options.y_file) {
    compute_y<T>(options, stdout);
    return;
  }
  const apps::OutputFile output(*options.y_file);
  if (output.replaces(options.matrix_file)) {
    throw std::runtime_error("--y names the matrix's own file, which would be lost");
  }
  const std::vector<T> y = compute_y<T>(options, output.is_standard_output() ? stderr : stdout);
  const VectorFormat format =
      options.y_file->ends_with(".mtx") ? VectorFormat::kMatrixMarket : VectorFormat::kPlain;
  output.write([&](std::FILE* file) { write_vector(file, y, format); });
}

int run(int argc, char** argv) {
  const auto parsed = parse_options(argc, argv);
  if (const int* status = std::get_if<int>(&parsed)) return *status;
  const auto& options = std::get<Options>(parsed);
  if (options.type == "float") {
    run_as<float>(options);
  } else if (options.type == "int") {
    run_as<int>(options);
  } else {
    run_as<double>(options);
  }
  return 0;
}

int fail(const char* cause) {
  static_cast<void>(std::fprintf(stderr, "cudpp-spmv: %s\n", cause));
  return 1;
}

}  // namespace
}  // namespace spmv

int main(int argc, char** argv) {
  try {
    return spmv::run(argc, argv);
  } catch (const std::bad_alloc&) {
    return spmv::fail("there is not enough memory for this matrix");
  } catch (const std::exception& error) {
    return spmv::fail(error.what());
  }
}
