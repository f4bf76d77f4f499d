#pragma once

#include <cmath>
#include <limits>

#include "plan/plan.hpp"
#include "step/histogram.hpp"

namespace cudpp::plan {

class Histogram : public PlanOf<step::Histogram> {
 public:
  static constexpr std::string_view kKind = "a plan for cudppRunHistogram";
  using Kind = step::Histogram::Kind;

  struct Bins {
    u64 count;
    const f64* range;
    void* edges = nullptr;
  };

  Histogram(const Setup& setup, const Kind& kind, Limits most, u64 most_bins)
      : PlanOf(setup, kKind, kind, most.items, checked_most(most_bins)),
        kind_(kind),
        most_(most),
        most_bins_(most_bins) {}

  void run(void* sums, const void* in, const void* weights, Bins bins, const Extent& extent,
           Loan loan) const {
    const ItemCount n = checked_extent(extent, most_).length;
    note("bins = ", bins.count);
    if (bins.count > most_bins_)
      refuse("bins = ", bins.count, " exceeds the plan's maxBins = ", most_bins_);
    if (!kind_.weights && weights != nullptr)
      refuse("weights were given, but the plan has no valueType");
    const Region of_bins = checked_array("sums", sums, kind_.sums.bytes, bins.count);
    const Region edges = checked_edges(bins);
    const std::initializer_list<Region> read{
        checked_array("in", in, kind_.items.bytes, n.most),
        checked_array("weights", weights, kind_.weights ? kind_.weights->bytes : 0,
                      kind_.weights ? n.most : 0),
        region_of(n, "deviceLength")};
    const Region scratch = checked_loan(loan);
    check_apart(scratch, {of_bins, edges});
    check_apart(of_bins, edges);
    for (const Region& written : {scratch, of_bins, edges}) check_apart(written, read);
    run_step(step::Histogram::Request{sums, in, weights, n, static_cast<u32>(bins.count),
                                      checked_range(bins), bins.edges},
             scratch);
  }

 private:
  static u64 checked_most(u64 bins) {
    constexpr u64 kMostBins = u64{1} << 31;
    if (bins > kMostBins) refuse("maxBins = ", bins, " is past the limit of ", kMostBins);
    return bins;
  }

  Region checked_edges(Bins bins) const {
    if (bins.edges == nullptr) return {};
    if (bins.range == nullptr || bins.count == 0) refuse("edges need a range and at least one bin");
    return checked_array("edges", bins.edges, edge_bytes(kind_.items), bins.count + 1);
  }

  std::optional<std::array<f64, 2>> checked_range(Bins bins) const {
    if (bins.range == nullptr) {
      if (kind_.items.is_float()) refuse("range is null, but floats need one");
      return std::nullopt;
    }
    driver::check_on_host("range", bins.range);
    std::array<f64, 2> range{};
    std::memcpy(range.data(), bins.range, sizeof range);
    const f64 span = range[1] - range[0];
    const bool is_sound =
        span > 0 && std::isfinite(span) && std::isfinite(static_cast<f64>(bins.count) / span);
    if (!is_sound) refuse("range must be two finite numbers, of which the second is the greater");
    const f64 reach = std::max(-range[0], range[1]);
    const f64 width = span / static_cast<f64>(std::max<u64>(bins.count, 1));
    edge_bytes(kind_.items) == sizeof(f32) ? check_edges<f32>(reach, width)
                                           : check_edges<f64>(reach, width);
    return range;
  }

  // They are rounded to that type, in which they must be finite and differ.
  template <class Edge>
  static void check_edges(f64 reach, f64 width) {
    if (reach > std::numeric_limits<Edge>::max()) refuse("range reaches past the largest float");
    const auto farthest = static_cast<Edge>(reach);
    if (width < farthest - std::nextafter(farthest, Edge{0}))
      refuse("the bins are narrower than the steps between the numbers at the range's end");
  }

  Kind kind_;
  Limits most_;
  u64 most_bins_;
};

}  // namespace cudpp::plan
