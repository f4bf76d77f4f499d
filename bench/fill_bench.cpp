#include <algorithm>
#include <execution>
#include <numeric>

#include "bench/problems.hpp"

namespace bench {

template <size_t Words>
std::vector<Job> FillProblem<Words>::cpu_peers() const {
  return {{"std::fill(par)",
           [*this] { std::fill_n(std::execution::par_unseq, out.data(), out.size(), *item); }}};
}

template <size_t Words>
Trial fill_trial(size_t n) {
  using Item = typename FillProblem<Words>::Item;
  const FillProblem<Words> problem{Array<Item>(n), std::make_shared<Item>()};
  const auto change_item = [item = problem.item] {
    std::iota(item->words.begin(), item->words.end(), item->words[0] + 0x01020304);
  };
  change_item();
  const Array<Item> out(n);
  const auto run = [out, item = problem.item] {
    support::check(cudppFill(out.data(), item.get(), sizeof(Item), out.size(), nullptr));
  };
  return {out.bytes(), {kOurName, run}, peers_for(problem), {{out, problem.out}}, change_item};
}

template Trial fill_trial<1>(size_t n);
template Trial fill_trial<2>(size_t n);
template Trial fill_trial<3>(size_t n);

}  // namespace bench
