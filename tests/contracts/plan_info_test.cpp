// What cudppCreatePlan takes and refuses, whatever the verb.
#include "harness/on_thread.hpp"
#include "harness/refusal.hpp"
#include "harness/verbs.hpp"

namespace tests {
namespace {

// Sets a field to a number that its enum may not have.
template <class Enum>
CUDPPPlanInfo with(CUDPPPlanInfo info, Enum CUDPPPlanInfo::*field, int number) {
  std::memcpy(&(info.*field), &number, sizeof number);
  return info;
}

CUDPPResult try_create(const CUDPPPlanInfo& info) {
  CUDPPHandle plan = 0;
  const CUDPPResult result = cudppCreatePlan(&plan, &info);
  if (result == CUDPP_SUCCESS) return cudppDestroyPlan(plan);
  EXPECT_EQ(plan, CUDPP_INVALID_HANDLE);
  return result;
}

using Info = CUDPPPlanInfo;
const Info kScanInfo = plan_info(CUDPP_SCAN, CUDPP_INT32, 10);
const Info kReduceInfo = plan_info(CUDPP_REDUCE, CUDPP_INT32, 10);
const Info kCompactInfo = plan_info(CUDPP_COMPACT, CUDPP_INT32, 10);

TEST(PlanInfo, RefusesUnknownValuesAndThoseOfTheOlderEnums) {
  const std::vector<std::pair<Info, const char*>> wrong{
      {with(kScanInfo, &Info::algorithm, 99), "algorithm = 99"},
      {with(kScanInfo, &Info::algorithm, CUDPP_GATHER), "only by the older functions"},
      {with(kScanInfo, &Info::itemType, 0), "itemType = 0, but must be a CUDPPType"},
      {with(kScanInfo, &Info::itemType, CUDPP_FLOAT), "not a CUDPPDatatype"},
      {with(kScanInfo, &Info::itemType, CUDPP_FLOAT64 + 1), "itemType = 113 is unknown"},
      {with(kScanInfo, &Info::resultType, -1), "resultType = -1"},
      {with(kScanInfo, &Info::op, 4), "op = 4"},
      {with(kScanInfo, &Info::direction, CUDPP_OPTION_FORWARD), "direction = 1"},
      {with(kScanInfo, &Info::mode, CUDPP_OPTION_EXCLUSIVE), "mode = 4"},
      {with(kScanInfo, &Info::shape, 1), "shape = 1"},
      {with(kScanInfo, &Info::place, CUDPP_BACKEND_CUDA), "place = 1"},
      {with(kScanInfo, &Info::scratch, 1), "scratch = 1"},
      {with(kCompactInfo, &Info::keep, CUDPP_GREATER), "keep = 5"}};
  for (const auto& [info, cause] : wrong) EXPECT_TRUE(refused(try_create(info), cause));
}

TEST(PlanInfo, RefusesWhatTheAlgorithmCannotUse) {
  Info with_segments = kScanInfo;
  with_segments.maxSegments = 2;
  const std::vector<std::pair<Info, const char*>> wrong{
      {with_segments, "maxSegments is set"},
      {with(kScanInfo, &Info::indexType, CUDPP_INT32), "indexType is set"},
      {with(kScanInfo, &Info::keep, CUDPP_KEEP_LESS), "keep is set"},
      {with(kScanInfo, &Info::resultType, CUDPP_FLOAT64), "resultType must be"},
      {with(kScanInfo, &Info::resultType, CUDPP_INT16), "resultType must be"},
      {with(with(kScanInfo, &Info::resultType, CUDPP_INT64), &Info::op, CUDPP_MIN),
       "only sums and products"},
      {with(kReduceInfo, &Info::direction, CUDPP_DIRECTION_BACKWARD), "direction is set"},
      {with(kReduceInfo, &Info::mode, CUDPP_MODE_EXCLUSIVE), "mode is set"},
      {with(kCompactInfo, &Info::shape, CUDPP_SHAPE_ROWS), "only a whole array"},
      {with(kCompactInfo, &Info::op, CUDPP_MAX), "op is set"},
      {with(kCompactInfo, &Info::resultType, CUDPP_INT32), "resultType is set"},
      {with(kCompactInfo, &Info::indexType, CUDPP_INT16), "indexType is not"},
      {with(kCompactInfo, &Info::flagType, CUDPP_FLOAT32), "flagType is not"},
      {with(with(kCompactInfo, &Info::keep, CUDPP_KEEP_LESS), &Info::flagType, CUDPP_UINT8),
       "flagType is set"}};
  for (const auto& [info, cause] : wrong) EXPECT_TRUE(refused(try_create(info), cause));
}

TEST(PlanInfo, MayComeFromANewerHeaderIfItSetsNothingNew) {
  struct {
    Info known;
    size_t added;
  } newer{kScanInfo, 0};
  newer.known.size = sizeof newer;
  EXPECT_EQ(try_create(newer.known), CUDPP_SUCCESS);
  newer.added = 1;
  EXPECT_TRUE(refused(try_create(newer.known), "too old to know"));
  for (const size_t size : {size_t{0}, sizeof(Info) - 1, SIZE_MAX}) {
    newer.known.size = size;
    EXPECT_TRUE(refused(try_create(newer.known), "info->size = "));
  }
  CUDPPHandle plan = 0;
  EXPECT_TRUE(refused(cudppCreatePlan(&plan, nullptr), "info is null"));
  EXPECT_EQ(plan, CUDPP_INVALID_HANDLE);
}

TEST(PlanInfo, HasACodeOfItsOwnForRunningOutOfMemory) {
  EXPECT_TRUE(failed(try_create(plan_info(CUDPP_SCAN, CUDPP_INT8, SIZE_MAX)),
                     CUDPP_ERROR_OUT_OF_MEMORY, "more than memory can hold"));
  EXPECT_STREQ(cudppGetErrorString(CUDPP_ERROR_OUT_OF_MEMORY), "out of memory");
}

TEST(Verbs, NeedAnExtentOfTheRightSizeAndAPlanOfTheirOwnKind) {
  const Plan plan(kScanInfo);
  const CUDPPExtent unsized{};
  const CUDPPExtent none = whole(0);
  const CUDPPCallInfo unsized_call{};
  const auto scan = [](const Plan& with, const CUDPPExtent* extent,
                       const CUDPPCallInfo* call = nullptr) {
    return cudppRunScan(with.handle(), nullptr, nullptr, nullptr, extent, call);
  };
  EXPECT_TRUE(refused(scan(plan, nullptr), "extent is null"));
  EXPECT_TRUE(refused(scan(plan, &unsized), "extent->size = 0"));
  EXPECT_TRUE(refused(scan(plan, &none, &unsized_call), "call->size = 0"));
  EXPECT_TRUE(refused(scan(Plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0}, 1), &none),
                      "is a scan plan, not a plan for cudppRunScan"));
  EXPECT_TRUE(refused(cudppScan(plan.handle(), nullptr, nullptr, 0), "is a plan for cudppRunScan"));
}

TEST(BorrowedScratch, IsHeldByNoPlanAndMustBeEnough) {
  constexpr size_t kItems = 20'000;
  Info info = plan_info(CUDPP_SCAN, CUDPP_INT32, kItems);
  const Plan owning(info);
  info.scratch = CUDPP_SCRATCH_BORROWED;
  const Plan borrowing(info);
  const size_t required = required_scratch(borrowing);
  EXPECT_EQ(scratch_bytes(borrowing), 0U);
  EXPECT_EQ(required > 0, support::on_gpu());
  void* slot = nullptr;
  EXPECT_TRUE(refused(cudppGetResultSlot(borrowing.handle(), &slot), "borrows its scratch"));

  const CUDPPExtent extent = whole(kItems);
  for (const size_t offset : {0U, 1U, 255U}) {
    const Output<int> data(std::vector(kItems, 1));
    const Output<unsigned char> scratch(Bytes(required, 0x7F), offset);
    const auto scan = [&](const Plan& plan, size_t bytes) {
      const CUDPPCallInfo call{sizeof call, scratch.data(), bytes};
      return cudppRunScan(plan.handle(), data.data(), data.data(), nullptr, &extent, &call);
    };
    EXPECT_TRUE(refused(scan(owning, required), "the plan owns its scratch"));
    if (required > 0) {
      EXPECT_TRUE(refused(scan(borrowing, required - 1), "but the plan borrows"));
    }
    check(scan(borrowing, required));
    EXPECT_EQ(data.read().back(), kItems);
    EXPECT_EQ(scratch.read().size(), required) << "Reading it checks its guards";
  }
}

TEST(MostlyBorrowedScratch, IsNeverMuchForThePlan) {
  for (const CUDPPAlgorithm algorithm : {CUDPP_SCAN, CUDPP_SORT_RADIX, CUDPP_KTH_SMALLEST}) {
    for (size_t items = 1; items < size_t{1} << 30; items *= 9) {
      Info info = plan_info(algorithm, CUDPP_INT32, items);
      info.scratch = CUDPP_SCRATCH_BORROWED;
      const size_t all = required_scratch(Plan(info));
      info.scratch = CUDPP_SCRATCH_MOSTLY_BORROWED;
      const Plan plan(info);
      constexpr size_t kMostHeld = 64 << 10;
      EXPECT_LE(scratch_bytes(plan), 2 * kMostHeld) << "A cached block may be twice as large";
      EXPECT_EQ(required_scratch(plan), all < kMostHeld + 256 ? 0 : all);
    }
  }
}

TEST(MostlyBorrowedScratch, MayHoldAnythingAtEachCall) {
  constexpr size_t kItems = 40'000;
  Info info = plan_info(CUDPP_SORT_RADIX, CUDPP_UINT32, kItems);
  info.scratch = CUDPP_SCRATCH_MOSTLY_BORROWED;
  const Plan plan(info);
  const size_t required = required_scratch(plan);
  const CUDPPExtent extent = whole(kItems);
  Random random;
  for (int calls = 0; calls < 3; ++calls) {
    std::vector keys = random.bits<unsigned>(kItems);
    const Output<unsigned> data(keys);
    const Output<unsigned char> scratch(random.bits<unsigned char>(required));
    const auto sort = [&](size_t bytes) {
      const CUDPPCallInfo call{sizeof call, scratch.data(), bytes};
      return cudppRunSort(plan.handle(), data.data(), nullptr, nullptr, data.data(), nullptr,
                          &extent, &call);
    };
    EXPECT_TRUE(refused(sort(required - 1), "but the plan borrows"));
    check(sort(required));
    std::ranges::sort(keys);
    EXPECT_EQ(data.read(), keys);
  }
}

TEST(Places, WorkSideBySideWhateverTheThreadHasPicked) {
  if (!support::on_gpu()) {
    EXPECT_TRUE(refused(try_create(with(kScanInfo, &Info::place, CUDPP_PLACE_GPU)),
                        "a GPU was asked for, but "));
    return;
  }
  on_new_thread([] {
    const Array<int> on_gpu(std::vector{1, 1, 1});
    std::vector on_host{1, 1, 1};
    int devices = 0;
    check(cudppGetDeviceCount(&devices));
    for (const int picked : {devices - 1, 0}) {
      check(cudppSetDevice(picked));
      const Plan for_cpu(with(kScanInfo, &Info::place, CUDPP_PLACE_CPU));
      const Plan for_gpu(with(kScanInfo, &Info::place, CUDPP_PLACE_GPU));
      const auto scan = [extent = whole(3)](const Plan& plan, int* items) {
        return cudppRunScan(plan.handle(), items, items, nullptr, &extent, nullptr);
      };
      check(scan(for_cpu, on_host.data()));
      check(scan(for_gpu, on_gpu.data()));
      EXPECT_TRUE(refused(scan(for_cpu, on_gpu.data()), "out is GPU memory"));
    }
    EXPECT_EQ(on_host, (std::vector{1, 3, 6}));
    EXPECT_EQ(on_gpu.read(), on_host);
  });
}

TEST(PlanInfo, GivesThePlanItsStream) {
  Info info = kScanInfo;
  check(cudppCreateStream(&info.stream));
  CUDPPStream stream = nullptr;
  check(cudppGetStream(Plan(info).handle(), &stream));
  EXPECT_EQ(stream, info.stream);
  check(cudppDestroyStream(info.stream));
}

}  // namespace
}  // namespace tests
