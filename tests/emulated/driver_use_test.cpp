// What the library asks of the driver, which only the emulator can count or make fail.
#include <functional>

#include "client_driver.hpp"
#include "emulator/control.hpp"
#include "fixtures.hpp"
#include "refusal.hpp"

namespace tests {
namespace {

constexpr size_t kItems = 9000;

CUDPPConfiguration config(CUDPPAlgorithm algorithm, CUDPPDatatype type = CUDPP_UINT) {
  return {algorithm, CUDPP_ADD, type, 0};
}

// A context with an empty cache, whose end frees all that the test left.
class DriverUse : public testing::Test {
 protected:
  ~DriverUse() override { emulator::fail_call(0); }

  OwnContext context;
};

TEST_F(DriverUse, AStreamingCallIsOneLaunchWithNoAllocationOrWait) {
  const Array<unsigned> in(Random().bits<unsigned>(kItems));
  const Array<unsigned> out(kItems);
  const Array<size_t> count(1);
  const auto expect_one_launch = [&](CUDPPAlgorithm algorithm, auto call, auto... arguments) {
    const Plan plan(config(algorithm), kItems, algorithm == CUDPP_SCAN ? 2 : 1);
    const emulator::Counts before = emulator::counts();
    check(call(plan.handle(), out.data(), arguments...));
    const emulator::Counts after = emulator::counts();
    EXPECT_EQ(after.launches - before.launches, 1U);
    EXPECT_EQ(after.calls - before.calls, 3U) << "Two calls identify the context";
  };
  expect_one_launch(CUDPP_SCAN, cudppScan, in.data(), kItems);
  expect_one_launch(CUDPP_SCAN, cudppMultiScan, in.data(), kItems / 2, size_t{2});
  expect_one_launch(CUDPP_SEGMENTED_SCAN, cudppSegmentedScan, in.data(), in.data(), kItems);
  expect_one_launch(CUDPP_COMPACT, cudppCompact, count.data(), in.data(), in.data(), kItems);
  expect_one_launch(CUDPP_REDUCE, cudppReduce, in.data(), kItems);
  expect_one_launch(CUDPP_RAND_MD5, cudppRand, kItems);
}

TEST_F(DriverUse, ASparseProductVisitsEmptyRowsOnlyToScaleThem) {
  std::vector<unsigned> row_starts(kItems, 1);
  row_starts[0] = 0;
  const Plan matrix(support::HostMatrix<int>{{1}, row_starts, {0}});
  const Array<int> x(std::vector{1});
  const Array<int> y{std::vector<int>(kItems)};
  for (const int beta : {1, 2}) {
    const int alpha = 1;
    const emulator::Counts before = emulator::counts();
    check(
        cudppSparseMatrixVectorMultiplyScaled(matrix.handle(), y.data(), x.data(), &alpha, &beta));
    EXPECT_EQ(emulator::counts().launches - before.launches, beta == 1 ? 1U : 2U);
    EXPECT_EQ(emulator::counts().allocations, before.allocations);
    EXPECT_EQ(emulator::counts().waits, before.waits);
  }
}

TEST_F(DriverUse, AMatrixHoldsTheBytesThatItReportsAndTakesNoMuchLargerBuffer) {
  const auto one_row = [](size_t n) {
    Random random;
    return support::HostMatrix<int>{random.bits<int>(n), {0}, random.bits<unsigned>(n)};
  };
  const auto bytes_of = [](const Plan& matrix) {
    size_t bytes = 0;
    check(cudppSparseMatrixGetBytes(matrix.handle(), &bytes));
    return bytes;
  };
  const std::uint64_t before = emulator::counts().live_bytes;
  const size_t reported = bytes_of(Plan(one_row(18'000), cudppUpdatableSparseMatrix));
  EXPECT_EQ(emulator::counts().live_bytes - before, reported) << "The cache keeps it all";
  EXPECT_LE(reported, 18'000U * (10 + 5));
  EXPECT_LE(bytes_of(Plan(one_row(10'000))), 10'000U * 10);
}

TEST_F(DriverUse, PlanningEveryFrameNeitherAllocatesNorWaitsOnceWarm) {
  const Array<unsigned> keys(kItems);
  const Array<unsigned> values(kItems);
  const auto frame = [&] {
    check(cudppScan(Plan(config(CUDPP_SCAN), kItems).handle(), keys.data(), keys.data(), kItems));
    check(cudppSort(Plan(config(CUDPP_SORT_RADIX), kItems).handle(), keys.data(), values.data(), 8,
                    kItems));
  };
  frame();
  const emulator::Counts warm = emulator::counts();
  frame();
  EXPECT_EQ(emulator::counts().allocations, warm.allocations);
  EXPECT_EQ(emulator::counts().waits, warm.waits);
}

TEST_F(DriverUse, ScanScratchIsUnderOnePercentOfTheData) {
  for (const size_t n : {1000UL, 1UL << 12, (1UL << 14) + 1, 1UL << 16, 1UL << 20, 1UL << 28}) {
    for (const CUDPPDatatype type : {CUDPP_UINT, CUDPP_UCHAR}) {
      const OwnContext fresh;
      const size_t before = emulator::counts().live_bytes;
      const Plan plan(config(CUDPP_SCAN, type), n);
      EXPECT_LT(emulator::counts().live_bytes - before, n * (type == CUDPP_UINT ? 4 : 1) / 100)
          << n;
    }
  }
}

TEST_F(DriverUse, TheCacheOfScratchIsBounded) {
  const size_t before = emulator::counts().live_bytes;
  for (size_t n = 1000; n < 3'000'000; n += n / 8) {
    const Plan plan(config(CUDPP_SORT_RADIX), n);
  }
  EXPECT_LE(emulator::counts().live_bytes - before, 16U << 20);
}

TEST_F(DriverUse, EachFailedDriverCallOfPlanningIsReportedAndLeaksNothing) {
  constexpr size_t kTooLargeToCache = 5'000'000;
  {
    // Evicts what earlier tests cached at this address, since a failure to free goes unreported.
    const OwnContext fresh;
    check(cudppSynchronize());
  }
  const size_t before = emulator::counts().live_bytes;
  size_t failing = 1;
  for (CUDPPHandle handle = 0;; ++failing) {
    const OwnContext fresh;
    emulator::fail_call(failing);
    const CUDPPResult result = cudppPlan(&handle, config(CUDPP_SORT_RADIX), kTooLargeToCache, 1, 0);
    emulator::fail_call(0);
    if (result == CUDPP_SUCCESS) {
      check(cudppDestroyPlan(handle));
      break;
    }
    EXPECT_TRUE(failed(result, CUDPP_ERROR_UNKNOWN, "CUDA error 999"));
    EXPECT_EQ(handle, CUDPP_INVALID_HANDLE);
    EXPECT_EQ(emulator::counts().live_bytes, before);
  }
  EXPECT_GT(failing, 10U);
}

TEST_F(DriverUse, AFailedCallIsReportedAndTheNextWorks) {
  const Plan plan(config(CUDPP_SCAN), kItems);
  const Output<unsigned> data(std::vector(kItems, 1U));
  for (size_t failing = 1; failing <= 3; ++failing) {
    emulator::fail_call(failing);
    EXPECT_TRUE(failed(cudppScan(plan.handle(), data.data(), data.data(), kItems),
                       CUDPP_ERROR_UNKNOWN, "CUDA error 999"));
  }
  check(cudppScan(plan.handle(), data.data(), data.data(), kItems));
  EXPECT_EQ(data.read().back(), kItems);
}

}  // namespace
}  // namespace tests
