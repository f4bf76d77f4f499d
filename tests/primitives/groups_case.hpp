// The calls that treat each row, segment or column by itself, checked against serial loops.
#pragma once

#include "primitives/number_case.hpp"

namespace tests {

// How an array is cut into groups.
struct Grouping {
  // Of the array's items.
  struct Group {
    size_t first;
    size_t count;
    size_t step;
  };

  static Grouping whole_of(Random& random, size_t n);
  static Grouping rows(Random& random, size_t n, size_t length);
  static Grouping segments(Random& random, size_t n, size_t longest);
  static Grouping columns(Random& random, size_t n, size_t inner);

  // One of each shape and scale, with about n items.
  static std::vector<Grouping> assorted(Random& random, size_t n);

  std::vector<Group> groups() const;
  size_t most_results() const;

  CUDPPShape shape;
  size_t items;        // With any padding.
  CUDPPExtent extent;  // Without what it points to.
  std::vector<std::uint64_t> offsets{};
  std::optional<size_t> counted{};
  bool has_bad_offsets = false;  // Then only what lies outside the outputs is checked.
};

using GroupRun = std::function<CUDPPResult(CUDPPHandle, const CUDPPExtent*, const CUDPPCallInfo*)>;

// Plans for the grouping, in scratch of either kind, and runs.
void run_over(Random& random, const Grouping& grouping, CUDPPPlanInfo info, const GroupRun& run);

std::string describe(const Grouping& grouping, const std::string& what);

// These draw their items, and any other options.
void expect_groups_reduced(Random& random, const Fold& fold, const Grouping& grouping);
void expect_groups_scanned(Random& random, const Fold& fold, const Grouping& grouping);
void expect_extremes_found(Random& random, const NumberType& type, const Grouping& grouping);
void expect_dots_right(Random& random, const Fold& sum, const Grouping& grouping);
void expect_recurrences_right(Random& random, const Fold& sum, const Grouping& grouping);

}  // namespace tests
