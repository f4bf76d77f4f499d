#include <algorithm>
#include <execution>

#include "bench/problems.hpp"

namespace bench {

template <class T>
std::vector<Job> CompactProblem<T>::cpu_peers() const {
  const T* first = this->in.data();
  const auto job = [*this, first](auto keeps) {
    return Job{"std::copy_if(par)", [*this, first, keeps] {
                 T* packed = this->out.data();
                 const T* end = std::copy_if(std::execution::par_unseq, first,
                                             first + this->in.size(), packed, keeps);
                 *count.data() = static_cast<size_t>(end - packed);
               }};
  };
  if constexpr (std::is_same_v<T, unsigned>) {
    if (valid.size() == 0) return {job([](unsigned item) { return item < kCompactLimit; })};
  }
  return {job([first, flags = valid.data()](const T& item) { return flags[&item - first] != 0; })};
}

template <class T>
Trial compact_trial(size_t n, Way way, unsigned odds_of_keeping) {
  const auto items = array_for<T>(way, n, {Pattern::Kind::kWords, 1});
  const auto valid = array_for<unsigned>(way, n, {Pattern::Kind::kFlags, 2, odds_of_keeping});
  const CompactProblem<T> problem{{way, items}, valid, Array<size_t>(1), way == Way::kBackward};
  const auto out = array_for<T>(way, n);
  const Array<size_t> count(1);
  return {valid.bytes() + items.bytes() + items.bytes() / odds_of_keeping,
          our_job(plan_for<T>(CUDPP_COMPACT, direction_of(way), n), cudppCompact, out, count, items,
                  valid, n),
          peers_for(problem),
          {{out, problem.out}, {count, problem.count}},
          refill(valid, {Pattern::Kind::kFlags, 3, odds_of_keeping})};
}

#define CUDPP_INSTANTIATE(T) template Trial compact_trial<T>(size_t, Way, unsigned);
CUDPP_FOR_EACH_BENCH_WIDTH(CUDPP_INSTANTIATE)
#undef CUDPP_INSTANTIATE

Trial compact_if_trial(size_t n) {
  const auto items = random_array<unsigned>(n, {Pattern::Kind::kWords, 1});
  const CompactProblem<unsigned> problem{
      {Way::kPlain, items}, Array<unsigned>(0), Array<size_t>(1), false};
  const Array<unsigned> out(n);
  const Array<size_t> count(1);
  return {items.bytes() + items.bytes() / 2,
          our_job(plan_for<unsigned>(CUDPP_COMPACT, 0, n), cudppCompactIf, out, count, items,
                  CUDPP_LESS, &kCompactLimit, n),
          peers_for(problem),
          {{out, problem.out}, {count, problem.count}},
          refill(items, {Pattern::Kind::kWords, 3})};
}

}  // namespace bench
