// Random input that either back end can make in place.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace bench {

struct Pattern {
  enum class Kind {
    kWords,        // Uniform bits.
    kSmallFloats,  // Whole numbers from -8 to 8, whose sums are exact in any order.
    kFlags,        // 1 with a chance of one in `odds`, and otherwise 0.
  };

  Kind kind;
  std::uint64_t seed;
  unsigned odds = 1;

  // The mixing is that of SplitMix64 (Steele, Lea and Flood, 2014).
  constexpr unsigned word(std::size_t index) const {
    std::uint64_t state = (index + (seed << 40)) * 0x9E3779B97F4A7C15;
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9;
    const auto bits = static_cast<unsigned>((state ^ state >> 27) * 0x94D049BB133111EB >> 32);
    if (kind == Kind::kFlags) return bits % odds == 0 ? 1 : 0;
    if (kind == Kind::kWords) return bits;
    return std::bit_cast<unsigned>(static_cast<float>(bits % 17) - 8);
  }
};

}  // namespace bench
