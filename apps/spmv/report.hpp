// The figures that cudpp-spmv prints.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <string>
#include <vector>

#include "apps/spmv/product.hpp"

namespace spmv {

inline std::string duration_text(double seconds) {
  if (seconds < 1e-3) return fmt::format("{:.2f} us", seconds * 1e6);
  return seconds < 1 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.2f} s", seconds);
}

inline std::string size_text(std::size_t bytes) {
  const auto size = static_cast<double>(bytes);
  return size < 1e6 ? fmt::format("{:.1f} kB", size / 1e3) : fmt::format("{:.1f} MB", size / 1e6);
}

inline void print_measurement(std::FILE* report, const Measurement& measured,
                              std::size_t nonzeros) {
  fmt::print(report, "Layout:   {}\nMemory:   {}\nPlanning: {}\n", measured.layout,
             size_text(measured.matrix_bytes), duration_text(measured.planning_seconds));
  fmt::print(report, "Product:  {}, {:.4g} GFLOP/s (mean of {})\n",
             duration_text(measured.product_seconds),
             2e-9 * static_cast<double>(nonzeros) / measured.product_seconds, measured.repeats);
}

// A double that also keeps what each addition rounds away, so that a long y loses no digits.
class CompensatedSum {
 public:
  void add(double term) {
    const double next = sum_ + term;
    lost_ += std::abs(sum_) >= std::abs(term) ? (sum_ - next) + term : (term - next) + sum_;
    sum_ = next;
  }

  double total() const { return std::isfinite(sum_) ? sum_ + lost_ : sum_; }

 private:
  double sum_ = 0;
  double lost_ = 0;
};

template <class T>
void print_sums(std::FILE* report, const std::vector<T>& y) {
  CompensatedSum sum;
  CompensatedSum magnitudes;
  for (const T value : y) {
    sum.add(value);
    magnitudes.add(std::abs(static_cast<double>(value)));
  }
  fmt::print(report, "sum(A*x) = {:.15g}\nsum(|A*x|) = {:.15g}\n", sum.total(), magnitudes.total());
}

}  // namespace spmv
