#include <algorithm>
#include <execution>

#include "bench/problems.hpp"

namespace bench {

std::vector<Job> SpmvProblem::cpu_peers() const {
  return {{"std::for_each(par)", [*this] {
             std::for_each(std::execution::par, y.data(), y.data() + y.size(),
                           [this](float& result) {
                             const unsigned* start = row_starts.data() + (&result - y.data());
                             float sum = 0;
                             for (unsigned i = start[0]; i < start[1]; ++i)
                               sum += values.data()[i] * x.data()[columns.data()[i]];
                             result += sum;
                           });
           }}};
}

namespace {

// Rows of 1 to 31 nonzeros, in rising columns that lie within about 500 of the diagonal.
support::HostMatrix<float> ragged_band(size_t nonzeros) {
  constexpr Pattern kLengths{Pattern::Kind::kWords, 3};
  constexpr Pattern kGaps{Pattern::Kind::kWords, 4};
  constexpr unsigned kBand = 1024;
  support::HostMatrix<float> matrix;
  for (size_t start = 0; start < nonzeros; start += 1 + kLengths.word(start) % 31) {
    matrix.row_starts.push_back(static_cast<unsigned>(start));
  }

  const size_t rows = matrix.row_starts.size();
  const size_t band = std::min<size_t>(kBand, rows);
  matrix.columns.resize(nonzeros);
  for (size_t row = 0; row < rows; ++row) {
    const size_t begin = matrix.row_starts[row];
    const size_t length = (row + 1 < rows ? matrix.row_starts[row + 1] : nonzeros) - begin;
    const size_t left = std::min(row - std::min(row, band / 2), rows - band);
    const size_t slot = band / length;  // One nonzero falls in each.
    for (size_t i = 0; i < length; ++i) {
      matrix.columns[begin + i] =
          static_cast<unsigned>(left + i * slot + (kGaps.word(begin + i) * slot >> 32));
    }
  }
  return matrix;
}

void restore_before(Job& job, const Array<float>& y) {
  job.prepare = refill(y, {Pattern::Kind::kSmallFloats, 5});
}

}  // namespace

Trial spmv_trial(size_t nonzeros) {
  support::HostMatrix<float> matrix = ragged_band(nonzeros);
  const size_t rows = matrix.row_starts.size();
  const auto values = random_array<float>(nonzeros, {Pattern::Kind::kSmallFloats, 1});
  matrix.values = values.read();
  const auto plan = std::make_shared<support::Plan>(matrix);

  matrix.row_starts.push_back(static_cast<unsigned>(nonzeros));
  const SpmvProblem problem{
      values, Array<unsigned>(matrix.row_starts), Array<unsigned>(matrix.columns),
      random_array<float>(rows, {Pattern::Kind::kSmallFloats, 2}), Array<float>(rows)};
  const Array<float> y(rows);
  // A row costs its start, one item of x, and one of y in each direction.
  Trial trial{2 * values.bytes() + 4 * y.bytes(),
              our_job(plan, cudppSparseMatrixVectorMultiply, y, problem.x),
              peers_for(problem),
              {{y, problem.y}},
              refill(problem.x, {Pattern::Kind::kSmallFloats, 3})};
  restore_before(trial.ours, y);
  for (Job& peer : trial.peers) restore_before(peer, problem.y);
  return trial;
}

}  // namespace bench
