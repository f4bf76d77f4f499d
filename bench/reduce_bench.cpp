#include <numeric>

#include "bench/problems.hpp"

namespace bench {

std::vector<Job> ReduceProblem::cpu_peers() const {
  return {
      {"std::reduce", [*this] { *out.data() = std::reduce(in.data(), in.data() + in.size()); }}};
}

Trial reduce_trial(size_t n) {
  const ReduceProblem problem{random_array<unsigned>(n, {Pattern::Kind::kWords, 1}),
                              Array<unsigned>(1)};
  const Array<unsigned> out(1);
  return {problem.in.bytes(),
          our_job(plan_for<unsigned>(CUDPP_REDUCE, 0, n), cudppReduce, out, problem.in, n),
          peers_for(problem),
          {{out, problem.out}},
          refill(problem.in, {Pattern::Kind::kWords, 3})};
}

}  // namespace bench
