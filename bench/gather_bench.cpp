#include <algorithm>
#include <execution>

#include "bench/problems.hpp"

namespace bench {

template <class T>
std::vector<Job> GatherProblem<T>::cpu_peers() const {
  return {{"std::transform(par)", [*this] {
             std::transform(std::execution::par_unseq, indices.data(),
                            indices.data() + indices.size(), this->out.data(),
                            [records = this->in.data()](unsigned index) { return records[index]; });
           }}};
}

// Uniformly random indices.
template <class T>
Trial gather_trial(size_t n) {
  const auto records = random_array<T>(n, {Pattern::Kind::kWords, 1});
  const auto indices =
      random_array<unsigned>(n, {Pattern::Kind::kIndices, 2, static_cast<unsigned>(n)});
  const GatherProblem<T> problem{{Way::kPlain, records}, indices};
  const Array<T> out(n);
  return {2 * out.bytes() + indices.bytes(),
          our_job(plan_for<unsigned>(CUDPP_GATHER, 0, n), cudppGather, out, records, n, sizeof(T),
                  indices, n),
          peers_for(problem),
          {{out, problem.out}}};
}

template Trial gather_trial<unsigned>(size_t);
template Trial gather_trial<Record>(size_t);

}  // namespace bench
