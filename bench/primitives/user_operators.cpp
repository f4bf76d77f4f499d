#include "bench/primitives/user_operators.hpp"

#include <limits>

#include "bench/harness/cases.hpp"

namespace bench {

template <class Definition>
std::vector<Job> OwnOperatorProblem<Definition>::cpu_peers() const {
  return {{"a loop on one thread", [*this] {
             Item total = identity;
             for (size_t i = 0; i < in.size(); ++i)
               out.data()[scans ? i : 0] = total = Definition::combine(total, in.data()[i]);
           }}};
}

namespace {

// item_at(seed, index) makes the input.
template <class Definition, class ItemAt, class Item = typename Definition::Item>
Trial own_operator_trial(size_t n, bool scans, Item identity, ItemAt item_at) {
  const OwnOperatorProblem<Definition> theirs{Array<Item>(n), Array<Item>(scans ? n : 1), identity,
                                              scans};
  const auto fill = [=](unsigned seed) {
    std::vector<Item> items(n);
    for (size_t i = 0; i < n; ++i) items[i] = item_at(seed, i);
    support::check(cudppMemcpy(theirs.in.data(), items.data(), theirs.in.bytes()));
  };
  fill(1);
  const Array<Item> out(theirs.out.size());
  const auto op = cudpp::np::make_operator<Definition>(identity);
  const auto run = [=, extent = support::whole(n)](CUDPPHandle plan) {
    return (scans ? cudppRunScan : cudppRunReduce)(plan, out.data(), theirs.in.data(), nullptr,
                                                   &extent, nullptr);
  };
  return {theirs.in.bytes() + out.bytes(),
          our_verb(op.set_in(support::plan_info(scans ? CUDPP_SCAN : CUDPP_REDUCE,
                                                CUDPP_TYPE_DEFAULT, n)),
                   run),
          peers_for(theirs),
          {{out, theirs.out}},
          [=] { fill(9); }};
}

Trial own_sum_trial(size_t n) {
  return own_operator_trial<WordSum>(
      n, true, 0U, [](unsigned seed, size_t i) { return support::random_word(seed, i); });
}

// Their determinants are 1, so that no product becomes 0.
Trial own_matrices_trial(size_t n) {
  return own_operator_trial<MatrixProduct>(n, true, MatrixProduct::Item{1, 0, 0, 1},
                                           [](unsigned seed, size_t i) {
                                             const unsigned b = support::random_word(seed, i);
                                             const unsigned c = support::random_word(seed + 1, i);
                                             return MatrixProduct::Item{1 + b * c, b, c, 1};
                                           });
}

Trial own_boxes_trial(size_t n, bool scans) {
  constexpr float kFar = std::numeric_limits<float>::infinity();
  const BoxUnion::Item nothing{{kFar, kFar, kFar}, {-kFar, -kFar, -kFar}};
  return own_operator_trial<BoxUnion>(n, scans, nothing, [](unsigned seed, size_t i) {
    const auto along = [&](unsigned axis) {
      return static_cast<float>(support::random_word(seed + axis, i));
    };
    const std::array point{along(0), along(1), along(2)};
    return BoxUnion::Item{point, point};
  });
}

void add_own_operator_cases(CaseList& cases) {
  cases.add("own-sum", 12, own_sum_trial).publish_on_gpu("operators", {1U << 20, 1U << 28});
  const auto publish = [](Case& which) {
    which.at({1U << 20}).publish_on_gpu("operators", {1U << 16, 1U << 24});
  };
  publish(cases.add("own-matrices", 48, own_matrices_trial));
  publish(cases.add("own-boxes", 72, own_boxes_trial, true));
  publish(cases.add("own-boxes-reduce", 24, own_boxes_trial, false));
}

const Cases kOwnOperatorCases(add_own_operator_cases);

}  // namespace
}  // namespace bench
