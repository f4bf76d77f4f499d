// Errors, item types and the owner of a handle.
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

class Error : public std::runtime_error {
 public:
  Error(CUDPPResult result, const std::string& message)
      : std::runtime_error(message), result_(result) {}

  CUDPPResult result() const noexcept { return result_; }

 private:
  CUDPPResult result_;
};

// Throws if a call to the C interface failed.
inline void check(CUDPPResult result) {
  if (result != CUDPP_SUCCESS) throw Error(result, cudppGetLastErrorMessage());
}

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

// Owns what a C function made. Once moved from it holds Value's zero, which no handle is.
template <class Value, CUDPPResult (*Destroy)(Value)>
class Owner {
 public:
  Owner() = default;

  template <class Make, class... Arguments>
  explicit Owner(Make* make, Arguments... arguments) {
    check(make(&value_, arguments...));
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

}  // namespace detail
}  // namespace v1
}  // namespace cudpp
