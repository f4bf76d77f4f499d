// Reduces, scans, extremes, dot products and recurrences over rows, segments and columns.
#include <cmath>
#include <numeric>

#include "harness/refusal.hpp"
#include "primitives/groups_case.hpp"

namespace tests {
namespace {

Call extreme_call() {
  Call call("groups", "run_find_extreme_borrowed");
  CUDPPPlanInfo info = plan_info(CUDPP_FIND_EXTREME, CUDPP_UINT16, 0);
  info.op = CUDPP_MAX;
  Verb verb(call, info, true, [](size_t /*n*/) { return size_t{1} << 17; });
  const auto out = call.output<std::uint16_t>("out", {.items = exactly(1), .is_optional = true});
  const auto index =
      call.output<std::int64_t>("indices", {.items = exactly(1), .is_optional = true});
  const auto in = call.input<std::uint16_t>("in");
  verb.step("cudppRunFindExtreme",
            [=](const Arguments& at, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
              return cudppRunFindExtreme(at.plan, at[out], at[index], at[in], extent, lent);
            });
  call.serial = [=](const HostArrays& host) {
    const std::vector<std::uint16_t> items = host[in];
    const auto best = std::ranges::max_element(items);
    const std::uint16_t most = items.empty() ? 0 : *best;
    const auto place = static_cast<std::int64_t>(host.first) + (best - items.begin());
    host.store(out, {most});
    host.store(index, {most != 0 ? place : host.first + host.n != 0 ? 0 : -1});
  };
  return call;
}

Call dot_call() {
  Call call("groups", "run_dot");
  Verb verb(call, plan_info(CUDPP_DOT, CUDPP_UINT32, 0), false);
  const auto out = call.output<unsigned>("out", {.items = exactly(1)});
  const auto a = call.input<unsigned>("a");
  const auto b = call.input<unsigned>("b");
  verb.step("cudppRunDot",
            [=](const Arguments& at, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
              return cudppRunDot(at.plan, at[out], at[a], at[b], extent, lent);
            });
  call.serial = [=](const HostArrays& host) {
    const Words left = host[a];
    host.store(out, {std::inner_product(left.begin(), left.end(), host[b].begin(), 0U)});
  };
  return call;
}

Call recurrence_call() {
  Call call("groups", "run_recurrence");
  Verb verb(call, plan_info(CUDPP_RECURRENCE, CUDPP_FLOAT32, 0), false);
  const auto h = call.output<float>("h");
  const auto a = call.input<float>("a");
  const auto b = call.input<float>("b");
  for (const auto input : {a, b}) {
    call.allow(Sharing::kSameOrApart, h, input);
    call.draw(input, [](Random& random, size_t n) {
      std::vector<float> signs(n);
      for (float& sign : signs) sign = random.one_in(2) ? 1 : -1;
      return signs;
    });
  }
  verb.step("cudppRunRecurrence",
            [=](const Arguments& at, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
              return cudppRunRecurrence(at.plan, at[h], at[a], at[b], nullptr, extent, lent);
            });
  call.serial = [=](const HostArrays& host) {
    std::vector<float> states = host[b];
    const std::vector<float> factors = host[a];
    for (size_t i = 1; i < states.size(); ++i) states[i] += factors[i] * states[i - 1];
    host.store(h, states);
  };
  return call;
}

const Described kGroupCalls{extreme_call(), dot_call(), recurrence_call()};

class OverGroups : public NumberTest {
 protected:
  std::vector<Grouping> assorted() {
    return Grouping::assorted(random, scaled(4000, 70'000) + random.below(scaled(8000, 80'000)));
  }

  Fold any_sum() {
    std::vector<Fold> sums = folds_of(type());
    std::erase_if(sums, [](const Fold& fold) { return fold.op != CUDPP_ADD; });
    return random.pick(sums);
  }
};

CUDPP_FOR_EACH_NUMBER_TYPE(OverGroups);

TEST_P(OverGroups, Reduces) {
  for (const Grouping& each : assorted())
    expect_groups_reduced(random, random.pick(folds_of(type())), each);
}

TEST_P(OverGroups, Scans) {
  for (const Grouping& each : assorted())
    expect_groups_scanned(random, random.pick(folds_of(type())), each);
}

TEST_P(OverGroups, Extremes) {
  for (const Grouping& each : assorted()) expect_extremes_found(random, type(), each);
}

TEST_P(OverGroups, DotProducts) {
  for (const Grouping& each : assorted()) expect_dots_right(random, any_sum(), each);
}

TEST_P(OverGroups, Recurrences) {
  if (!type().is_float()) GTEST_SKIP() << "It takes floats";
  for (const Grouping& each : assorted()) expect_recurrences_right(random, any_sum(), each);
}

// Look-back then spans several groups of tiles, with values of two words.
TEST(GroupRules, ManyItems) {
  Random random;
  const NumberType& doubles = number_type(CUDPP_FLOAT64);
  const Fold sum{CUDPP_ADD, &doubles, &doubles};
  const size_t n = scaled(200'000, support::on_gpu() ? 3'000'000 : 300'000);
  expect_recurrences_right(random, sum, Grouping::rows(random, n / 2, n));
  expect_groups_reduced(random, sum, Grouping::segments(random, n, n / 3));
  expect_extremes_found(random, doubles, Grouping::columns(random, n, 3));
}

// The later chunks of a strip then start from what an earlier one has posted of all before it.
TEST(GroupRules, TallColumns) {
  Random random;
  const NumberType& doubles = number_type(CUDPP_FLOAT64);
  const size_t rows = support::on_gpu() ? 100'000 : 8000;
  for (const size_t columns : {17U, 70U}) {
    CUDPPExtent extent = support::whole(rows * 17 / columns);
    extent.rows = 1;
    extent.inner = extent.pitch = columns;
    expect_recurrences_right(random, {CUDPP_ADD, &doubles, &doubles},
                             {CUDPP_SHAPE_AXIS, extent.length * columns, extent});
  }
}

TEST(GroupRules, BadOffsetsDoNoHarm) {
  Random random;
  for (size_t round = 0; round < rounds(6, 20); ++round) {
    Grouping grouping =
        Grouping::segments(random, scaled(12'000, 150'000), round % 2 == 0 ? 30 : 5000);
    grouping.has_bad_offsets = true;
    const size_t odds = random.size(50);
    for (std::uint64_t& offset : grouping.offsets) {
      if (random.one_in(odds))
        offset = random.one_in(5) ? ~offset : random.below(grouping.items + 100);
    }
    const NumberType& type = random.pick(number_types());
    expect_groups_reduced(random, random.pick(folds_of(type)), grouping);
    expect_groups_scanned(random, random.pick(folds_of(type)), grouping);
    expect_extremes_found(random, type, grouping);
  }
}

TEST(GroupRules, NoItemsInACountOfNoSegmentsWriteNothing) {
  CUDPPPlanInfo info = plan_info(CUDPP_REDUCE, CUDPP_UINT32, 10);
  info.shape = CUDPP_SHAPE_SEGMENTS;
  info.maxSegments = 1;
  info.offsetType = CUDPP_UINT32;
  const Plan plan(info);
  const Input<unsigned> offsets({0, 0});
  for (const size_t segments : {size_t{0}, size_t{1}}) {
    const Input<size_t> count({segments});
    const Array<unsigned> out(std::vector{7U});
    CUDPPExtent extent = whole(0);
    extent.rows = 1;
    extent.offsets = offsets.data();
    extent.deviceRows = count.data();
    check(cudppRunReduce(plan.handle(), out.data(), offsets.data(), nullptr, &extent, nullptr));
    EXPECT_EQ(out.read()[0], segments == 0 ? 7U : 0U);
  }
}

TEST(GroupRules, FloatSumsRepeatWhateverThePlansLimits) {
  Random random;
  const size_t n = scaled(40'000, 2'000'000);
  const Input<float> in(random.fractions(n));
  for (const CUDPPShape shape : {CUDPP_SHAPE_ROWS, CUDPP_SHAPE_AXIS}) {
    CUDPPExtent extent = whole(n / 4);
    extent.rows = shape == CUDPP_SHAPE_ROWS ? 4 : 1;
    extent.inner = shape == CUDPP_SHAPE_ROWS ? 0 : 4;
    const auto sums = [&](size_t planned) {
      CUDPPPlanInfo info = plan_info(CUDPP_REDUCE, CUDPP_FLOAT32, planned);
      info.shape = shape;
      const Output<float> out(4);
      check(cudppRunReduce(Plan(info).handle(), out.data(), in.data(), nullptr, &extent, nullptr));
      return out.read();
    };
    for (const size_t planned : {n, 50 * n}) EXPECT_TRUE(same_bits(sums(planned), sums(n)));
  }
}

TEST(GroupRules, ARecurrenceDoesNotLeakIntoTheNextRow) {
  CUDPPPlanInfo info = plan_info(CUDPP_RECURRENCE, CUDPP_FLOAT32, 6);
  info.shape = CUDPP_SHAPE_ROWS;
  CUDPPExtent extent = whole(3);
  extent.rows = 2;
  const Output<float> h(6);
  const float initial = 8;
  check(cudppRunRecurrence(
      Plan(info).handle(), h.data(), Input<float>({1, 1, 1, .5F, .5F, 3}).data(),
      Input<float>({1, HUGE_VALF, 1, 2, 1, 0}).data(), &initial, &extent, nullptr));
  EXPECT_EQ(h.read(), (std::vector<float>{9, HUGE_VALF, HUGE_VALF, 6, 4, 12}));
}

TEST(GroupRules, WhatMakesNoSenseIsRefused) {
  CUDPPHandle handle = 0;
  CUDPPPlanInfo info = plan_info(CUDPP_FIND_EXTREME, CUDPP_INT32, 12);
  EXPECT_TRUE(refused(cudppCreatePlan(&handle, &info), "op must be"));
  info.algorithm = CUDPP_RECURRENCE;
  EXPECT_TRUE(refused(cudppCreatePlan(&handle, &info), "takes floats"));
  info.algorithm = CUDPP_SORT_RADIX;
  info.shape = CUDPP_SHAPE_AXIS;
  EXPECT_TRUE(refused(cudppCreatePlan(&handle, &info), "only a whole array, rows or segments"));

  info.algorithm = CUDPP_REDUCE;
  const Array<int> array(40);
  const auto reduce = [&](size_t length, size_t inner, size_t pitch, size_t out) {
    const CUDPPExtent extent{sizeof extent, length, nullptr, 1, pitch, nullptr, nullptr, inner};
    return cudppRunReduce(Plan(info).handle(), array.data() + out, array.data(), nullptr, &extent,
                          nullptr);
  };
  EXPECT_TRUE(refused(reduce(4, 4, 0, 30), "4 columns of 4 items exceed the plan's 12"));
  EXPECT_TRUE(refused(reduce(3, 4, 3, 30), "pitch = 3 is less than inner = 4"));
  EXPECT_TRUE(refused(reduce(3, 4, 8, 19), "out overlaps in"));
  info.shape = CUDPP_SHAPE_ROWS;
  EXPECT_TRUE(refused(reduce(3, 4, 0, 30), "the plan's shape is not AXIS"));
}

}  // namespace
}  // namespace tests
