#include "bench/host_costs.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "bench/platform.hpp"
#include "cudpp/cudpp.hpp"

namespace bench {
namespace {

// The median of some bursts, each too short to fill the driver's queue.
double microseconds_of(const Action& call) {
  constexpr int kBurst = 200;
  std::array<double, 51> bursts{};
  for (double& seconds : bursts) {
    cudpp::synchronize();
    seconds = host_seconds_of([&] {
      for (int i = 0; i < kBurst; ++i) call();
    });
  }
  std::sort(bursts.begin(), bursts.end());
  return bursts[bursts.size() / 2] / kBurst * 1e6;
}

}  // namespace

std::string host_costs_table() {
  constexpr size_t kItems = 1U << 14;
  const cudpp::Stream stream;
  cudpp::Buffer<unsigned> items(kItems);
  cudpp::SortPlan<unsigned> sort(1);
  cudpp::ScanPlan<unsigned> scan(kItems);
  // Sorting by no bits checks the array, if it has items, and launches nothing.
  const auto check_only = [&](size_t n) {
    return microseconds_of([&] { sort.run(items.span(0, n), cudpp::Order::ascending, {0, 0}); });
  };
  const auto scan_on = [&](CUDPPStream where) {
    scan.set_stream(where);
    return microseconds_of([&] { scan.run(items, items); });
  };
  const auto one_line_on = [&](CUDPPStream where) {
    return microseconds_of([&] { cudpp::inclusive_scan(items, items, cudpp::Op::add, where); });
  };
  std::string table = "| Host time of | µs |\n|---|--:|\n";
  const auto add = [&](const char* what, double microseconds) {
    table += fmt::format("| {} | {:.2f} |\n", what, microseconds);
  };
  items.fill(0);
  const double empty = check_only(0);
  add("A call with no items", empty);
  add("Checking one pointer", check_only(1) - empty);
  add("A scan on the default stream", scan_on(nullptr));
  add("A scan on another stream", scan_on(stream));
  add("A one-line scan on the default stream", one_line_on(nullptr));
  add("A one-line scan on another stream", one_line_on(stream));
  return table;
}

}  // namespace bench
