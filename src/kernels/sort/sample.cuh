// Guesses from a few thousand keys what the survey should count. A wrong guess costs one more read.
#pragma once

#include "kernels/sort/key_range.cuh"

namespace cudpp::kernels {

// The codes from `base` on that differ from it only in the lowest `bits` bits of the distance.
template <class Code>
struct Window {
  Code base;
  u32 bits;

  CUDPP_DEVICE bool holds(KeyRange<Code> range) const {
    return range.least >= base && bit_width(range.most() - base) <= bits;
  }
};

// Every block takes the same sample, and so comes to the same guess.
template <class Code>
class Sample {
 public:
  CUDPP_DEVICE Sample(const SortJob& job, u64 n) : field_(static_cast<Code>(job.field)) {
    KeyRange<Code> mine = range_of_nothing<Code>();
    with_key_type<Code>(job, [&]<class Key>(Key /*key*/) {
      CUDPP_UNROLL
      for (u32 i = 0; i < kThreadKeys; ++i) {
        codes_[i] = static_cast<const Key*>(job.data.keys)[position(n, i)];
      }
    });
    CUDPP_UNROLL
    for (u32 i = 0; i < kThreadKeys; ++i) {
      codes_[i] = job.order.encode(codes_[i]) & field_;
      mine = combined(mine, range_of(codes_[i]));
    }
    range_ = block_range(mine);
  }

  CUDPP_DEVICE Code varying_bits() const { return range_.varying_bits(); }

  // The keys' common prefix gives a window. One that is centred on them is narrower if they lie on
  // both sides of a round number, as signed keys do around zero.
  CUDPP_DEVICE Window<Code> window() const {
    const u32 aligned_bits = bit_width(range_.least ^ range_.most());
    const Code span = range_.most() - range_.least;
    const u32 centred_bits = bit_width(span / 2 + span / 32) + 1;
    if (centred_bits >= aligned_bits) {
      return {static_cast<Code>(range_.least & ~low_bits(aligned_bits)), aligned_bits};
    }
    const auto margin = static_cast<Code>((low_bits(centred_bits) - span) / 2);
    return {static_cast<Code>(range_.least - std::min(margin, range_.least)) & field_,
            centred_bits};
  }

  // Whether one of 1 << bin_bits equal parts of the window clearly has more than that share of the
  // keys. Uses the launch's shared memory, and ends with a barrier.
  CUDPP_DEVICE bool is_lumpy(Window<Code> window, u32 bin_bits, u64 capacity, u64 n) const {
    const u32 part_bits = std::min(bin_bits, u32{kUsualDigitBits});
    const Digit part{window.bits - part_bits, (1U << part_bits) - 1};
    u32* counts = launch_memory<u32>(0);
    if (thread_index() <= part.mask) counts[thread_index()] = 0;
    sync_block();
    CUDPP_UNROLL
    for (u32 i = 0; i < kThreadKeys; ++i) {
      atomic_add(&counts[part.of(static_cast<Code>(codes_[i] - window.base))], 1U);
    }
    sync_block();
    const u64 if_full = (capacity * thread_count() * kThreadKeys << (bin_bits - part_bits)) / n;
    constexpr u64 kChance = 24;  // Generous, since a bucket sort that is missed costs more.
    return any_in_block(thread_index() <= part.mask &&
                        counts[thread_index()] > if_full + if_full / 2 + kChance);
  }

 private:
  static constexpr u32 kThreadKeys = 4;

  // Neighbouring keys, from an irregular place in the thread's own part of the input.
  CUDPP_DEVICE static u64 position(u64 n, u32 i) {
    const u64 fraction = thread_index() * 0x9E3779B9U >> 22;
    const u64 place = (n * (u64{thread_index()} << 10 | fraction) >> 10) / thread_count();
    return std::min(place / kThreadKeys * kThreadKeys + i, n - 1);
  }

  Code field_;
  std::array<Code, kThreadKeys> codes_;
  KeyRange<Code> range_;
};

}  // namespace cudpp::kernels
