// Maps sort keys of any type to unsigned integers in the same order.
#pragma once

#include <type_traits>

#include "core/portable.hpp"

namespace cudpp {

struct KeyOrder {
  u64 flip_always;       // The sign bit, if any; to descend, every bit but that.
  u64 flip_if_negative;  // The other bits of a floating-point key.

  CUDPP_INLINE bool is_plain() const { return (flip_always | flip_if_negative) == 0; }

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

}  // namespace cudpp
