// Maps sort keys of any type to unsigned integers in the same order, and cuts those into digits.
#pragma once

#include <type_traits>

#include "core/portable.hpp"

namespace cudpp {

inline constexpr u32 kDigitBits = 8;
inline constexpr u32 kDigitValues = 1U << kDigitBits;

struct KeyOrder {
  u64 flip_always;       // The sign bit of a signed or floating-point key.
  u64 flip_if_negative;  // The other bits of a floating-point key.

  template <class Key>
  CUDPP_INLINE Key encode(Key key) const {
    return static_cast<Key>(flip_magnitude(key) ^ static_cast<Key>(flip_always));
  }

  template <class Key>
  CUDPP_INLINE Key decode(Key code) const {
    return flip_magnitude(static_cast<Key>(code ^ static_cast<Key>(flip_always)));
  }

 private:
  template <class Key>
  CUDPP_INLINE Key flip_magnitude(Key key) const {
    const auto sign_fill = static_cast<std::make_signed_t<Key>>(key) >> (8 * sizeof(Key) - 1);
    return static_cast<Key>(key ^
                            (static_cast<Key>(sign_fill) & static_cast<Key>(flip_if_negative)));
  }
};

// The bits of an encoded key that one pass of a radix sort looks at.
struct Digit {
  u32 shift;
  u32 mask;

  template <class Key>
  CUDPP_INLINE u32 of(Key code) const {
    return static_cast<u32>(code >> shift) & mask;
  }
};

CUDPP_INLINE constexpr u32 pass_count(u32 key_bits) {
  return (key_bits + kDigitBits - 1) / kDigitBits;
}

CUDPP_INLINE constexpr Digit digit_of_pass(u32 pass, u32 key_bits) {
  const u32 shift = pass * kDigitBits;
  const u32 bits_left = key_bits - shift;
  return {shift, bits_left < kDigitBits ? (1U << bits_left) - 1 : kDigitValues - 1};
}

}  // namespace cudpp
