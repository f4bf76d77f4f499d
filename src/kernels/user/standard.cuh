// What the kernels use of the standard library, which NVRTC lacks. It stands for each of the
// headers that step/user_kernels.cpp lists, so an operator's source may include those too.
#pragma once

using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;

#define INFINITY __builtin_bit_cast(float, 0x7F800000U)
#define NAN __builtin_bit_cast(float, 0x7FC00000U)

namespace std {

using ::int16_t, ::int32_t, ::int64_t, ::int8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uint8_t;
using ::ptrdiff_t, ::size_t;
using uintptr_t = size_t;
using ::abs, ::ceil, ::copysign, ::fabs, ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::round;
using ::atan2, ::cos, ::exp, ::exp2, ::expm1, ::hypot, ::log, ::log1p, ::log2, ::pow, ::sin, ::sqrt,
    ::tan, ::tanh;
using ::isfinite, ::isinf, ::isnan, ::memcpy;
enum class byte : unsigned char {};

template <bool Condition, class Then, class Else>
struct conditional {
  using type = Then;
};
template <class Then, class Else>
struct conditional<false, Then, Else> {
  using type = Else;
};
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class A, class B>
inline constexpr bool is_same_v = false;
template <class A>
inline constexpr bool is_same_v<A, A> = true;
template <class Base, class Derived>
inline constexpr bool is_base_of_v = __is_base_of(Base, Derived);
template <class T>
inline constexpr bool is_floating_point_v = is_same_v<T, float> || is_same_v<T, double>;
template <class T>
inline constexpr bool is_integral_v = !__is_class(T) && !is_floating_point_v<T>;

template <class To, class From>
constexpr To bit_cast(const From& from) {
  return __builtin_bit_cast(To, from);
}

template <class T>
constexpr T min(T a, T b) {
  return b < a ? b : a;
}
template <class T>
constexpr T max(T a, T b) {
  return a < b ? b : a;
}
template <class T>
constexpr T clamp(T value, T low, T high) {
  return std::min(std::max(value, low), high);
}

template <class T, size_t Size>
struct array {
  constexpr T& operator[](size_t i) { return items[i]; }
  constexpr const T& operator[](size_t i) const { return items[i]; }
  constexpr size_t size() const { return Size; }
  constexpr T* begin() { return items; }
  constexpr T* end() { return items + Size; }
  constexpr const T* begin() const { return items; }
  constexpr const T* end() const { return items + Size; }
  bool operator==(const array&) const = default;

  T items[Size];
};

template <class T>
struct numeric_limits {
  static constexpr T infinity() { return is_floating_point_v<T> ? INFINITY : 0; }
  static constexpr T lowest() { return T(is_floating_point_v<T> ? 0 : -1) - max(); }
  static constexpr T max() {
    if constexpr (is_same_v<T, float>)
      return 0x1.FFFFFEp127F;
    else if constexpr (is_same_v<T, double>)
      return 0x1.FFFFFFFFFFFFFp1023;
    else
      return T(~0ULL >> (64 - 8 * sizeof(T) + (T(-1) < T(1))));
  }
};

// The rest is only named, by code that the kernels never call.
struct string_view {};
struct string {
  template <class Text>
  void operator+=(const Text& /*text*/) {}
};
template <class Number>
string to_string(Number /*number*/) {
  return {};
}
struct runtime_error {
  explicit runtime_error(const string& /*what*/) {}
};

}  // namespace std
