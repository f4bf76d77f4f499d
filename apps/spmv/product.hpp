// Plans a matrix, multiplies by it, and times both.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "support/client.hpp"

namespace spmv {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

struct Measurement {
  std::string layout;
  std::size_t matrix_bytes = 0;
  double planning_seconds = 0;
  double product_seconds = 0;  // The mean of `repeats`.
  std::uint64_t repeats = 0;
};

// The matrix has at least one nonzero. With 0 repeats, their count doubles until they fill 0.1 s.
template <class T>
Measurement multiply(support::HostMatrix<T> matrix, const std::vector<T>& x, std::vector<T>& y,
                     std::uint64_t repeats) {
  using support::check;
  constexpr double kLeastSeconds = 0.1;
  // These come first, so that starting the device does not count as planning.
  const support::Array<T> device_x(x);
  const support::Array<T> device_y(y.size());

  Measurement result;
  const Stopwatch planning;
  const support::Plan plan(matrix);
  check(cudppSynchronize());
  result.planning_seconds = planning.seconds();
  matrix = {};

  result.layout = support::layout_of(plan);
  check(cudppSparseMatrixGetBytes(plan.handle(), &result.matrix_bytes));

  const auto time_products = [&](std::uint64_t count) {
    const T alpha = 1;
    const T beta = 0;
    const Stopwatch stopwatch;
    for (std::uint64_t i = 0; i < count; ++i) {
      check(cudppSparseMatrixVectorMultiplyScaled(plan.handle(), device_y.data(), device_x.data(),
                                                  &alpha, &beta));
    }
    check(cudppSynchronize());
    return stopwatch.seconds();
  };
  time_products(1);  // The first loads the kernel and fills the caches.
  result.repeats = repeats == 0 ? 1 : repeats;
  double seconds = time_products(result.repeats);
  while (repeats == 0 && seconds < kLeastSeconds) {
    result.repeats *= 2;
    seconds = time_products(result.repeats);
  }
  result.product_seconds = seconds / static_cast<double>(result.repeats);
  check(cudppMemcpy(y.data(), device_y.data(), device_y.bytes()));
  return result;
}

}  // namespace spmv
