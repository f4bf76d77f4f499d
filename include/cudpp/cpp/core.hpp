// Errors, item types and the owners of handles.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "../cudpp_driver.h"
#include "../cudpp_ext.h"

// The inline namespace keeps these symbols apart from the library's own in a static link.
namespace cudpp {
inline namespace v1 {

// what() names the cause, and result() is the code that the C function gave.
class Error : public std::runtime_error {
 public:
  Error(CUDPPResult result, const std::string& message)
      : std::runtime_error(message), result_(result) {}

  CUDPPResult result() const noexcept { return result_; }

 private:
  CUDPPResult result_;
};

// Throws if a call to the C interface failed. These headers name it in full, since a client's own
// check() would be found too.
inline void check(CUDPPResult result) {
  if (result != CUDPP_SUCCESS) throw Error(result, cudppGetLastErrorMessage());
}

// As CUDPP_VERSION, of the library that is running.
inline int version() noexcept { return cudppGetVersion(); }

// The C interface's name for an item type.
template <class T>
constexpr CUDPPDatatype datatype_of() {
  static_assert(std::is_arithmetic_v<T> && !std::is_same_v<T, bool> && sizeof(T) <= 8,
                "cudpp: items must be integers of up to 8 bytes, floats or doubles");
  if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? CUDPP_FLOAT : CUDPP_DOUBLE;
  if (sizeof(T) == 1) return std::is_signed_v<T> ? CUDPP_CHAR : CUDPP_UCHAR;
  if (sizeof(T) == 2) return std::is_signed_v<T> ? CUDPP_SHORT : CUDPP_USHORT;
  if (sizeof(T) == 8) return std::is_signed_v<T> ? CUDPP_LONGLONG : CUDPP_ULONGLONG;
  return std::is_signed_v<T> ? CUDPP_INT : CUDPP_UINT;
}

namespace detail {

[[noreturn]] inline void refuse(const std::string& cause) {
  throw Error(CUDPP_ERROR_ILLEGAL_CONFIGURATION, "cudpp: " + cause);
}

inline void check_size(const char* name, std::size_t size, std::size_t needed) {
  if (size >= needed) return;
  refuse(name + (" has " + std::to_string(size)) + " items, but needs " + std::to_string(needed));
}

// A number for a parameter of type T. It may round to a float, but no integer changes its value
// unless Wraps says so: a float is a compile error, and one that does not fit throws.
template <class T, bool Wraps = false>
struct Checked {
  template <class From, class Number = decltype(+std::declval<From>()),
            std::enable_if_t<std::is_arithmetic_v<Number>, bool> = true>
  Checked(From from) : value(static_cast<T>(from)) {
    static_assert(std::is_floating_point_v<T> || std::is_integral_v<Number>,
                  "cudpp: a float is given where an integer is needed");
    if constexpr (std::is_integral_v<T> && !Wraps) {
      const Number number = from;
      if (static_cast<Number>(value) != number || (value > T{}) != (number > 0)) {
        refuse(std::to_string(number) + " does not fit its parameter's type");
      }
    }
  }

  T value;
};

// The same, taking no part in deduction.
template <class T, bool Wraps = false>
using Constant = std::enable_if_t<true, Checked<T, Wraps>>;

// Owns what a C function made. Once moved from it holds Value's zero, which no handle is.
template <class Value, CUDPPResult (*Destroy)(Value)>
class Owner {
 public:
  Owner() = default;

  template <class Make, class... Arguments>
  explicit Owner(Make* make, Arguments... arguments) {
    cudpp::check(make(&value_, arguments...));
  }

  Owner(Owner&& other) noexcept : value_(std::exchange(other.value_, Value{})) {}

  Owner& operator=(Owner&& other) noexcept {
    Owner taken(std::move(other));
    std::swap(value_, taken.value_);
    return *this;
  }

  ~Owner() {
    if (value_ != Value{}) Destroy(value_);
  }

  Value get() const noexcept { return value_; }

 private:
  Value value_{};
};

// What plans and matrices share.
class Planned {
 public:
  // For the C interface.
  CUDPPHandle handle() const noexcept { return plan_.get(); }

  // Where its later calls run.
  // NOLINTNEXTLINE(readability-make-member-function-const): it changes the plan behind the handle.
  void set_stream(CUDPPStream stream) { cudpp::check(cudppSetStream(handle(), stream)); }

  CUDPPStream stream() const {
    CUDPPStream stream = nullptr;
    cudpp::check(cudppGetStream(handle(), &stream));
    return stream;
  }

  // The device memory that it holds now.
  std::size_t scratch_bytes() const {
    std::size_t bytes = 0;
    cudpp::check(cudppGetScratchBytes(handle(), &bytes));
    return bytes;
  }

 protected:
  template <class Make, class... Arguments>
  explicit Planned(Make* make, Arguments... arguments) : plan_(make, arguments...) {}

 private:
  Owner<CUDPPHandle, cudppDestroyPlan> plan_;
};

}  // namespace detail
}  // namespace v1
}  // namespace cudpp
