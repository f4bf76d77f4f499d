// A least-significant-digit radix sort. In each pass every thread counts its own part of the keys
// and then scatters it.
#include "cpu/sort.hpp"

#include <cstring>
#include <span>
#include <utility>

#include "cpu/parallel.hpp"
#include "cpu/raw_items.hpp"

namespace cudpp::cpu {
namespace {

using DigitTable = std::array<u64, kDigitValues>;

u64 part_count(u64 n) { return std::clamp<u64>(n / kChunkItems, 1, thread_count()); }

template <class Key>
class Pass {
 public:
  Pass(SortArrays from, KeyOrder order, Digit digit) : from_(from), order_(order), digit_(digit) {}

  DigitTable count(Range range) const {
    DigitTable counts{};
    for (u64 i = range.begin; i < range.end; ++i) ++counts[digit_of(load_raw<Key>(from_.keys, i))];
    return counts;
  }

  template <bool Pairs>
  void scatter(SortArrays to, Range range, DigitTable cursors) const {
    const Pass local = *this;  // The compiler can see that the output does not alias a local.
    for (u64 i = range.begin; i < range.end; ++i) {
      const auto key = load_raw<Key>(local.from_.keys, i);
      const u64 place = cursors[local.digit_of(key)]++;
      store_raw(to.keys, place, key);
      if constexpr (Pairs) store_raw(to.values, place, load_raw<u32>(local.from_.values, i));
    }
  }

 private:
  u32 digit_of(Key key) const { return digit_.of(order_.encode(key)); }

  SortArrays from_;
  KeyOrder order_;
  Digit digit_;
};

// Turns each part's counts into its first places. False if all keys share one digit, so none moves.
bool place_digits(std::span<DigitTable> parts, u64 n) {
  u64 next = 0;
  for (u32 digit = 0; digit < kDigitValues; ++digit) {
    const u64 first = next;
    for (DigitTable& part : parts) next += std::exchange(part[digit], next);
    if (next - first == n) return false;
  }
  return true;
}

template <class Key>
void sort_keys(KeyOrder order, SortArrays data, SortArrays spare, std::span<DigitTable> parts,
               u32 key_bits, u64 n) {
  const auto range_of = [&](u64 part) {
    return Range{n * part / parts.size(), n * (part + 1) / parts.size()};
  };
  const bool pairs = data.values != nullptr;
  SortArrays from = data;
  SortArrays to = spare;
  for (u32 index = 0; index < pass_count(key_bits); ++index) {
    const Pass<Key> pass(from, order, digit_of_pass(index, key_bits));
    parallel_for(parts.size(), [&](u64 part) { parts[part] = pass.count(range_of(part)); });
    if (!place_digits(parts, n)) continue;
    parallel_for(parts.size(), [&](u64 part) {
      pairs ? pass.template scatter<true>(to, range_of(part), parts[part])
            : pass.template scatter<false>(to, range_of(part), parts[part]);
    });
    std::swap(from, to);
  }
  if (from.keys == data.keys) return;
  std::memcpy(data.keys, from.keys, n * sizeof(Key));
  if (pairs) std::memcpy(data.values, from.values, n * sizeof(u32));
}

}  // namespace

u64 sort_counter_bytes(u64 n) { return part_count(n) * sizeof(DigitTable); }

void sort(Datatype type, SortArrays data, SortArrays spare, void* counters, u32 key_bits, u64 n) {
  const std::span parts(static_cast<DigitTable*>(counters), part_count(n));
  type.visit_bits([&]<class Key>(Key /*key*/) {
    sort_keys<Key>(type.key_order(), data, spare, parts, key_bits, n);
  });
}

}  // namespace cudpp::cpu
