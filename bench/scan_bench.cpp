#include <cmath>
#include <numeric>

#include "bench/problems.hpp"

namespace bench {

template <class T>
std::vector<Job> ScanProblem<T>::cpu_peers() const {
  return {{"std::exclusive_scan", [*this] {
             for (size_t start = 0; start < in.size(); start += row_length) {
               std::exclusive_scan(in.data() + start, in.data() + start + row_length,
                                   out.data() + start, T{0});
             }
           }}};
}

namespace {

// `make_job` gives our job for (out, in).
template <class T, class MakeJob>
Trial scan_trial(size_t row_length, size_t rows, MakeJob make_job) {
  const size_t n = row_length * rows;
  const auto kind =
      std::is_floating_point_v<T> ? Pattern::Kind::kSmallFloats : Pattern::Kind::kWords;
  const ScanProblem<T> problem{random_array<T>(n, {kind, 1}), Array<T>(n), row_length};
  const Array<T> out(n);
  return {2 * out.bytes(),
          make_job(out, problem.in),
          peers_for(problem),
          {{out, problem.out}},
          refill(problem.in, {kind, 3})};
}

template <class T>
Trial planned_scan_trial(size_t n) {
  return scan_trial<T>(n, 1, [n](const Array<T>& out, const Array<T>& in) {
    return our_job(plan_for<T>(CUDPP_SCAN, CUDPP_OPTION_EXCLUSIVE, n), cudppScan, out, in, n);
  });
}

}  // namespace

Trial uint_scan_trial(size_t n) { return planned_scan_trial<unsigned>(n); }
Trial float_scan_trial(size_t n) { return planned_scan_trial<float>(n); }

Trial plan_and_scan_trial(size_t n) {
  return scan_trial<unsigned>(n, 1, [n](const Array<unsigned>& out, const Array<unsigned>& in) {
    return Job{
        kOurName, [=] {
          const support::Plan plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_UINT, CUDPP_OPTION_EXCLUSIVE}, n);
          support::check(cudppScan(plan.handle(), out.data(), in.data(), n));
        }};
  });
}

// As nearly square as n allows.
Trial multiscan_trial(size_t n) {
  const auto rows = static_cast<size_t>(std::sqrt(n));
  const size_t length = n / rows;
  return scan_trial<unsigned>(
      length, rows, [=](const Array<unsigned>& out, const Array<unsigned>& in) {
        return our_job(plan_for<unsigned>(CUDPP_SCAN, CUDPP_OPTION_EXCLUSIVE, length, rows),
                       cudppMultiScan, out, in, length, rows);
      });
}

}  // namespace bench
