#include <execution>
#include <numeric>
#include <thread>

#include "bench/problems.hpp"

namespace bench {

// Threads take whole rows where there are enough, and otherwise share each one.
template <class T>
std::vector<Job> ScanProblem<T>::cpu_peers() const {
  std::vector<size_t> starts(rows.count);
  for (size_t row = 0; row < rows.count; ++row) starts[row] = row * rows.pitch;
  const auto scan_row = [*this](size_t start, auto... policy) {
    const T* first = this->in.data() + start;
    std::exclusive_scan(policy..., first, first + rows.length, this->out.data() + start, T{0});
  };
  if (rows.count >= 4 * size_t{std::thread::hardware_concurrency()}) {
    return {{"std::for_each(par)",
             [=] { std::for_each(std::execution::par, starts.begin(), starts.end(), scan_row); }}};
  }
  return {{"std::exclusive_scan(par)", [=] {
             for (const size_t start : starts) scan_row(start, std::execution::par_unseq);
           }}};
}

namespace {

// `make_job` gives our job for (out, in).
template <class T, class MakeJob>
Trial trial_for(Rows rows, Way way, MakeJob make_job) {
  const auto items = array_for<T>(way, rows.span(), Pattern::summable<T>(1));
  const InAndOut<T> ours(way, items);
  const ScanProblem<T> problem{{way, items}, rows, way == Way::kBackward};
  return {2 * rows.length * rows.count * sizeof(T),
          ours.restoring(make_job(ours.out, ours.in)),
          problem.restoring(peers_for(problem)),
          {{ours.out, problem.out}},
          refill(items, Pattern::summable<T>(3))};
}

}  // namespace

template <class T>
Trial scan_trial(size_t n, Way way) {
  return trial_for<T>({n, 1, n}, way, [=](const Array<T>& out, const Array<T>& in) {
    return our_job(plan_for<T>(CUDPP_SCAN, CUDPP_OPTION_EXCLUSIVE | direction_of(way), n),
                   cudppScan, out, in, n);
  });
}

#define CUDPP_INSTANTIATE(T) template Trial scan_trial<T>(size_t, Way);
CUDPP_FOR_EACH_BENCH_TYPE(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

Trial plan_and_scan_trial(size_t n) {
  return trial_for<
      unsigned>({n, 1, n}, Way::kPlain, [n](const Array<unsigned>& out, const Array<unsigned>& in) {
    return Job{
        kOurName, [=] {
          const support::Plan plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_UINT, CUDPP_OPTION_EXCLUSIVE}, n);
          support::check(cudppScan(plan.handle(), out.data(), in.data(), n));
        }};
  });
}

Trial indirect_scan_trial(size_t n) {
  const auto plan = plan_for<unsigned>(CUDPP_SCAN, CUDPP_OPTION_EXCLUSIVE, n);
  return trial_for<unsigned>({n, 1, n}, Way::kPlain, [&](const auto& out, const auto& in) {
    return our_job(plan, cudppScanIndirect, out, in, Array<size_t>(std::vector{n}));
  });
}

Trial multiscan_trial(Rows rows, Way way) {
  const auto plan = plan_for<unsigned>(CUDPP_SCAN, CUDPP_OPTION_EXCLUSIVE | direction_of(way),
                                       rows.length, rows.count, rows.pitch);
  return trial_for<unsigned>(rows, way, [&](const Array<unsigned>& out, const Array<unsigned>& in) {
    return our_job(plan, cudppMultiScan, out, in, rows.length, rows.count);
  });
}

}  // namespace bench
