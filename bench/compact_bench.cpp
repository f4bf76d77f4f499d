#include "bench/problems.hpp"

namespace bench {

std::vector<Job> CompactProblem::cpu_peers() const {
  return {{"serial loop", [*this] {
             size_t kept = 0;
             for (size_t i = 0; i < in.size(); ++i) {
               if (valid.data()[i] != 0) out.data()[kept++] = in.data()[i];
             }
             *count.data() = kept;
           }}};
}

Trial compact_trial(size_t n, unsigned odds_of_keeping) {
  const CompactProblem problem{
      random_array<unsigned>(n, {Pattern::Kind::kWords, 1}),
      random_array<unsigned>(n, {Pattern::Kind::kFlags, 2, odds_of_keeping}), Array<unsigned>(n),
      Array<size_t>(1)};
  const Array<unsigned> out(n);
  const Array<size_t> count(1);
  return {2 * out.bytes() + out.bytes() / odds_of_keeping,
          our_job(plan_for<unsigned>(CUDPP_COMPACT, 0, n), cudppCompact, out, count, problem.in,
                  problem.valid, n),
          peers_for(problem),
          {{out, problem.out}, {count, problem.count}},
          refill(problem.valid, {Pattern::Kind::kFlags, 3, odds_of_keeping})};
}

}  // namespace bench
