// cudppRunTopK and cudppRunKthSmallest.
#include <cmath>

#include "harness/refusal.hpp"
#include "primitives/top_k_case.hpp"

namespace tests {
namespace {

CUDPPPlanInfo top_k_info(CUDPPType type, size_t n, size_t most_k) {
  CUDPPPlanInfo info = plan_info(CUDPP_TOP_K, type, n);
  info.order = CUDPP_LARGEST_FIRST;
  info.maxK = most_k;
  return info;
}

// The largest k, or with a k of 0 the median.
Call selection_call(const char* name, size_t k, bool borrows) {
  Call call("top_k", name);
  const Traits results{.items = exactly(std::max<size_t>(k, 1)), .is_optional = true};
  Verb verb(
      call,
      k != 0 ? top_k_info(CUDPP_UINT16, 0, k) : plan_info(CUDPP_KTH_SMALLEST, CUDPP_UINT16, 0),
      borrows, [](size_t n) { return 100'000 + 5 * n; });
  const auto keys_out = call.output<std::uint16_t>("keysOut", results);
  const auto indices = call.output<std::int64_t>("indices", results);
  const auto keys = call.input<std::uint16_t>("keys");
  verb.step(k != 0 ? "cudppRunTopK" : "cudppRunKthSmallest",
            [=](const Arguments& at, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
              return k != 0 ? cudppRunTopK(at.plan, at[keys_out], at[indices], at[keys], k, extent,
                                           lent)
                            : cudppRunKthSmallest(at.plan, at[keys_out], at[indices], at[keys], 0,
                                                  0.5, extent, lent);
            });
  call.serial = [=](const HostArrays& host) {
    // Of the zeros that come first, only those that can be chosen are listed.
    const size_t middle = (std::max<size_t>(host.first + host.n, 1) - 1) / 2;
    const size_t skipped = k != 0 ? 0 : std::min(middle, host.first);
    std::vector<std::pair<int, std::int64_t>> ranked;
    for (size_t i = skipped; i < std::min(host.first, skipped + k + 1); ++i)
      ranked.emplace_back(0, i);
    for (size_t i = host.first; const int key : host[keys])
      ranked.emplace_back(k != 0 ? -key : key, i++);
    std::ranges::sort(ranked);
    if (k == 0)
      ranked.erase(ranked.begin(), ranked.begin() + static_cast<std::ptrdiff_t>(middle - skipped));
    ranked.resize(results.items(0), {k != 0 ? 0 : 0xFFFF, -1});
    std::vector<std::uint16_t> best;
    std::vector<std::int64_t> places;
    for (const auto& [rank, index] : ranked) {
      best.push_back(static_cast<std::uint16_t>(std::abs(rank)));
      places.push_back(index);
    }
    host.store(keys_out, best);
    host.store(indices, places);
  };
  call.sizes = [k] { return std::vector<size_t>{300, k < 1000 ? 33'000U : 3000U}; };
  return call;
}

const Described kSelectionCalls{selection_call("run_top_k", 7, false),
                                selection_call("run_top_many", 2100, false),
                                selection_call("run_median_borrowed", 0, true)};

using TopK = NumberTest;
CUDPP_FOR_EACH_NUMBER_TYPE(TopK);

TEST_P(TopK, OfAWholeArray) {
  for (const size_t most : {size_t{40}, size_t{5000}, scaled(50'000, 700'000)}) {
    for (size_t round = 0; round < rounds(1, 3); ++round) {
      SortVerbCase of = random_keys(random, type(), most - random.below(most / 2));
      if (random.one_in(4)) of.counted = random.size(most) - 1;
      expect_selected(random_selection(random, of, scaled(std::min<size_t>(most, 3000), most)));
    }
  }
}

TEST_P(TopK, OfRows) {
  for (const size_t most : {size_t{64}, size_t{1500}, scaled(9000, 150'000)}) {
    for (size_t round = 0; round < rounds(1, 3); ++round) {
      const size_t length = most - random.below(most < 2000 ? most : most / 2);
      SortVerbCase of = random_keys(random, type(), 2 * length + scaled(2000, 300'000));
      cut_into_rows(random, of, length);
      expect_selected(random_selection(random, of, std::min(2 * length, scaled(1000, 20'000))));
    }
  }
}

// A warp takes such rows if only places among the first 64 are wanted.
TEST_P(TopK, OfRowsThatFitInAWarp) {
  for (const size_t length : {33U, 64U, 65U, 256U, 257U, 1024U, 1025U}) {
    for (size_t round = 0; round < rounds(1, 4); ++round) {
      SortVerbCase of = random_keys(random, type(), 2 * length + scaled(200, 30'000));
      cut_into_rows(random, of, length);
      expect_selected(random.one_in(2) ? random_selection(random, of, 66)
                                       : TopKCase{of, 64 - random.below(2)});
    }
  }
}

TEST_P(TopK, OfSegments) {
  for (const size_t longest : {size_t{9}, size_t{700}, scaled(9000, 300'000)}) {
    for (size_t round = 0; round < rounds(1, 3); ++round) {
      SortVerbCase of = random_keys(random, type(), longest * 2 + scaled(200, 100'000));
      cut_into_segments(random, of, [&] { return random.size(longest) - 1; });
      expect_selected(random_selection(random, of, std::min(longest, scaled(300, 10'000))));
    }
  }
}

TEST(TopKRules, ManyKeysInAnyShape) {
  if (is_slow()) GTEST_SKIP() << "TopKLevels has as many levels, with fewer keys";
  Random random;
  const size_t n = support::on_gpu() ? 20'000'000 : 600'000;
  for (const CUDPPType type : {CUDPP_FLOAT32, CUDPP_INT64, CUDPP_BFLOAT16}) {
    SortVerbCase of = random_keys(random, number_type(type), n);
    of.descending = false;
    if (type == CUDPP_INT64) cut_into_rows(random, of, n / 2 - 50);
    if (type == CUDPP_BFLOAT16) cut_into_segments(random, of, [&] { return random.size(n); });
    for (const TopKCase& top : {TopKCase{of, 1000}, TopKCase{of, n / 200}, TopKCase{of, 0, 0.5}})
      expect_selected(top);
  }
}

// Each back end sorts up to some k in passing, and above it by the sort.
TEST(TopKRules, AnyK) {
  Random random;
  SortVerbCase of = random_keys(random, number_type(CUDPP_FLOAT32), 4500);
  for (const size_t k : {0U, 1U, 2048U, 2049U, 4500U, 4501U}) expect_selected({of, k});
  of.descending = false;
  for (const size_t k : {0U, 31U, 32U, 4499U, 4500U}) expect_selected({of, k, 0});
}

TEST(TopKRules, BadOffsetsDoNoHarm) {
  Random random;
  for (size_t round = 0; round < rounds(4, 10); ++round) {
    const size_t longest = round % 2 == 0 ? 500 : 30'000;
    SortVerbCase of = random_keys(random, random.pick(number_types()), scaled(6000, 300'000));
    cut_into_segments(random, of, [&] { return random.size(longest); });
    spoil_offsets(random, of);
    expect_selected(random_selection(random, of, scaled(100, 3000)), false);
  }
}

TEST(TopKRules, NansAreGreatestTiesGoToTheLowestIndexAndKeysKeepTheirBits) {
  const Input<float> keys({-0.F, 5, -NAN, 0.F, 5, NAN});
  const Output<float> best(7);
  const Output<std::int64_t> indices(7);
  const CUDPPExtent extent = whole(6);
  check(cudppRunTopK(Plan(top_k_info(CUDPP_FLOAT32, 6, 7)).handle(), best.data(), indices.data(),
                     keys.data(), 7, &extent, nullptr));
  EXPECT_TRUE(same_bits(best.read(), {-NAN, NAN, 5, 5, -0.F, 0.F, -HUGE_VALF}));
  EXPECT_EQ(indices.read(), (std::vector<std::int64_t>{2, 5, 1, 4, 0, 3, -1}));
}

TEST(TopKRules, RowsAndSegmentsOfNoKeysStillHaveResults) {
  for (const CUDPPShape shape : {CUDPP_SHAPE_ROWS, CUDPP_SHAPE_SEGMENTS}) {
    SortVerbCase of{&number_type(CUDPP_INT16), {}, SortVerbCase::Carries::kIndices};
    of.shape = shape;
    if (shape == CUDPP_SHAPE_ROWS) of.rows = 3;
    if (shape == CUDPP_SHAPE_SEGMENTS) of.offsets = Keys(4);
    expect_selected({of, 2});
    expect_selected({of, 0, 0.5});
  }
}

// A plan's counters must be ready for any later call.
TEST(TopKRules, OnePlanServesCallsOfAnySize) {
  Random random;
  const size_t n = scaled(40'000, 900'000);
  const NumberType& type = number_type(CUDPP_FLOAT32);
  CUDPPPlanInfo info = top_k_info(type.type, n, 3000);
  info.shape = CUDPP_SHAPE_ROWS;
  const Plan plan(info);
  for (const auto& [length, k] : {std::pair{n, 5U}, {n - 999, 2500U}, {n / 2, 100U}, {n, 1U}}) {
    SortVerbCase of{&type, random_keys(random, type, n).keys, SortVerbCase::Carries::kIndices, 8,
                    true};
    cut_into_rows(random, of, length);
    expect_selected({of, k}, [&, count = k](const TopKArguments& at) {
      check(cudppRunTopK(plan.handle(), at.keys_out, at.indices, at.keys, count, &at.extent,
                         nullptr));
    });
  }
}

TEST(TopKRules, WhatMakesNoSenseIsRefused) {
  CUDPPHandle handle = 0;
  CUDPPPlanInfo info = plan_info(CUDPP_TOP_K, CUDPP_INT8, 10);
  EXPECT_TRUE(refused(cudppCreatePlan(&handle, &info), "order must be"));
  info = top_k_info(CUDPP_INT8, 10, 3);
  info.algorithm = CUDPP_KTH_SMALLEST;
  EXPECT_TRUE(refused(cudppCreatePlan(&handle, &info), "order is set"));
  info.order = CUDPP_ORDER_DEFAULT;
  EXPECT_TRUE(refused(cudppCreatePlan(&handle, &info), "maxK is set"));
  info = top_k_info(CUDPP_INT8, 1U << 30, 1U << 30);
  info.shape = CUDPP_SHAPE_SEGMENTS;
  EXPECT_TRUE(failed(cudppCreatePlan(&handle, &info), CUDPP_ERROR_OUT_OF_MEMORY, "times maxK"));

  const Array<std::int64_t> array(16);
  CUDPPExtent extent = whole(2);
  EXPECT_TRUE(refused(cudppRunTopK(Plan(top_k_info(CUDPP_INT8, 10, 3)).handle(), array.data(),
                                   nullptr, array.data() + 8, 4, &extent, nullptr),
                      "k = 4 exceeds the plan's maxK = 3"));
  info = plan_info(CUDPP_KTH_SMALLEST, CUDPP_INT8, 1U << 31);
  info.indexType = CUDPP_INT32;
  info.scratch = CUDPP_SCRATCH_BORROWED;
  const auto kth = [&, plan = Plan(info)](double quantile) {
    return cudppRunKthSmallest(plan.handle(), nullptr, array.data(), array.data() + 8, 0, quantile,
                               &extent, nullptr);
  };
  for (const double quantile : {-0.1, 50., double{NAN}})
    EXPECT_TRUE(refused(kth(quantile), "quantile is not from 0 to 1"));
  extent.length = 1U << 31;
  if (sizeof(size_t) > 4) {
    EXPECT_TRUE(refused(kth(0), "indexType holds at most 2147483647"));
  }
}

}  // namespace
}  // namespace tests
