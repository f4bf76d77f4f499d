#include <algorithm>
#include <random>

#include "bench/problems.hpp"
#include "support/reference.hpp"

namespace bench {

std::vector<Job> RandProblem::cpu_peers() const {
  // NOLINTNEXTLINE(cert-msc32-c,cert-msc51-cpp): only its speed matters.
  return {{"std::mt19937", [*this] { std::generate_n(out.data(), out.size(), std::mt19937()); }}};
}

// The peers make other streams, so ours is checked against the reference at about 4,000 places.
Trial rand_trial(size_t n) {
  const auto out = random_array<unsigned>(n, {Pattern::Kind::kWords, 1});
  const auto is_right = [=] {
    const std::vector<unsigned> words = out.read();
    const size_t step = n / 4096 | 1;
    for (size_t i = (n - 1) % step; i < n; i += step) {
      if (words[i] != support::reference::rand_group(0, n, i / 4)[i % 4]) return false;
    }
    return true;
  };
  return {out.bytes(),
          our_job(plan_for<unsigned>(CUDPP_RAND_MD5, 0, n), cudppRand, out, n),
          peers_for(RandProblem{Array<unsigned>(n)}),
          {},
          refill(out, {Pattern::Kind::kWords, 2}),
          is_right};
}

}  // namespace bench
