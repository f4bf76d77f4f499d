// One run of cudppRunSort, checked against a serial sort by NumPy's rules.
#pragma once

#include "primitives/number_case.hpp"
#include "primitives/sort_case.hpp"

namespace tests {

struct SortVerbCase {
  enum class Carries { kNothing, kValues, kIndices, kIndicesAlone };

  const NumberType* type;
  Keys keys;  // With the padding of rows.
  Carries carries = Carries::kNothing;
  size_t carried_bytes = 4;
  bool descending = false;
  std::optional<reference::SortBits> bits{};
  CUDPPShape shape = CUDPP_SHAPE_WHOLE;
  size_t rows = 0;  // These three are for ROWS,
  size_t length = 0;
  size_t pitch = 0;
  Keys offsets{};  // and these two for SEGMENTS.
  size_t offset_bytes = 8;
  std::optional<size_t> counted{};  // On the device: the items, or the segments.
  Placement at{};
  bool borrows = false;

  CUDPPPlanInfo info() const;
};

std::string describe(const SortVerbCase& sort);
CUDPPType integer_of(size_t bytes);

// Where each row or segment begins and ends.
using Stretch = std::pair<size_t, size_t>;
std::vector<Stretch> segments_of(const SortVerbCase& sort);

// Integers in the order of the keys, which are equal where those tie.
Keys ranks_of(const SortVerbCase& sort);

// A case's keys in device memory, with all that its extent points to.
class CoveredKeys {
 public:
  explicit CoveredKeys(const SortVerbCase& sort);

  const void* data() const { return keys_.data(); }
  const CUDPPExtent& extent() const { return extent_; }

 private:
  Input<unsigned char> keys_;
  Input<unsigned char> offsets_;
  Input<size_t> count_;
  CUDPPExtent extent_{};
};

CUDPPScratch any_scratch(Random& random);

// Lends junk between guards, if the plan borrows.
void with_plan(const CUDPPPlanInfo& info,
               const std::function<void(CUDPPHandle, const CUDPPCallInfo*)>& use);

// What a run is given, all in device memory.
struct SortArguments {
  void* keys_out;
  void* carried_out;
  const void* keys;
  const void* values;
  CUDPPExtent extent;
};

// With `is_specified` false, only checks that nothing is written outside the outputs.
void expect_sorted(const SortVerbCase& sort, const std::function<void(const SortArguments&)>& run,
                   bool is_specified = true);
void expect_sorted(const SortVerbCase& sort, bool is_specified = true);

// With any options, and keys that are even, skewed, repeated or special floats.
SortVerbCase random_sort(Random& random, const NumberType& type, size_t n);

// These cut its keys into rows of that length, or into segments of lengths from next_length().
void cut_into_rows(Random& random, SortVerbCase& sort, size_t length);
void cut_into_segments(Random& random, SortVerbCase& sort,
                       const std::function<size_t()>& next_length);

// Makes some of them fall, or pass the end.
void spoil_offsets(Random& random, SortVerbCase& sort);

// Sorts all of its keys.
void put_in_order(SortVerbCase& sort);

}  // namespace tests
