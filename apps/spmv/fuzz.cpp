// A libFuzzer target. Any bytes must give a sound matrix or vector, or one short and clean message.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "apps/spmv/matrix_file.hpp"
#include "apps/spmv/vector_file.hpp"

namespace spmv {
namespace {

// Small, so that short inputs cross the buffer's end and no input takes long.
constexpr std::size_t kFuzzBufferBytes = 300;
constexpr Limits kFuzzLimits{.free_dimension = 1000};
constexpr std::size_t kFuzzVectorLength = 3;

void insist(bool holds) {
  if (!holds) std::abort();
}

LineReader lines_in(std::string& text) {
  return {fmemopen(text.data(), text.size(), "rb"), "input", kFuzzBufferBytes};
}

template <class T>
void fuzz_matrix(std::string& text) {
  LineReader lines = lines_in(text);
  const auto [header, matrix] = read_matrix<T>(lines, kFuzzLimits);
  const std::vector<unsigned>& starts = matrix.row_starts;
  const std::size_t nonzeros = matrix.values.size();
  insist(nonzeros >= header.entries && nonzeros <= 2 * header.entries);
  insist(starts.size() == header.rows && matrix.columns.size() == nonzeros);
  insist(std::is_sorted(starts.begin(), starts.end()));
  insist(starts.empty() ? nonzeros == 0 : starts.front() == 0 && starts.back() <= nonzeros);
  for (const unsigned column : matrix.columns) insist(column < header.columns);
}

template <class T>
void fuzz_vector(std::string& text) {
  LineReader lines = lines_in(text);
  const std::vector<T> values = read_vector<T>(lines, kFuzzVectorLength);
  insist(values.size() == kFuzzVectorLength);

  std::string saved(kFuzzBufferBytes, '\n');
  std::FILE* file = fmemopen(saved.data(), saved.size(), "wb");
  write_vector(file, values, VectorFormat::kMatrixMarket);
  const auto length = static_cast<std::size_t>(std::ftell(file));
  insist(std::fclose(file) == 0);
  saved.resize(length);
  try {
    LineReader saved_lines = lines_in(saved);
    const std::vector<T> again = read_vector<T>(saved_lines, kFuzzVectorLength);
    insist(std::equal(values.begin(), values.end(), again.begin(), [](T before, T after) {
      return before == after || (std::isnan(before) && std::isnan(after));
    }));
  } catch (const std::runtime_error&) {
    insist(false);
  }
}

void check_message(std::string_view message) {
  insist(message.starts_with("input: ") && message.size() < 400);
  unsigned char before = 0;
  for (const char c : message) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_c1_control = before == 0xC2 && byte < 0xA0;
    insist(byte >= ' ' && byte != 0x7F && !is_c1_control);
    before = byte;
  }
}

}  // namespace
}  // namespace spmv

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace spmv;
  std::string text(data, data + size);
  for (const auto fuzz : {fuzz_matrix<float>, fuzz_matrix<double>, fuzz_matrix<int>,
                          fuzz_vector<float>, fuzz_vector<double>, fuzz_vector<int>}) {
    try {
      fuzz(text);
    } catch (const std::runtime_error& error) {
      check_message(error.what());
    }
  }
  return 0;
}
