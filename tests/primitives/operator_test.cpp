// Scans, reduces and runs with the client's own operators.
#include <gmock/gmock.h>

#include "harness/refusal.hpp"
#include "harness/verbs.hpp"
#include "primitives/operator_case.hpp"

namespace tests {
namespace {

class OwnOperators : public testing::TestWithParam<AffineMaps> {
 protected:
  void SetUp() override {
    if (is_emulated() && !testing::Value(GetParam().bytes(), testing::AnyOf(3U, 4U, 24U, 32U)))
      GTEST_SKIP() << "Each takes the emulator long to compile";
  }

  std::vector<Grouping> assorted() {
    return Grouping::assorted(random, scaled(6000, 70'000) + random.below(scaled(8000, 400'000)));
  }

  Random random;
};

INSTANTIATE_TEST_SUITE_P(, OwnOperators, testing::ValuesIn(AffineMaps::assorted()),
                         [](const auto& each) { return std::to_string(each.param.bytes()); });

TEST_P(OwnOperators, Scan) {
  for (const Grouping& each : assorted()) expect_maps_scanned(random, GetParam(), each);
  // Look-back then spans several groups of tiles.
  expect_maps_scanned(random, GetParam(), Grouping::whole_of(random, scaled(270'000, 3'000'000)));
}

TEST_P(OwnOperators, Reduce) {
  for (const Grouping& each : assorted()) expect_maps_reduced(random, GetParam(), each);
  for (const size_t n : {size_t{0}, size_t{1}, scaled(270'000, 3'000'000)})
    expect_maps_reduced(random, GetParam(), Grouping::whole_of(random, n));
}

TEST_P(OwnOperators, ReduceByKey) {
  expect_maps_reduced_by_key(random, GetParam(), scaled(9000, 500'000));
}

class OperatorRules : public testing::Test {
 protected:
  static CUDPPResult try_plan(const CUDPPOperatorInfo& given,
                              CUDPPPlanInfo info = plan_info(CUDPP_REDUCE, CUDPP_TYPE_DEFAULT, 9)) {
    if (const CUDPPResult result = cudppCreateOperator(&info.userOperator, &given);
        result != CUDPP_SUCCESS) {
      EXPECT_EQ(info.userOperator, CUDPP_INVALID_HANDLE);
      return result;
    }
    CUDPPHandle plan = 0;
    const CUDPPResult result = cudppCreatePlan(&plan, &info);
    if (result == CUDPP_SUCCESS) check(cudppDestroyPlan(plan));
    check(cudppDestroyOperator(info.userOperator));
    return result;
  }

  CUDPPOperatorInfo with(const char* text, CUDPPCombine on_cpu = nullptr) const {
    return {sizeof(CUDPPOperatorInfo), maps.bytes(), identity.data(), text, on_cpu};
  }

  const AffineMaps maps = AffineMaps::of<std::uint64_t, 3>();
  const Bytes identity = maps.identity();
  const std::string source = maps.source();
};

TEST_F(OperatorRules, WhatMakesNoSenseIsRefused) {
  CUDPPOperatorInfo info = with(source.c_str(), maps.on_cpu);
  EXPECT_TRUE(refused(try_plan(info, plan_info(CUDPP_SCAN, CUDPP_INT32, 9)), "itemType is set"));
  EXPECT_TRUE(
      refused(try_plan(info, plan_info(CUDPP_SORT_RADIX, CUDPP_INT32, 9)), "userOperator is set"));
  for (const size_t bytes : {0U, 33U}) {
    info.itemBytes = bytes;
    EXPECT_TRUE(refused(try_plan(info), "is not from 1 to 32"));
  }
  EXPECT_TRUE(refused(try_plan({sizeof info, 4, nullptr, "int x;", nullptr}), "identity is null"));
  EXPECT_TRUE(refused(try_plan(with(nullptr)), "source and onCpu are both null"));
  EXPECT_TRUE(refused(try_plan(with("")), "source is empty"));
  EXPECT_TRUE(refused(try_plan(with("\xFF\xFEs")), "UTF-16"));
  EXPECT_TRUE(support::on_gpu()
                  ? refused(try_plan(with(nullptr, maps.on_cpu)), "the operator has no source")
                  : refused(try_plan(with(source.c_str())), "the operator has no onCpu"));

  const Plan other(plan_info(CUDPP_SCAN, CUDPP_INT32, 9));
  CUDPPPlanInfo scan = plan_info(CUDPP_SCAN, CUDPP_TYPE_DEFAULT, 9);
  scan.userOperator = other.handle();
  CUDPPHandle plan = 0;
  EXPECT_TRUE(refused(cudppCreatePlan(&plan, &scan), "not an operator"));
  scan.userOperator = *maps.create();
  EXPECT_TRUE(unknown_handle(cudppCreatePlan(&plan, &scan)));
}

TEST_F(OperatorRules, APlanInfoThatEndsBeforeTheOperatorStillServes) {
  CUDPPPlanInfo info = plan_info(CUDPP_SCAN, CUDPP_INT32, 9);
  info.size = offsetof(CUDPPPlanInfo, userOperator);
  info.userOperator = 12345;
  EXPECT_NO_THROW(Plan{info});
}

TEST_F(OperatorRules, AGpuNeedsAlignedItemsAndTheCpuDoesNot) {
  const auto op = maps.create();
  CUDPPPlanInfo info = plan_info(CUDPP_REDUCE, CUDPP_TYPE_DEFAULT, 1);
  info.userOperator = *op;
  Random random;
  const Bytes item = maps.draw(random, 1);
  const Input<unsigned char> in(item, 4);
  const Output<unsigned char> out(item.size());
  const CUDPPExtent extent = whole(1);
  const Plan plan(info);
  const CUDPPResult result =
      cudppRunReduce(plan.handle(), out.data(), in.data(), nullptr, &extent, nullptr);
  EXPECT_TRUE(support::on_gpu()
                  ? refused(result, "in is not aligned to 8 bytes, as 24-byte items must be")
                  : same_bits(out.read(), item));
}

TEST_F(OperatorRules, ASourceThatDoesNotCompileGivesTheCompilersMessage) {
  if (!support::on_gpu()) GTEST_SKIP() << "The CPU back end compiles nothing";
  EXPECT_TRUE(refused(
      try_plan(
          with("struct Map { long long words[3]; };\n\nMap combine(Map a, Map b) { return c; }")),
      "operator does not compile"));
  EXPECT_THAT(cudppGetLastErrorMessage(), testing::ContainsRegex("operator.3.*error"));
  EXPECT_TRUE(refused(try_plan(with("int combine(int a, int b) { return a + b; }")),
                      "combine must return an item of 24 bytes"));
}

}  // namespace
}  // namespace tests
