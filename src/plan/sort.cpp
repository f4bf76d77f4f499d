#include "plan/sort.hpp"

#include <algorithm>
#include <utility>

#include "cpu/sort.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {
namespace {

// The GPU's counters: a table of digit counts for each pass, then a table of states for each tile.
constexpr u64 kTableBytes = kDigitValues * sizeof(u64);

// A histogram block counts in 32 bits.
constexpr u64 kMostKeysPerHistogramBlock = u64{1} << 31;

Datatype checked(Datatype type) {
  if (type.bytes != 1 && type.bytes != 4)
    refuse("sort takes keys of 1 or 4 bytes, not ", type.bytes);
  return type;
}

}  // namespace

Sort::Sort(Datatype type, Values values, u64 most_items)
    : Plan(kKind),
      type_(checked(type)),
      values_(values),
      most_items_(within_memory("n", most_items)),
      histogram_(context().get(), "sort", concat("histogram_", type.bits_name()),
                 kernels::kSortHistogramShape),
      key_passes_(context().get(), "sort", concat("keys_", type.bits_name()),
                  kernels::kSortKeysTuning),
      pair_passes_(context().get(), "sort", concat("pairs_", type.bits_name()),
                   kernels::kSortPairsTuning),
      spare_keys_(context(), most_items * type.bytes),
      spare_values_(context(), values == Values::kIgnored ? 0 : most_items * sizeof(u32)),
      counters_(context(), counter_bytes()) {}

u64 Sort::counter_bytes() const {
  if (!on_gpu()) return cpu::sort_counter_bytes(most_items_);
  const u64 tiles =
      std::max(key_passes_.most_tiles(most_items_), pair_passes_.most_tiles(most_items_));
  return (pass_count(type_.bits()) + tiles) * kTableBytes;
}

void Sort::run(void* keys, void* values, u32 key_bits, u64 n) const {
  check_within_plan("n", n, most_items_);
  if (n == 0) return;
  const bool pairs =
      values_ == Values::kRequired || (values_ == Values::kOptional && values != nullptr);
  check_array("keys", keys, type_.bytes);
  if (pairs) check_array("values", values, sizeof(u32));

  const SortArrays data{keys, pairs ? static_cast<u32*>(values) : nullptr};
  const SortArrays spare{spare_keys_.data(), pairs ? spare_values_.data<u32>() : nullptr};
  key_bits = std::min(key_bits, type_.bits());
  if (on_gpu()) {
    launch(data, spare, key_bits, n);
  } else {
    cpu::sort(type_, data, spare, counters_.data(), key_bits, n);
  }
}

void Sort::launch(SortArrays data, SortArrays spare, u32 key_bits, u64 n) const {
  const bool pairs = data.values != nullptr;
  const auto& tiled = (pairs ? pair_passes_ : key_passes_).for_items(n);
  const u32 tiles = tiled.tiles(n);
  const u32 passes = pass_count(key_bits);
  u64* digit_counts = counters_.data<u64>();

  stream().zero(digit_counts, (u64{passes} + tiles) * kTableBytes);
  const auto fewest_blocks = static_cast<u32>(ceil_div(n, kMostKeysPerHistogramBlock));
  stream().launch(histogram_.kernel(), std::max(histogram_.looping_blocks(n), fewest_blocks),
                  {.keys = data.keys,
                   .digit_counts = digit_counts,
                   .n = n,
                   .order = type_.key_order(),
                   .key_bits = key_bits});

  SortArrays from = data;
  SortArrays to = spare;
  for (u32 pass = 0; pass < passes; ++pass) {
    stream().launch(
        tiled.kernel(), tiles,
        {.keys_out = to.keys,
         .keys_in = from.keys,
         .values_out = to.values,
         .values_in = from.values,
         .digit_counts = digit_counts + u64{pass} * kDigitValues,
         .digit_states = digit_counts + u64{passes} * kDigitValues,
         .n = n,
         .order = type_.key_order(),
         .digit = digit_of_pass(pass, key_bits),
         .pass = pass,
         .prefetch_tiles = tiled.prefetch_tiles(type_.bytes + (pairs ? sizeof(u32) : 0))});
    std::swap(from, to);
  }

  if (from.keys == data.keys) return;
  stream().copy(data.keys, from.keys, n * type_.bytes);
  if (pairs) stream().copy(data.values, from.values, n * sizeof(u32));
}

}  // namespace cudpp::plan
