#include <tbb/blocked_range.h>
#include <tbb/parallel_scan.h>

#include "bench/problems.hpp"

namespace bench {

// The parallel STL has no segmented scan, so this is the oneTBB call that its scans are built on.
template <class T>
std::vector<Job> SegmentedScanProblem<T>::cpu_peers() const {
  struct Carry {
    T sum;
    bool restarted;
  };
  const auto scan = [*this](const tbb::blocked_range<size_t>& range, Carry carry, bool is_final) {
    const T* items = this->in.data();
    T* sums = this->out.data();
    const unsigned* heads = flags.data();
    for (size_t i = range.begin(), end = range.end(); i < end; ++i) {
      carry = {static_cast<T>((heads[i] != 0 ? T{0} : carry.sum) + items[i]),
               carry.restarted || heads[i] != 0};
      if (is_final) sums[i] = carry.sum;
    }
    return carry;
  };
  const auto join = [](Carry left, Carry right) {
    return right.restarted ? right : Carry{static_cast<T>(left.sum + right.sum), left.restarted};
  };
  return {{"tbb::parallel_scan", [=, n = flags.size()] {
             tbb::parallel_scan(tbb::blocked_range<size_t>(0, n), Carry{}, scan, join);
           }}};
}

template <class T>
Trial segmented_scan_trial(size_t n, Way way, unsigned mean_length) {
  const auto items = array_for<T>(way, n, Pattern::summable<T>(1));
  const auto flags = array_for<unsigned>(way, n, {Pattern::Kind::kFlags, 2, mean_length});
  const InAndOut<T> ours(way, items);
  const SegmentedScanProblem<T> problem{{way, items}, flags, way == Way::kBackward};
  const auto plan = plan_for<T>(CUDPP_SEGMENTED_SCAN, direction_of(way), n);
  return {2 * items.bytes() + flags.bytes(),
          ours.restoring(our_job(plan, cudppSegmentedScan, ours.out, ours.in, flags, n)),
          problem.restoring(peers_for(problem)),
          {{ours.out, problem.out}},
          refill(items, Pattern::summable<T>(3))};
}

#define CUDPP_INSTANTIATE(T) template Trial segmented_scan_trial<T>(size_t, Way, unsigned);
CUDPP_FOR_EACH_BENCH_TYPE(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

}  // namespace bench
