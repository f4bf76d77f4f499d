// Maps keys to unsigned integers that compare as the keys do, and are equal where those tie.
#pragma once

#include <cmath>

#include "core/bits.hpp"
#include "core/datatype.hpp"

namespace cudpp {

// For primitives that only compare keys. A key cannot be restored from its rank, as it can from
// KeyOrder's code, but the same few instructions serve every type and order with no branch.
struct KeyRanks {
  u64 magnitude;  // The bits of a float but its sign, or all those of an integer.
  u64 greatest;   // Greater magnitudes, which are NaNs, tie with this one.
  u64 sign;       // Of a float.
  u64 negatives;  // That many keys, from `sign` up, count downward from `minus_zero`.
  u64 minus_zero;
  u64 flip;
  u64 field;  // The bits that count.

  static KeyRanks of(Datatype type, const Ordering& order) {
    const u64 all = type.all_bits();
    const u64 sign = type.sign_bit();
    const u64 flip = order.descending ? all ^ sign : sign;
    const u64 field = bits_between(order.begin_bit, order.end_bit);
    if (!type.is_float()) return {all, all, 0, 0, 0, flip, field};
    if (!order.by_value) return {sign - 1, sign - 1, sign, sign, all, flip, field};
    return {sign - 1, type.infinity() + 1, sign, type.infinity() + 1, 0, flip, field};
  }

  CUDPP_INLINE bool are_all_different() const { return sign == 0 && field == magnitude; }

  // A float becomes a signed integer first. The rank's type may be wider than the key.
  template <class Rank>
  CUDPP_INLINE Rank operator()(Rank key) const {
    const auto cut = [](auto bits) { return static_cast<Rank>(bits); };
    const Rank given = cut(key & cut(magnitude));
    const Rank size = given < cut(greatest) ? given : cut(greatest);
    const bool is_negative = cut(key - cut(sign)) < cut(negatives);
    const Rank integer = is_negative ? cut(cut(minus_zero) - size) : size;
    return cut((integer ^ cut(flip)) & cut(field));
  }

  // Calls use(in_order), where in_order(a, b) says that a's rank is at most b's. Integers, and
  // rising floats of the size of a Word, get a test of fewer instructions.
  template <class Word, class Use>
  CUDPP_INLINE void with_order(Use use) const {
    using Float = std::conditional_t<sizeof(Word) == sizeof(f32), f32, f64>;
    constexpr Word kTop = Word{1} << (8 * sizeof(Word) - 1);
    if (sign == 0) {
      use([mask = static_cast<Word>(field), bits = static_cast<Word>(flip)](Word a, Word b) {
        return ((a ^ bits) & mask) <= ((b ^ bits) & mask);
      });
    } else if (sign == kTop && flip == kTop && minus_zero == 0) {
      use([](Word a, Word b) {
        const bool is_last = std::isnan(from_bits<Float>(b));  // Apart, so that nothing branches.
        const bool is_in_order = from_bits<Float>(a) <= from_bits<Float>(b);
        return is_last | is_in_order;
      });
    } else {
      use([this](Word a, Word b) { return (*this)(a) <= (*this)(b); });
    }
  }
};

}  // namespace cudpp
