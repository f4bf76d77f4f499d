// Sorts a block's keys in one step when they are spread well over their range, however many bits
// they have: deals them into about as many bins as there are keys, and then orders each bin by
// comparing. Nothing here depends on the order in which atomics are served.
#pragma once

#include "kernels/sort/items.cuh"

namespace cudpp::kernels {

template <class Code>
class Bins {
 public:
  // The codes differ in `bits` alone. The block's size is a power of two.
  CUDPP_DEVICE Bins(const SortLayout& layout, Code bits)
      : layout_(layout), bin_(top_digit(bits, bit_width(thread_count() * 2 * kThreadWords - 1))) {}

  // A barrier must follow.
  CUDPP_DEVICE static void clear(const SortLayout& layout) {
    own_words(layout) = {};
    if (thread_index() == 0) launch_memory<u32>(layout.counters)[-1] = 0;  // Where bin 0 starts.
  }

  // False if a bin would get `limit` keys or more, which is a power of two.
  template <class Rows>
  CUDPP_DEVICE bool count(const Rows& rows, u32 limit) const {
    rows.for_each_key([&](u32 row) { take_place(rows[row]); });
    sync_block();

    Words words = own_words(layout_);
    u32 sums = 0;
    u32 bits = 0;
    CUDPP_UNROLL
    for (u32 i = 0; i < kThreadWords; ++i) {
      sums += words.pairs[i];
      bits |= words.pairs[i];
    }
    u32 start = scan_block(both_halves(sums)).before;
    CUDPP_UNROLL
    for (u32 i = 0; i < kThreadWords; ++i) {
      const u32 pair = words.pairs[i];
      words.pairs[i] = start * kInBothHalves + (pair << 16);
      start += both_halves(pair);
    }
    own_words(layout_) = words;
    return !any_in_block((bits & ~((limit - 1) * kInBothHalves)) != 0);
  }

  // Calls put(row, place), and leaves each bin's counter at its end. A barrier must follow.
  template <class Rows, class Put>
  CUDPP_DEVICE void deal(const Rows& rows, Put put) const {
    rows.deal([&](u32 row) { return rows.holds(row) ? take_place(rows[row]) : 0; }, put);
  }

  // Where a staged key belongs: its bin's start, plus the keys of the bin that precede it.
  // compare(countdown, begin, i) takes 1 off if the key at begin + i does. Keys of later bins never
  // do, nor do the stage's guards, so the first few are compared without a test.
  template <class Compare>
  CUDPP_DEVICE u32 rank(Code code, Compare compare) const {
    const u16* end = launch_memory<u16>(layout_.counters) + bin_.of(code);
    const int begin = end[-1];
    const int size = *end - begin;
    u32 countdown = 0;
    CUDPP_UNROLL
    for (int i = 0; i < kUsualRivals; ++i) countdown = compare(countdown, begin, i);
    CUDPP_NO_UNROLL
    for (int i = kUsualRivals; i < size; ++i) countdown = compare(countdown, begin, i);
    return static_cast<u32>(begin) - countdown;
  }

 private:
  // Two 16-bit counters share a word. They fill the memory of a Ranking's counters.
  static constexpr u32 kThreadWords = kUsualDigitValues / kWarpSize;
  static constexpr u32 kInBothHalves = 0x10001;
  static constexpr int kUsualRivals = 4;
  static_assert(kUsualRivals <= kStageGuards);

  struct alignas(16) Words {
    std::array<u32, kThreadWords> pairs;
  };

  CUDPP_DEVICE static Words& own_words(const SortLayout& layout) {
    return launch_memory<Words>(layout.counters)[thread_index()];
  }

  CUDPP_DEVICE static u32 both_halves(u32 pair) { return pair * kInBothHalves >> 16; }

  CUDPP_DEVICE u32 take_place(Code code) const {
    const u32 bin = bin_.of(code);
    const u32 half = bin % 2 * 16;
    return atomic_add(launch_memory<u32>(layout_.counters) + bin / 2, 1U << half) >> half & 0xFFFF;
  }

  const SortLayout& layout_;
  Digit bin_;
};

}  // namespace cudpp::kernels
