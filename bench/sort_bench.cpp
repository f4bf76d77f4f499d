#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cstring>
#include <execution>
#include <utility>

#include "bench/problems.hpp"
#include "support/reference.hpp"

namespace bench {

namespace {

template <class Key>
bool is_less(Key left, Key right) {
  if constexpr (std::is_integral_v<Key>) return left < right;
  return support::reference::rank_of(left) < support::reference::rank_of(right);
}

// Floats are ordered by their bits, as ours are, and vqsort has no way to do that.
template <class Key>
std::vector<Job> peers_for_keys(const Array<Key>& keys) {
  std::vector<Job> peers{{"std::sort(par)", [keys] {
                            std::sort(std::execution::par_unseq, keys.data(),
                                      keys.data() + keys.size(),
                                      [](Key left, Key right) { return is_less(left, right); });
                          }}};
  if constexpr (std::is_integral_v<Key> && sizeof(Key) > 1) {
    peers.push_back({"vqsort", [keys, sorter = std::make_shared<hwy::Sorter>()] {
                       (*sorter)(keys.data(), keys.size(), hwy::SortAscending());
                     }});
  }
  return peers;
}

template <class Key>
std::vector<Job> peers_for_pairs(const Array<Key>& keys, const Array<unsigned>& values) {
  // Putting the pairs side by side, and parting them again, is not timed.
  const auto pairs = std::make_shared<std::vector<std::pair<Key, unsigned>>>(keys.size());
  const auto sort = [pairs] {
    std::stable_sort(std::execution::par_unseq, pairs->begin(), pairs->end(),
                     [](auto left, auto right) { return is_less(left.first, right.first); });
  };
  const auto join = [keys, values, pairs] {
    for (size_t i = 0; i < keys.size(); ++i) (*pairs)[i] = {keys.data()[i], values.data()[i]};
  };
  const auto part = [keys, values, pairs] {
    for (size_t i = 0; i < keys.size(); ++i)
      std::tie(keys.data()[i], values.data()[i]) = (*pairs)[i];
  };
  return {{"std::stable_sort(par)", sort, join, part}};
}

}  // namespace

template <class Key>
std::vector<Job> SortProblem<Key>::cpu_peers() const {
  if constexpr (kMayHaveValues) {
    if (values.size() > 0) return peers_for_pairs(keys, values);
  }
  return peers_for_keys(keys);
}

namespace {

template <class Key>
void restore_before(Job& job, const SortProblem<Key>& data, const Array<Key>& keys) {
  job.prepare = [=, then = job.prepare] {
    support::check(cudppMemcpy(data.keys.data(), keys.data(), keys.bytes()));
    platform().fill(data.values.data(), data.values.bytes(), {Pattern::Kind::kWords, 2});
    then();
  };
}

// Our job works on `ours`, and the peers on arrays of their own.
template <class Key>
Trial trial_for(const Array<Key>& keys, const SortProblem<Key>& ours) {
  const size_t n = keys.size();
  const SortProblem<Key> theirs{Array<Key>(n), Array<unsigned>(ours.values.size()), ours.key_bits};
  const unsigned options =
      ours.values.size() > 0 ? CUDPP_OPTION_KEY_VALUE_PAIRS : CUDPP_OPTION_KEYS_ONLY;
  Trial trial{2 * (keys.bytes() + ours.values.bytes()),
              our_job(plan_for<Key>(CUDPP_SORT_RADIX, options, n), cudppSort, ours.keys,
                      ours.values, ours.key_bits, n),
              peers_for(theirs),
              {{ours.keys, theirs.keys}, {ours.values, theirs.values}}};
  restore_before(trial.ours, ours, keys);
  for (Job& peer : trial.peers) restore_before(peer, theirs, keys);
  return trial;
}

// Checked against the reference, because CUB orders a float's two zeros differently.
template <class Key>
Trial trial_for_given(const std::vector<unsigned>& key_bits) {
  std::vector<Key> keys(key_bits.size());
  std::memcpy(keys.data(), key_bits.data(), keys.size() * sizeof(Key));
  const SortProblem<Key> ours{Array<Key>(keys.size()), Array<unsigned>(0)};
  Trial trial = trial_for(Array<Key>(keys), ours);
  trial.comparisons.clear();
  trial.is_right =
      [ours, sorted = support::reference::gather(keys, support::reference::sort_order(keys))] {
        return std::memcmp(ours.keys.read().data(), sorted.data(), ours.keys.bytes()) == 0;
      };
  return trial;
}

}  // namespace

Trial sort_trial(size_t n, bool pairs, support::KeyShape shape) {
  const auto with = [&]<class Key>(Key /*key*/) {
    return trial_for(
        random_array<Key>(n, {.kind = Pattern::Kind::kKeys, .seed = 0, .shape = shape}),
        {Array<Key>(n), Array<unsigned>(pairs ? n : 0), shape.key_bits()});
  };
  return shape.kind == support::KeyShape::Kind::kNormal ? with(float{}) : with(unsigned{});
}

Trial indirect_sort_trial(size_t n) {
  const auto keys = random_array<unsigned>(n, {Pattern::Kind::kWords, 1});
  const SortProblem<unsigned> ours{Array<unsigned>(n), Array<unsigned>(0)};
  Trial trial = trial_for(keys, ours);
  trial.ours.run = our_job(plan_for<unsigned>(CUDPP_SORT_RADIX, CUDPP_OPTION_KEYS_ONLY, n),
                           cudppSortBitsIndirect, ours.keys, nullptr, size_t{0}, 0, 32,
                           CUDPP_ASCENDING, Array<size_t>(std::vector{n}))
                       .run;
  return trial;
}

template <class Key>
Trial sort_width_trial(size_t n) {
  return trial_for(random_array<Key>(n, {Pattern::Kind::kWords, 1}),
                   {Array<Key>(n), Array<unsigned>(0)});
}

template Trial sort_width_trial<unsigned char>(size_t n);
template Trial sort_width_trial<unsigned short>(size_t n);
template Trial sort_width_trial<std::uint64_t>(size_t n);

Trial given_keys_trial(const std::vector<unsigned>& key_bits, CUDPPDatatype type) {
  if (type == CUDPP_FLOAT) return trial_for_given<float>(key_bits);
  return type == CUDPP_INT ? trial_for_given<int>(key_bits) : trial_for_given<unsigned>(key_bits);
}

}  // namespace bench
