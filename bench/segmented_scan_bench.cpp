#include "bench/problems.hpp"

namespace bench {

std::vector<Job> SegmentedScanProblem::cpu_peers() const {
  return {{"serial loop", [*this] {
             unsigned running = 0;
             for (size_t i = 0; i < in.size(); ++i) {
               running = (flags.data()[i] != 0 ? 0 : running) + in.data()[i];
               out.data()[i] = running;
             }
           }}};
}

// Inclusive sums.
Trial segmented_scan_trial(size_t n) {
  constexpr unsigned kMeanSegmentLength = 1000;
  const SegmentedScanProblem problem{
      random_array<unsigned>(n, {Pattern::Kind::kWords, 1}),
      random_array<unsigned>(n, {Pattern::Kind::kFlags, 2, kMeanSegmentLength}),
      Array<unsigned>(n)};
  const Array<unsigned> out(n);
  return {3 * out.bytes(),
          our_job(plan_for<unsigned>(CUDPP_SEGMENTED_SCAN, 0, n), cudppSegmentedScan, out,
                  problem.in, problem.flags, n),
          peers_for(problem),
          {{out, problem.out}},
          refill(problem.in, {Pattern::Kind::kWords, 3})};
}

}  // namespace bench
