// cudppRunHistogram.
#include <cmath>

#include "harness/refusal.hpp"
#include "primitives/runs_case.hpp"

namespace tests {
namespace {

// Of counts, or of float weights.
template <class Sum>
Call histogram_call(const char* name) {
  constexpr size_t kBins = 200;
  constexpr bool kHasWeights = std::is_floating_point_v<Sum>;
  Call call("histogram", name);
  CUDPPPlanInfo info = plan_info(CUDPP_HISTOGRAM, CUDPP_UINT8, 0);
  info.maxBins = kBins;
  if (kHasWeights) info.valueType = CUDPP_FLOAT32;
  Verb verb(call, info, kHasWeights, [](size_t n) { return 18 * n + (1U << 20); });
  const auto sums = call.output<Sum>("sums", {.items = exactly(kBins)});
  const auto in = call.input<std::uint8_t>("in");
  const auto weights = kHasWeights ? std::optional(call.input<float>("weights")) : std::nullopt;
  if (weights)
    call.draw(*weights, [](Random& random, size_t n) { return random.items<float>(n, CUDPP_ADD); });
  verb.step("cudppRunHistogram",
            [=](const Arguments& at, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
              return cudppRunHistogram(at.plan, at[sums], at[in], weights ? at[*weights] : nullptr,
                                       kBins, nullptr, extent, lent);
            });
  call.serial = [=](const HostArrays& host) {
    std::vector<Sum> totals(256);
    const std::vector<float> added = weights ? host[*weights] : std::vector<float>(host.n, 1);
    if (!weights) totals[0] = static_cast<Sum>(host.first);
    for (size_t i = 0; const std::uint8_t bin : host[in])
      totals[bin] += static_cast<Sum>(added[i++]);
    totals.resize(kBins);
    host.store(sums, totals);
  };
  call.sizes = [] { return std::vector<size_t>{kHasWeights ? 2000U : 26'000U}; };
  call.takes_huge_sizes = !kHasWeights;
  return call;
}

const Described kHistogramCalls{histogram_call<std::int64_t>("run_histogram"),
                                histogram_call<float>("run_float_histogram_borrowed")};

using Histogram = NumberTest;
CUDPP_FOR_EACH_NUMBER_TYPE(Histogram);

TEST_P(Histogram, OfAnyNumberOfBins) {
  for (const size_t bins :
       {size_t{1}, random.size(300), 3000 + random.below(6000), 20'000 + random.below(80'000)})
    expect_histogram_right(random, type(), random.below(scaled(20'000, 200'000)), bins);
}

// Then each block has more items than there are bins, and keeps as many as fit on chip.
TEST(HistogramRules, ManyItems) {
  if (is_slow() || !support::on_gpu()) GTEST_SKIP() << "Needs a GPU";
  Random random;
  for (const size_t bins : {14'000U, 50'000U, 1U << 20})
    expect_histogram_right(random, number_type(CUDPP_INT32), 9'000'000, bins);
}

TEST(HistogramRules, BinsAreCutAsNumPyCutsThem) {
  CUDPPPlanInfo info = plan_info(CUDPP_HISTOGRAM, CUDPP_FLOAT64, 8);
  info.maxBins = 10;
  const Input<double> items({0, 0.3, 0.6, 0.7, 1, -1e-9, NAN, HUGE_VAL});
  const Output<std::int64_t> counts(10);
  const CUDPPExtent extent = whole(8);
  const auto count = [&](size_t bins, const std::vector<double>& range) {
    return cudppRunHistogram(Plan(info).handle(), counts.data(), items.data(), nullptr, bins,
                             range.data(), &extent, nullptr);
  };
  check(count(10, {0, 1}));
  EXPECT_EQ(counts.read(), (std::vector<std::int64_t>{1, 0, 1, 0, 0, 1, 1, 0, 0, 1}));
  EXPECT_TRUE(refused(count(11, {0, 1}), "bins = 11 exceeds the plan's maxBins = 10"));
  EXPECT_TRUE(refused(count(10, {}), "floats need one"));
  for (const double high : {0., -1., HUGE_VAL, double{NAN}})
    EXPECT_TRUE(refused(count(10, {0, high}), "range must be"));
  EXPECT_TRUE(refused(count(10, {1e16, 1e16 + 8}), "the bins are narrower"));
  info.itemType = CUDPP_FLOAT32;
  EXPECT_TRUE(refused(count(10, {0x1p24, 0x1p24 + 8}), "the bins are narrower"));
  EXPECT_TRUE(refused(count(4, {-1e39, 0}), "past the largest float"));
}

TEST(HistogramRules, EdgesNeedARangeABinAndRoomOfTheirOwn) {
  CUDPPPlanInfo info = plan_info(CUDPP_HISTOGRAM, CUDPP_INT32, 0);
  info.maxBins = 4;
  const Plan plan(info);
  const Output<std::int64_t> counts(5);
  const Output<double> edges(5);
  const CUDPPExtent none = whole(0);
  const std::array range{1., 2.};
  const auto count = [&](void* to, size_t bins, const double* ends) {
    return cudppRunHistogramWithEdges(plan.handle(), counts.data(), to, nullptr, nullptr, bins,
                                      ends, &none, nullptr);
  };
  check(count(edges.data(), 4, range.data()));
  EXPECT_EQ(edges.read(), (std::vector{1., 1.25, 1.5, 1.75, 2.}));
  EXPECT_TRUE(refused(count(nullptr, 4, range.data()), "edges is null"));
  EXPECT_TRUE(refused(count(edges.data(), 4, nullptr), "edges need a range"));
  EXPECT_TRUE(refused(count(edges.data(), 0, range.data()), "at least one bin"));
  EXPECT_TRUE(refused(count(counts.data(), 4, range.data()), "overlap"));
}

TEST(HistogramRules, CountsBorrowNothingOnAGpu) {
  if (!support::on_gpu()) GTEST_SKIP() << "The CPU has tallies";
  CUDPPPlanInfo info = plan_info(CUDPP_HISTOGRAM, CUDPP_INT32, 1'000'000);
  info.maxBins = 256;
  for (const CUDPPScratch scratch : {CUDPP_SCRATCH_BORROWED, CUDPP_SCRATCH_MOSTLY_BORROWED}) {
    info.scratch = scratch;
    EXPECT_EQ(required_scratch(Plan(info)), 0U);
  }
}

TEST(HistogramRules, FloatWeightsRepeat) {
  Random random;
  const size_t n = scaled(20'000, 1'000'000);
  CUDPPPlanInfo info = plan_info(CUDPP_HISTOGRAM, CUDPP_UINT8, n);
  info.valueType = CUDPP_FLOAT32;
  info.maxBins = 256;
  const Input<std::uint8_t> items(random.bits<std::uint8_t>(n));
  const Input<float> weights(random.fractions(n));
  const auto sums = [&, extent = whole(n)] {
    const Output<float> out(256);
    check(cudppRunHistogram(Plan(info).handle(), out.data(), items.data(), weights.data(), 256,
                            nullptr, &extent, nullptr));
    return out.read();
  };
  EXPECT_TRUE(same_bits(sums(), sums()));
}

}  // namespace
}  // namespace tests
