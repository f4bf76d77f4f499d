#include <execution>
#include <numeric>

#include "bench/problems.hpp"

namespace bench {

template <class T>
std::vector<Job> ReduceProblem<T>::cpu_peers() const {
  return {{"std::reduce(par)", [*this] {
             *out.data() = std::reduce(std::execution::par_unseq, in.data(), in.data() + in.size());
           }}};
}

template <class T>
Trial reduce_trial(size_t n, Way way) {
  const ReduceProblem<T> problem{array_for<T>(way, n, Pattern::summable<T>(1)), Array<T>(1)};
  const Array<T> out(1);
  return {problem.in.bytes(),
          our_job(plan_for<T>(CUDPP_REDUCE, 0, n), cudppReduce, out, problem.in, n),
          peers_for(problem),
          {{out, problem.out}},
          refill(problem.in, Pattern::summable<T>(3))};
}

#define CUDPP_INSTANTIATE(T) template Trial reduce_trial<T>(size_t, Way);
CUDPP_FOR_EACH_BENCH_TYPE(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

}  // namespace bench
