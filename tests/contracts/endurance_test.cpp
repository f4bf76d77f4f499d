// What a process that runs for months does to the library.
#include <malloc.h>

#include <numeric>

#include "cudpp/cpp/stream.hpp"
#include "harness/client_driver.hpp"
#include "harness/workload.hpp"
#include "kernels/scan/params.hpp"

namespace tests {
namespace {

// Give or take a constant. The emulator's device memory is on the heap too, and does not count.
size_t host_bytes_in_use() {
  const struct mallinfo2 heap = mallinfo2();
  return heap.uordblks + heap.hblkhd + (is_emulated() ? free_device_bytes() : 0);
}

// A leak of one byte a cycle would pass neither bound, since allocations have 32 and 256 at least.
TEST(Endurance, PlanAndDestroyCyclesLeaveMemoryFlat) {
  Random random;
  const cudpp::Stream stream;
  std::vector<Workload> works;
  for (Workload::Kind kind : workloads()) {
    if (kind.call->plan_holds_data) kind.n = 50;
    if (kind.n <= 14'000) works.emplace_back(kind).load(random);
  }
  const auto cycle = [&](size_t cycles) {
    for (size_t i = 0; i < cycles; ++i) {
      const Workload& work = works[random.below(works.size())];
      const Plan plan = work.plan();
      if (random.one_in(2)) check(cudppSetStream(plan.handle(), stream));
      if (random.one_in(support::on_gpu() && !is_emulated() ? 2 : 1000))
        check(work.run(plan.handle()));
    }
    check(cudppSynchronize());
  };
  const auto device_bytes = [] { return support::on_gpu() ? free_device_bytes() : 0; };
  cycle(10'000);
  const size_t host_before = host_bytes_in_use();
  const size_t device_before = device_bytes();
  cycle(100'000);
  EXPECT_LE(host_bytes_in_use(), host_before + (1U << 20));
  EXPECT_GE(device_bytes() + (8U << 20), device_before);
}

// Finds the plan's counter in a captured launch, and sets it as that many launches before its wrap.
void wind_counter(const Plan& plan, unsigned* items, size_t n, std::uint64_t launches) {
  using namespace cudpp::kernels;
  const OwnStream stream;
  check(cudppSetStream(plan.handle(), stream));
  const Graph graph(stream, [&] { check(cudppScan(plan.handle(), items, items, n)); });
  check(cudppSetStream(plan.handle(), nullptr));

  const auto params = graph.params<ScanParams>();
  const LaunchCounter counter{0 - 4 * launches, {}};
  const std::vector<TileState> tiles(params.tiles_per_row,
                                     {{0, counter.spent_tags}, {0, counter.spent_tags}});
  check(cudppMemcpy(params.states.counter, &counter, sizeof counter));
  check(cudppMemcpy(params.states.tiles(), tiles.data(), tiles.size() * sizeof(TileState)));
}

// A scan in place can be undone, so one wrong call spoils the last result.
TEST(Endurance, AMillionCallsStayRightWhileTheCounterWraps) {
  const size_t calls = scaled(600, 1'000'000);
  const size_t usual = support::on_gpu() ? 6500 : 100;
  Random random;
  Words expected = random.bits<unsigned>(140'000);
  const Output<unsigned> data(expected);
  const Plan plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_UINT, 0}, expected.size());
  if (support::on_gpu()) wind_counter(plan, data.data(), expected.size(), calls / 4);
  for (size_t call = 0; call < calls; ++call) {
    const size_t n = random.below(random.one_in(scaled(30, 1000)) ? expected.size() : usual);
    check(cudppScan(plan.handle(), data.data(), data.data(), n));
    std::partial_sum(expected.data(), expected.data() + n, expected.data());
  }
  EXPECT_TRUE(same_bits(data.read(), expected));
}

}  // namespace
}  // namespace tests
