#include "primitives/runs_case.hpp"

#include <cmath>

#include "primitives/sort_verb_case.hpp"

namespace tests {
namespace {

// An output that may be left out. What is not expected of it must stay as it was.
class OptionalOutput {
 public:
  OptionalOutput(const NumberType& type, size_t n, bool is_wanted)
      : type_(type), array_(on_device(type, Numbers(n, kAtFirst))), is_wanted_(is_wanted) {}

  void* data() const { return is_wanted_ ? array_.data() : nullptr; }

  testing::AssertionResult starts_with(Numbers expected) const {
    if (!is_wanted_) expected.clear();
    expected.resize(array_.size(), kAtFirst);
    return same_numbers(type_, array_.read(), expected);
  }

 private:
  static constexpr Number kAtFirst = 77;

  const NumberType& type_;
  PaddedArray array_;
  bool is_wanted_;
};

const NumberType& any_index_type(Random& random) {
  return number_type(integer_of(4 + 4 * random.below(2)));
}

// Neighbouring runs may be equal, as the two zeros and any two NaNs are.
Numbers keys_in_runs(Random& random, const NumberType& type, size_t n, size_t longest) {
  Numbers choices{0, 1, 100, type.highest(), type.lowest()};
  if (type.is_float()) choices.insert(choices.end(), {-0.L, NAN, -NAN});
  Numbers keys;
  while (keys.size() < n) keys.insert(keys.end(), random.size(longest), random.pick(choices));
  keys.resize(n);
  return keys;
}

const NumberType& edge_type_of(const NumberType& items) {
  return number_type(items.is_float() && items.bytes < 8 ? CUDPP_FLOAT32 : CUDPP_FLOAT64);
}

Numbers serial_edges(const NumberType& type, size_t bins, const double* range) {
  Numbers edges(bins + 1);
  for (size_t i = 0; i <= bins; ++i) {
    const auto steps = static_cast<double>(i);
    const double edge =
        range == nullptr ? steps
        : i == bins      ? range[1]
                         : steps * ((range[1] - range[0]) / static_cast<double>(bins)) + range[0];
    edges[i] = edge_type_of(type).bytes == sizeof(float) ? static_cast<float>(edge) : edge;
  }
  return edges;
}

// Most items lie on an edge or just beside one, and low bins are the commonest.
Numbers items_near_edges(Random& random, const NumberType& items, size_t n, size_t bins,
                         const double* range) {
  Numbers numbers(n);
  const Number low = range != nullptr ? range[0] : 0;
  const Number width = range != nullptr ? (range[1] - low) / bins : 1;
  for (Number& number : numbers) {
    const size_t steps = random.one_in(2) ? random.size(bins + 3) : random.below(bins + 4);
    number =
        std::clamp(low + (static_cast<Number>(steps) - 2) * width, items.lowest(), items.highest());
    if (!items.is_float()) number = std::floor(number);
    if (random.one_in(200))
      number = random.pick(Numbers{items.lowest(), items.highest(), items.is_float() ? NAN : 0});
  }
  return items.decode(items.encode(numbers));
}

// The bins by NumPy's definition, from a list of their edges.
std::vector<size_t> serial_bins(const NumberType& type, const Numbers& items, size_t bins,
                                const double* range) {
  const Numbers edges = serial_edges(type, bins, range);
  std::vector<size_t> found;
  for (const Number item : items) {
    const bool is_inside =
        item >= edges.front() && (range != nullptr ? item <= edges.back() : item < edges.back());
    const auto bin = static_cast<size_t>(std::upper_bound(edges.begin(), edges.end() - 1, item) -
                                         edges.begin() - 1);
    found.push_back(is_inside ? bin : bins);
  }
  return found;
}

}  // namespace

void expect_runs_found(Random& random, const NumberType& keys, size_t n, size_t longest) {
  expect_runs_found(random, keys, n, longest, random.pick(folds_of(random.pick(number_types()))));
}

void expect_runs_found(Random& random, const NumberType& keys, size_t n, size_t longest,
                       const Fold& fold) {
  SCOPED_TRACE(testing::Message() << keys.name << ", n " << n << ", longest " << longest << ", "
                                  << fold.name());
  const Numbers items = keys_in_runs(random, keys, n, longest);
  const Numbers values = fold.items->draw(random, n, fold.op);
  const size_t counted = random.one_in(4) ? random.below(n + 1) : n;
  Numbers firsts;
  Numbers offsets;
  Numbers lengths;
  Numbers numbers;
  Numbers results;
  for (size_t i = 0; i < counted; ++i) {
    if (i == 0 ||
        (items[i] != items[i - 1] && !(std::isnan(items[i]) && std::isnan(items[i - 1])))) {
      firsts.push_back(items[i]);
      offsets.push_back(i);
      lengths.push_back(0);
      results.push_back(fold.of_nothing());
    }
    ++lengths.back();
    numbers.push_back(firsts.size() - 1);
    results.back() = fold.results->combine(fold.op, results.back(), values[i]);
  }
  offsets.push_back(counted);

  CUDPPPlanInfo info = fold.info(CUDPP_RUNS, n);
  info.valueType = std::exchange(info.itemType, keys.type);
  info.indexType = any_index_type(random).type;
  info.offsetType = any_index_type(random).type;
  info.scratch = any_scratch(random);
  const auto output = [&](CUDPPType type, size_t room) {
    return OptionalOutput(number_type(type), room, !random.one_in(3));
  };
  const std::array outputs{output(keys.type, n),          output(info.offsetType, n + 1),
                           output(info.indexType, n),     output(info.indexType, n),
                           output(fold.results->type, n), output(integer_of(sizeof(size_t)), 1)};
  const PaddedArray in_keys = on_device(keys, items, random.below(2) * random.below(4));
  const PaddedArray in_values = on_device(*fold.items, values, random.below(2) * random.below(4));
  const Input<size_t> count({counted});
  with_plan(info, [&](CUDPPHandle plan, const CUDPPCallInfo* lent) {
    const CUDPPRunOutputs out{sizeof out,
                              outputs[0].data(),
                              outputs[1].data(),
                              outputs[2].data(),
                              outputs[3].data(),
                              outputs[4].data(),
                              static_cast<size_t*>(outputs[5].data())};
    const CUDPPExtent extent = whole(n, counted != n ? count.data() : nullptr);
    check(cudppRunRuns(plan, &out, in_keys.data(), in_values.data(), &extent, lent));
  });
  const std::array expected{firsts, offsets, lengths, numbers, results, Numbers(1, firsts.size())};
  for (size_t i = 0; i < outputs.size(); ++i)
    EXPECT_TRUE(outputs[i].starts_with(expected[i])) << "in output " << i;
}

void expect_histogram_right(Random& random, const NumberType& items, size_t n, size_t bins) {
  const std::array<double, 2> ends{0.1 * static_cast<double>(random.below(50)) - 3,
                                   7 + 0.1 * static_cast<double>(random.below(900))};
  const double* range = items.is_float() || random.one_in(2) ? ends.data() : nullptr;
  const std::array weight_types{CUDPP_TYPE_DEFAULT, CUDPP_TYPE_DEFAULT, CUDPP_INT32,
                                CUDPP_UINT64,       CUDPP_FLOAT32,      CUDPP_FLOAT64};
  CUDPPPlanInfo info = plan_info(CUDPP_HISTOGRAM, items.type, n);
  info.valueType = random.pick(weight_types);
  const NumberType& weight_type = number_type(info.valueType != 0 ? info.valueType : CUDPP_INT32);
  const NumberType& sum_type = weight_type.is_float() ? weight_type : any_index_type(random);
  info.resultType = sum_type.type;
  info.maxBins = bins + random.below(3);
  info.scratch = any_scratch(random);
  SCOPED_TRACE(testing::Message() << items.name << ", n " << n << ", bins " << bins << ", weights "
                                  << info.valueType << ", range " << (range != nullptr));

  const Numbers numbers = items_near_edges(random, items, n, bins, range);
  const Numbers weights =
      info.valueType != 0 ? weight_type.draw(random, n, CUDPP_ADD) : Numbers(n, 1);
  const size_t counted = random.one_in(4) ? random.below(n + 1) : n;
  Numbers sums(bins + 1);
  const std::vector<size_t> found = serial_bins(items, numbers, bins, range);
  for (size_t i = 0; i < counted; ++i)
    sums[found[i]] = sum_type.combine(CUDPP_ADD, sums[found[i]], weights[i]);
  sums.pop_back();

  const PaddedArray in = on_device(items, numbers, random.below(4));
  const PaddedArray in_weights = on_device(weight_type, weights, random.below(4));
  const OptionalOutput out(sum_type, bins, true);
  const OptionalOutput edges(edge_type_of(items), bins + 1, range != nullptr && random.one_in(2));
  const Input<size_t> count({counted});
  with_plan(info, [&](CUDPPHandle plan, const CUDPPCallInfo* lent) {
    const CUDPPExtent extent = whole(n, counted != n ? count.data() : nullptr);
    const void* added = info.valueType != 0 ? in_weights.data() : nullptr;
    check(edges.data() != nullptr
              ? cudppRunHistogramWithEdges(plan, out.data(), edges.data(), in.data(), added, bins,
                                           range, &extent, lent)
              : cudppRunHistogram(plan, out.data(), in.data(), added, bins, range, &extent, lent));
  });
  EXPECT_TRUE(out.starts_with(sums));
  EXPECT_TRUE(edges.starts_with(serial_edges(items, bins, range)));
}

}  // namespace tests
