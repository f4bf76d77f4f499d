// cudppRunRuns.
#include "kernels/tuning/runs.hpp"
#include "harness/refusal.hpp"
#include "primitives/runs_case.hpp"

namespace tests {
namespace {

// No key is 0, so the zeros before them are one more run.
Call runs_call() {
  Call call("runs", "run_runs");
  CUDPPPlanInfo info = plan_info(CUDPP_RUNS, CUDPP_UINT8, 0);
  info.valueType = CUDPP_UINT8;
  Verb verb(call, info, false);
  const Traits of_runs{.items = [](size_t n) { return std::min<size_t>(n, 256); },
                       .is_optional = true,
                       .is_packed = true};
  const auto firsts = call.output<std::uint8_t>("keysOut", of_runs);
  const auto lengths = call.output<std::int64_t>("lengths", of_runs);
  const auto sums = call.output<std::uint8_t>("results", of_runs);
  const auto count = call.output<size_t>("count", {.items = exactly(1), .is_optional = true});
  const auto keys = call.input<std::uint8_t>("keys");
  const auto values = call.input<std::uint8_t>("values");
  call.draw(keys, [](Random& random, size_t n) {
    Bytes drawn = random.bits<std::uint8_t>(n);
    std::ranges::replace(drawn, 0, 1);
    return reference::gather(drawn, reference::sort_order(drawn));
  });
  verb.step("cudppRunRuns",
            [=](const Arguments& at, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
              const CUDPPRunOutputs out{sizeof out, at[firsts], nullptr,  at[lengths],
                                        nullptr,    at[sums],   at[count]};
              return cudppRunRuns(at.plan, &out, at[keys], at[values], extent, lent);
            });
  call.serial = [=](const HostArrays& host) {
    Bytes seen(host.first != 0 ? 1 : 0);
    Bytes totals = seen;
    std::vector<std::int64_t> sizes(seen.size(), static_cast<std::int64_t>(host.first));
    const Bytes added = host[values];
    for (size_t i = 0; const std::uint8_t key : host[keys]) {
      if (seen.empty() || key != seen.back()) {
        seen.push_back(key);
        totals.push_back(0);
        sizes.push_back(0);
      }
      totals.back() += added[i++];
      ++sizes.back();
    }
    host.store(firsts, seen);
    host.store(lengths, sizes);
    host.store(sums, totals);
    host.store(count, {seen.size()});
  };
  return call;
}

const Described kRunsCalls{runs_call()};

using Runs = NumberTest;
CUDPP_FOR_EACH_NUMBER_TYPE(Runs);

TEST_P(Runs, OfAnyLength) {
  expect_runs_found(random, type(), random.below(70), 3);
  for (const size_t longest : {size_t{2}, size_t{100}, scaled(20'000, 150'000)})
    expect_runs_found(random, type(), scaled(6000, 70'000) + random.below(scaled(9000, 80'000)),
                      longest);
}

// A GPU adds these up as it finds the runs.
TEST_P(Runs, WithSumsOfThatType) {
  for (const Fold& fold : folds_of(type())) {
    if (fold.op != CUDPP_ADD) continue;
    for (const CUDPPType keys : {CUDPP_INT32, CUDPP_FLOAT64, CUDPP_UINT8})
      expect_runs_found(random, number_type(keys), 9000 + random.below(5000), random.size(6000),
                        fold);
  }
}

TEST(RunsRules, AroundTheEndsOfWarpsAndTiles) {
  Random random;
  for (const size_t n : {1023U, 1024U, 1025U, 4095U, 4096U, 4097U, 8192U}) {
    for (const size_t longest : {size_t{1}, size_t{40}, 2 * n})
      expect_runs_found(random, random.pick(number_types()), n, longest);
  }
}

TEST(RunsRules, InLargeTiles) {
  Random random;
  for (const CUDPPType type : {CUDPP_FLOAT32, CUDPP_INT64}) {
    const size_t n = cudpp::kernels::runs_tuning(number_type(type).bytes).small_limit + 1;
    expect_runs_found(random, number_type(type), n + random.below(9000), random.size(3000),
                      folds_of(number_type(CUDPP_UINT8)).back());
  }
}

TEST(RunsRules, ManyKeys) {
  Random random;
  const size_t n = scaled(220'000, support::on_gpu() ? 5'000'000 : 400'000);
  for (const size_t longest : {size_t{30}, n})
    expect_runs_found(random, number_type(CUDPP_INT64), n, longest);
}

TEST(RunsRules, ResultsNeedAValueType) {
  const Array<int> array(4);
  const CUDPPExtent extent = whole(1);
  const CUDPPRunOutputs out{sizeof out, nullptr, nullptr, nullptr, nullptr, array.data(), nullptr};
  const Plan plan(plan_info(CUDPP_RUNS, CUDPP_INT32, 1));
  EXPECT_TRUE(refused(
      cudppRunRuns(plan.handle(), &out, array.data() + 1, array.data() + 2, &extent, nullptr),
      "the plan has no valueType"));
  EXPECT_TRUE(refused(cudppRunRuns(plan.handle(), nullptr, array.data(), nullptr, &extent, nullptr),
                      "out is null"));
}

}  // namespace
}  // namespace tests
