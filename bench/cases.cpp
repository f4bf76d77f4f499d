#include "bench/cases.hpp"

#include <cmath>

#include "bench/problems.hpp"

namespace bench {
namespace {

constexpr unsigned kUsualSegment = 1000;

class CaseList {
 public:
  std::vector<Case> build() {
    add_main_cases();
    add_type<unsigned char>("uchar");
    add_type<unsigned short>("ushort");
    add_type<unsigned long long>("ulonglong");
    add_type<float>("float");
    add_type<double>("double");
    add_shapes();
    add_sorts("sort-keys-", 22, false);
    add_sorts("sort-pairs-", 42, true);
    add_sort_width<unsigned char>("uchar");
    add_sort_width<unsigned short>("ushort");
    add_sort_width<std::uint64_t>("ulonglong");
    add_matrices<float>("");
    add_matrices<double>("-double");
    if (support::on_gpu()) {
      add_way(Way::kBackward, "backward");
      add_way(Way::kInPlace, "in-place");
      add_way(Way::kMisaligned, "misaligned");
    }
    return cases_;
  }

 private:
  // The trial is make(n, arguments...).
  template <class Make, class... Arguments>
  Case& add(const std::string& name, size_t bytes_per_item, Make make, Arguments... arguments) {
    const auto sizes =
        support::on_gpu() ? std::vector<size_t>{1U << 20, 1U << 28} : std::vector<size_t>{1U << 24};
    return cases_.emplace_back(
        Case{name, bytes_per_item, [=](size_t n) { return make(n, arguments...); }, sizes, false});
  }

  static Trial square_trial(size_t n, Way way) {
    const auto rows = static_cast<size_t>(std::sqrt(n));
    return multiscan_trial({n / rows, rows, n / rows}, way);
  }

  static Trial rows_trial(size_t n, size_t length, size_t pitch) {
    return multiscan_trial({length, std::max<size_t>(n / pitch, 1), pitch}, Way::kPlain);
  }

  static Trial four_rows_trial(size_t n) { return rows_trial(n, (n + 3) / 4, (n + 3) / 4); }

  void add_main_cases() {
    add("scan-uint", 13, scan_trial<unsigned>, Way::kPlain);
    add("scan-float", 13, scan_trial<float>, Way::kPlain);
    add("multiscan", 13, square_trial, Way::kPlain);
    add("segmented-scan", 21, segmented_scan_trial<unsigned>, Way::kPlain, kUsualSegment);
    add("compact-50", 17, compact_trial<unsigned>, Way::kPlain, 2U);
    add("compact-5", 17, compact_trial<unsigned>, Way::kPlain, 20U);
    add("reduce", 9, reduce_trial<unsigned>, Way::kPlain);
    add("rand-philox", 13, philox_trial<unsigned>);
    add("rand-md5", 13, md5_trial);
    add("sort-keys", 22, sort_trial, false, support::kUniformKeys);
    add("sort-pairs", 42, sort_trial, true, support::kUniformKeys);
    add("spmv", 40, spmv_trial<float>, support::ragged_band);
    for (Case& each : cases_) {
      each.is_main = true;
      each.sizes = {1U << 12, 1U << 16, 1U << 20, 1U << 24};
      if (support::on_gpu()) each.sizes.push_back(1U << 28);  // The CPU's peers would take minutes.
    }
    add("plan-and-scan", 13, plan_and_scan_trial).sizes = {1U << 14};
    add("scan-indirect", 13, indirect_scan_trial);
    add("sort-keys-indirect", 22, indirect_sort_trial);
    add("compact-if", 13, compact_if_trial);
    add("sequence", 9, sequence_trial);
    add("fill-4-bytes", 9, fill_trial<1>);
    add("fill-8-bytes", 17, fill_trial<2>);
    add("fill-12-bytes", 25, fill_trial<3>);
    add("gather-4-bytes", 17, gather_trial<unsigned>);
    add("gather-32-bytes", 101, gather_trial<Record>).sizes = {1U << 20, 1U << 24};
  }

  template <class T>
  void add_type(const std::string& type) {
    constexpr size_t kThreeArrays = 3 * sizeof(T) + 1;
    if (!std::is_same_v<T, float>) add("scan-" + type, kThreeArrays, scan_trial<T>, Way::kPlain);
    add("segmented-scan-" + type, kThreeArrays + 8, segmented_scan_trial<T>, Way::kPlain,
        kUsualSegment);
    add("reduce-" + type, 9, reduce_trial<T>, Way::kPlain);
    if constexpr (std::is_floating_point_v<T>) {
      add("rand-philox-" + type, kThreeArrays, philox_trial<T>);
    } else {
      add("compact-" + type, kThreeArrays + 4, compact_trial<T>, Way::kPlain, 2U);
    }
  }

  void add_shapes() {
    for (const unsigned length : {1U, 10U, 5000U, ~0U}) {
      add("segmented-scan-" + (length == ~0U ? "whole" : std::to_string(length)), 21,
          segmented_scan_trial<unsigned>, Way::kPlain, length);
    }
    add("multiscan-3", 13, rows_trial, 3UL, 3UL).sizes.front() = 3'000'000;
    add("multiscan-1920", 13, rows_trial, 1920UL, 1920UL).sizes.front() = 1920UL * 1080;
    add("multiscan-2100", 13, rows_trial, 2100UL, 2100UL);
    add("multiscan-4-rows", 13, four_rows_trial);
    add("multiscan-1001-of-1003", 13, rows_trial, 1001UL, 1003UL);
    add("multiscan-9001-of-9007", 13, rows_trial, 9001UL, 9007UL);
  }

  void add_sorts(const std::string& prefix, size_t bytes_per_item, bool pairs) {
    if (support::on_gpu()) {
      add(prefix + "uniform", bytes_per_item, sort_trial, pairs, support::kUniformKeys).sizes = {
          1000, 4800, 1U << 14, 100'000, 2'000'000, 10'000'000, 100'000'000};
    }
    for (const auto& [name, shape] : support::kOtherKeyShapes) {
      Case& added = add(prefix + std::string(name), bytes_per_item, sort_trial, pairs, shape);
      if (support::on_gpu()) added.sizes = {1U << 12, 1U << 16, 1U << 20, 1U << 24, 1U << 28};
    }
  }

  template <class Key>
  void add_sort_width(const std::string& type) {
    Case& added = add("sort-keys-" + type, 5 * sizeof(Key) + 2, sort_width_trial<Key>);
    if (support::on_gpu()) added.sizes = {1U << 16, 1U << 20, 1U << 24, 1U << 27};
  }

  template <class T>
  void add_matrices(const std::string& suffix) {
    for (const support::MatrixShape& shape : support::kMatrixShapes) {
      add("spmv-" + std::string(shape.name) + suffix, 5 * (sizeof(T) + 4), spmv_trial<T>,
          shape.make)
          .sizes = {shape.large_nonzeros / 100, shape.large_nonzeros};
    }
  }

  void add_way(Way way, const std::string& name) {
    add("scan-" + name, 13, scan_trial<unsigned>, way);
    add("multiscan-" + name, 13, square_trial, way);
    add("segmented-scan-" + name, 21, segmented_scan_trial<unsigned>, way, kUsualSegment);
    if (way != Way::kInPlace) add("compact-" + name, 17, compact_trial<unsigned>, way, 2U);
    if (way == Way::kMisaligned) add("reduce-" + name, 9, reduce_trial<unsigned>, way);
  }

  std::vector<Case> cases_;
};

}  // namespace

std::vector<Case> standard_cases() { return CaseList().build(); }

}  // namespace bench
