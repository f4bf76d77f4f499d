#include "primitives/groups_case.hpp"

#include <cmath>

#include "primitives/sort_verb_case.hpp"

namespace tests {
namespace {

using Group = Grouping::Group;
constexpr Number kBefore = 77;  // In outputs, and in the items of no group.

// draw(count) gives the items of one group.
Numbers drawn_for(const Grouping& grouping, const std::function<Numbers(size_t)>& draw) {
  Numbers items(grouping.items, kBefore);
  for (const Group& group : grouping.groups()) {
    for (size_t i = group.first; const Number item : draw(group.count))
      items[std::exchange(i, i + group.step)] = item;
  }
  return items;
}

// Small whole numbers, whose products and sums are exact.
Numbers small_numbers(Random& random, const NumberType& type, size_t n) {
  Numbers numbers(n);
  const Number least = type.kind == NumberType::Kind::kUnsigned ? 0 : -3;
  for (Number& number : numbers) number = least + static_cast<Number>(random.below(7));
  return numbers;
}

void expect_holds(const Grouping& grouping, const NumberType& type, const PaddedArray& array,
                  const Numbers& expected) {
  const Bytes actual = array.read();
  if (grouping.has_bad_offsets) return;
  EXPECT_TRUE(same_numbers(type, actual, expected));
}

// Each result starts from `start`, and is changed by next(result, index) for each item.
using Next = std::function<Number(Number, size_t)>;

Numbers serial_results(const Grouping& grouping, Number start, const Next& next) {
  Numbers results(grouping.most_results(), kBefore);
  for (size_t number = 0; const Group& group : grouping.groups()) {
    Number result = start;
    for (size_t i = 0; i < group.count; ++i) result = next(result, group.first + i * group.step);
    results[number++] = result;
  }
  return results;
}

struct Running {
  CUDPPPlanInfo info;
  std::optional<Number> initial;
  Number start;
  bool in_place;

  static Running draw(Random& random, const Fold& fold, CUDPPAlgorithm algorithm) {
    Running running{fold.info(algorithm, 0),
                    {},
                    fold.of_nothing(),
                    fold.items == fold.results && random.one_in(3)};
    if (random.one_in(2)) running.info.direction = CUDPP_DIRECTION_BACKWARD;
    if (random.one_in(2)) running.info.mode = CUDPP_MODE_EXCLUSIVE;
    if (random.one_in(2)) running.initial = running.start = 2;
    return running;
  }

  Numbers serial(const Grouping& grouping, Numbers outputs, const Next& next) const {
    for (const Group& group : grouping.groups()) {
      Number result = start;
      for (size_t i = 0; i < group.count; ++i) {
        const size_t index =
            group.first + (info.direction != 0 ? group.count - 1 - i : i) * group.step;
        const Number before = std::exchange(result, next(result, index));
        outputs[index] = info.mode != 0 ? before : result;
      }
    }
    return outputs;
  }
};

}  // namespace

void run_over(Random& random, const Grouping& grouping, CUDPPPlanInfo info, const GroupRun& run) {
  const size_t offset_bytes = 4 + 4 * random.below(2);
  const Input<unsigned char> offsets(packed(grouping.offsets, offset_bytes));
  const Input<size_t> count({grouping.counted.value_or(0)});
  CUDPPExtent extent = grouping.extent;
  info.shape = grouping.shape;
  info.maxItems = grouping.items;
  if (grouping.shape != CUDPP_SHAPE_WHOLE) info.maxSegments = grouping.most_results();
  info.scratch = any_scratch(random);
  if (grouping.shape == CUDPP_SHAPE_SEGMENTS) {
    info.offsetType = integer_of(offset_bytes);
    extent.offsets = offsets.data();
  }
  if (grouping.counted)
    (extent.offsets != nullptr ? extent.deviceRows : extent.deviceLength) = count.data();
  with_plan(info,
            [&](CUDPPHandle plan, const CUDPPCallInfo* lent) { check(run(plan, &extent, lent)); });
}

std::string describe(const Grouping& grouping, const std::string& what) {
  const CUDPPExtent& extent = grouping.extent;
  return (testing::Message() << what << ", shape " << grouping.shape << ", " << extent.rows << " x "
                             << extent.length << " x " << extent.inner << ", pitch " << extent.pitch
                             << ", counted " << grouping.counted.has_value())
      .GetString();
}

Grouping Grouping::whole_of(Random& random, size_t n) {
  Grouping grouping{CUDPP_SHAPE_WHOLE, n, whole(n)};
  if (random.one_in(3)) grouping.counted = random.size(n + 2) - 1;
  return grouping;
}

Grouping Grouping::rows(Random& random, size_t n, size_t length) {
  CUDPPExtent extent = whole(length);
  extent.pitch = length + random.below(2) * random.size(9);
  extent.rows = n / std::max<size_t>(extent.pitch, 1) + 1;
  return {CUDPP_SHAPE_ROWS, extent.rows * extent.pitch, extent};
}

Grouping Grouping::segments(Random& random, size_t n, size_t longest) {
  Grouping grouping{CUDPP_SHAPE_SEGMENTS, n, whole(n)};
  const size_t end = n - random.below(2) * random.below(n / 8 + 1);
  auto& offsets = grouping.offsets = {random.below(2) * random.below(n / 8 + 1)};
  do {
    offsets.push_back(std::min<size_t>(offsets.back() + random.size(longest + 1) - 1, end));
    if (offsets.size() < n && random.one_in(n / longest + 1))
      offsets.insert(offsets.end(), random.size(n / 2), offsets.back());
  } while (offsets.back() != end);
  grouping.extent.rows = offsets.size() - 1;
  if (random.one_in(4)) grouping.counted = random.below(offsets.size() + 1);
  return grouping;
}

Grouping Grouping::columns(Random& random, size_t n, size_t inner) {
  CUDPPExtent extent = whole(0);
  extent.inner = inner;
  extent.pitch = inner + random.below(2) * random.size(9);
  extent.rows = random.one_in(2) ? 1 : random.size(5);
  extent.length = n / (extent.pitch * extent.rows);
  return {CUDPP_SHAPE_AXIS, extent.rows * extent.length * extent.pitch, extent};
}

std::vector<Grouping> Grouping::assorted(Random& random, size_t n) {
  return {whole_of(random, n),
          rows(random, n, random.size(40) - 1),
          rows(random, n, 40 + random.below(n / 2)),
          segments(random, n, 20),
          segments(random, n, n),
          columns(random, n, random.size(40)),
          columns(random, n, random.size(n / 8) + 40)};
}

std::vector<Group> Grouping::groups() const {
  const size_t most = counted.value_or(SIZE_MAX);
  if (shape == CUDPP_SHAPE_WHOLE) return {{0, std::min(items, most), 1}};
  std::vector<Group> found;
  for (size_t i = 0; i < std::min(most_results(), most) && !has_bad_offsets; ++i) {
    if (shape == CUDPP_SHAPE_ROWS) found.push_back({i * extent.pitch, extent.length, 1});
    if (shape == CUDPP_SHAPE_SEGMENTS)
      found.push_back({offsets[i], offsets[i + 1] - offsets[i], 1});
    if (shape == CUDPP_SHAPE_AXIS)
      found.push_back({i / extent.inner * extent.length * extent.pitch + i % extent.inner,
                       extent.length, extent.pitch});
  }
  return found;
}

size_t Grouping::most_results() const {
  return shape == CUDPP_SHAPE_WHOLE ? 1 : extent.rows * std::max<size_t>(extent.inner, 1);
}

void expect_groups_reduced(Random& random, const Fold& fold, const Grouping& grouping) {
  SCOPED_TRACE(describe(grouping, fold.name()));
  const Numbers items =
      drawn_for(grouping, [&](size_t n) { return fold.items->draw(random, n, fold.op); });
  const bool has_initial = random.one_in(2);
  const Bytes initial = fold.results->encode({2});
  const PaddedArray in = on_device(*fold.items, items, random.below(4));
  const PaddedArray out = on_device(*fold.results, Numbers(grouping.most_results(), kBefore));
  run_over(random, grouping, fold.info(CUDPP_REDUCE, 0),
           [&](CUDPPHandle plan, auto* extent, auto* lent) {
             return cudppRunReduce(plan, out.data(), in.data(),
                                   has_initial ? initial.data() : nullptr, extent, lent);
           });
  expect_holds(
      grouping, *fold.results, out,
      serial_results(grouping, has_initial ? 2 : fold.of_nothing(), [&](Number sum, size_t i) {
        return fold.results->combine(fold.op, sum, items[i]);
      }));
}

void expect_groups_scanned(Random& random, const Fold& fold, const Grouping& grouping) {
  SCOPED_TRACE(describe(grouping, fold.name()));
  const Numbers items =
      drawn_for(grouping, [&](size_t n) { return fold.items->draw(random, n, fold.op); });
  Running scan = Running::draw(random, fold, CUDPP_SCAN);
  if (!scan.initial && scan.info.mode == 0 && fold.op == CUDPP_ADD && fold.results->is_float())
    scan.start = -0.L;
  const Bytes initial = fold.results->encode({scan.start});
  const Numbers before = scan.in_place ? items : Numbers(items.size(), kBefore);
  const PaddedArray in = on_device(*fold.items, items, random.below(4));
  const PaddedArray out = on_device(*fold.results, before, random.below(4));
  run_over(random, grouping, scan.info, [&](CUDPPHandle plan, auto* extent, auto* lent) {
    return cudppRunScan(plan, out.data(), (scan.in_place ? out : in).data(),
                        scan.initial ? initial.data() : nullptr, extent, lent);
  });
  expect_holds(grouping, *fold.results, out,
               scan.serial(grouping, before, [&](Number sum, size_t i) {
                 return fold.results->combine(fold.op, sum, items[i]);
               }));
}

void expect_extremes_found(Random& random, const NumberType& type, const Grouping& grouping) {
  const Fold fold{random.one_in(2) ? CUDPP_MIN : CUDPP_MAX, &type, &type};
  SCOPED_TRACE(describe(grouping, fold.name()));
  Numbers items = small_numbers(random, type, grouping.items);
  const std::array rare{type.highest(), type.lowest(), type.is_float() ? -0.L : 9,
                        type.is_float() ? -Number{NAN} : 9};
  const size_t odds = random.size(100'000);
  for (Number& item : items) item = random.one_in(odds) ? random.pick(rare) : item;

  Numbers extremes(grouping.most_results(), kBefore);
  Numbers places = extremes;
  for (size_t number = 0; const Group& group : grouping.groups()) {
    Number& best = extremes[number] = fold.of_nothing();
    Number& place = places[number++] = -1;
    for (size_t i = 0; i < group.count && !std::isnan(best); ++i) {
      const Number item = items[group.first + i * group.step];
      if (i != 0 && (fold.op == CUDPP_MIN ? item >= best : item <= best)) continue;
      best = item;
      place = static_cast<Number>(grouping.shape == CUDPP_SHAPE_SEGMENTS ? group.first + i : i);
    }
  }
  CUDPPPlanInfo info = fold.info(CUDPP_FIND_EXTREME, 0);
  info.indexType = integer_of(4 + 4 * random.below(2));
  const NumberType& index_type = number_type(info.indexType);
  const PaddedArray in = on_device(type, items, random.below(4));
  const PaddedArray out = on_device(type, Numbers(extremes.size(), kBefore));
  const PaddedArray indices = on_device(index_type, Numbers(extremes.size(), kBefore));
  run_over(random, grouping, info, [&](CUDPPHandle plan, auto* extent, auto* lent) {
    return cudppRunFindExtreme(plan, out.data(), indices.data(), in.data(), extent, lent);
  });
  expect_holds(grouping, type, out, extremes);
  expect_holds(grouping, index_type, indices, places);
}

void expect_dots_right(Random& random, const Fold& sum, const Grouping& grouping) {
  SCOPED_TRACE(describe(grouping, sum.name()));
  const NumberType& results = *sum.results;
  const Numbers a = small_numbers(random, *sum.items, grouping.items);
  const Numbers b = sum.items->is_float() ? small_numbers(random, *sum.items, a.size())
                                          : sum.items->draw(random, a.size(), CUDPP_ADD);
  const PaddedArray in_a = on_device(*sum.items, a, random.below(4));
  const PaddedArray in_b = on_device(*sum.items, b, random.below(4));
  const PaddedArray out = on_device(results, Numbers(grouping.most_results(), kBefore));
  run_over(random, grouping, sum.info(CUDPP_DOT, 0),
           [&](CUDPPHandle plan, auto* extent, auto* lent) {
             return cudppRunDot(plan, out.data(), in_a.data(), in_b.data(), extent, lent);
           });
  expect_holds(grouping, results, out, serial_results(grouping, 0, [&](Number total, size_t i) {
                 return results.combine(CUDPP_ADD, total,
                                        results.combine(CUDPP_MULTIPLY, a[i], b[i]));
               }));
}

// Factors of 1 and -1 keep every grouping exact, and still tell one order from another.
void expect_recurrences_right(Random& random, const Fold& sum, const Grouping& grouping) {
  SCOPED_TRACE(describe(grouping, sum.name()));
  const NumberType& results = *sum.results;
  Numbers a(grouping.items);
  const size_t odds_of_zero = random.size(1'000'000);
  for (Number& factor : a) factor = random.one_in(odds_of_zero) ? 0 : random.one_in(2) ? 1 : -1;
  const Numbers b = small_numbers(random, *sum.items, a.size());
  const Running run = Running::draw(random, sum, CUDPP_RECURRENCE);
  const Bytes initial = results.encode({run.start});
  const Numbers before = run.in_place ? b : Numbers(b.size(), kBefore);
  const PaddedArray in_a = on_device(*sum.items, a, random.below(4));
  const PaddedArray in_b = on_device(*sum.items, b, random.below(4));
  const PaddedArray out = on_device(results, before, random.below(4));
  run_over(random, grouping, run.info, [&](CUDPPHandle plan, auto* extent, auto* lent) {
    return cudppRunRecurrence(plan, out.data(), in_a.data(), (run.in_place ? out : in_b).data(),
                              run.initial ? initial.data() : nullptr, extent, lent);
  });
  expect_holds(grouping, results, out,
               run.serial(grouping, before, [&](Number h, size_t i) { return a[i] * h + b[i]; }));
}

}  // namespace tests
