// cudpp-bench: every primitive beside its peers, on the back end that the library chooses.
#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <fstream>
#include <map>

#include "bench/cases.hpp"
#include "bench/host_costs.hpp"
#include "bench/key_file.hpp"
#include "bench/options.hpp"
#include "bench/problems.hpp"
#include "bench/report.hpp"

namespace bench {
namespace {

std::vector<Case> chosen_cases(std::vector<Case> cases, const Options& options) {
  if (!options.key_file.empty()) {
    const auto keys = options.binary_keys ? read_binary_keys(options.key_file)
                                          : read_text_keys(options.key_file, options.key_type);
    const auto make_trial = [keys, type = options.key_type](size_t /*n*/) {
      return given_keys_trial(keys, type);
    };
    return {{"sort-file", 44, make_trial, {keys.size()}, true}};
  }
  const auto& names = options.primitives;
  std::erase_if(cases, [&](const Case& each) {
    return !names.empty() && std::find(names.begin(), names.end(), each.name) == names.end();
  });
  for (Case& each : cases) each.sizes = options.sizes.empty() ? each.sizes : options.sizes;
  return cases;
}

class Runner {
 public:
  void run(const Case& which, size_t n) {
    const std::string label = fmt::format("{}/{}", which.name, n);
    if (n > INT_MAX || n * which.bytes_per_item > platform().free_bytes()) {
      fmt::print(
          stderr, "{}: skipped, since {}\n", label,
          n > INT_MAX ? "the peers are built for 32-bit counts" : "it does not fit in memory");
      return;
    }
    fmt::print(stderr, "{}\n", label);
    const double copy_rate = copy_bytes_per_second(n);
    const Trial trial = which.make_trial(n);
    verify(trial);

    const Measurement ours = stopwatch_.measure(label, trial.ours, trial.bytes);
    std::vector<Measurement> peers;
    for (const Job& peer : trial.peers)
      peers.push_back(stopwatch_.measure(label, peer, trial.bytes));
    trial.change_input();
    verify(trial);

    const auto fastest = std::min_element(peers.begin(), peers.end(), [](auto& left, auto& right) {
      return left.seconds < right.seconds;
    });
    const double rate = static_cast<double>(trial.bytes) / ours.seconds;
    report_.rows.push_back(
        {which.name, n, ours, *fastest, rate / copy_rate, which.is_main, trial.planning});
  }

  void finish(const std::filesystem::path& out_folder) {
    if (report_.rows.empty()) throw std::runtime_error("every size was skipped");
    fmt::print("\n{}", markdown_table(report_));
    static_cast<void>(std::fflush(stdout));
    if (out_folder.empty()) return;
    save(out_folder / "bench.json", stopwatch_.finish_json());
    save(out_folder / "bench.svg", svg_chart(report_));
  }

 private:
  double copy_bytes_per_second(size_t n) {
    double& rate = copy_rates_[n];
    if (rate == 0) {
      const auto from = random_array<unsigned>(n, {Pattern::Kind::kWords, 1});
      const Array<unsigned> to(n);
      const Job copy{"copy",
                     [&] { support::check(cudppMemcpy(to.data(), from.data(), to.bytes())); }};
      const size_t bytes = 2 * to.bytes();
      rate = static_cast<double>(bytes) /
             stopwatch_.measure(fmt::format("copy/{}", n), copy, bytes).seconds;
    }
    return rate;
  }

  // By renaming, so that a failure leaves an earlier result whole.
  static void save(const std::filesystem::path& path, const std::string& text) {
    const std::string draft = path.string() + ".part";
    if (!(std::ofstream(draft) << text << std::flush)) {
      std::filesystem::remove(draft);
      throw std::runtime_error("cannot write " + path.string());
    }
    std::filesystem::rename(draft, path);
    fmt::print(stderr, "Saved {}\n", path.string());
  }

  Report report_{
      support::device_name(), "cudpp " CUDPP_VERSION_TEXT ", " + platform().versions(), {}};
  Stopwatch stopwatch_{report_.device, report_.versions};
  std::map<size_t, double> copy_rates_;
};

int run(int argc, char** argv) {
  const std::vector<Case> all = standard_cases();
  std::vector<std::string> names(all.size());
  std::transform(all.begin(), all.end(), names.begin(), [](const Case& each) { return each.name; });
  const auto parsed = parse_options(argc, argv, names);
  if (const int* status = std::get_if<int>(&parsed)) return *status;

  const auto& options = std::get<Options>(parsed);
  const std::vector<Case> cases = chosen_cases(all, options);
  if (!options.out_folder.empty()) std::filesystem::create_directories(options.out_folder);
  Runner runner;
  for (const Case& each : cases) {
    for (const size_t n : each.sizes) runner.run(each, n);
  }
  runner.finish(options.out_folder);
  if (options.key_file.empty()) fmt::print("\n{}", host_costs_table());
  return 0;
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  try {
    return bench::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "cudpp-bench: %s\n", error.what()));
    return 1;
  }
}
