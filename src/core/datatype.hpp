// An item type, and the one place that dispatches on it.
#pragma once

#include <string_view>

#include "core/key_order.hpp"

namespace cudpp {

struct Datatype {
  enum class Kind { kUnsigned, kSigned, kFloat };

  Kind kind;
  u32 bytes;

  constexpr bool is_float() const { return kind == Kind::kFloat; }
  constexpr u32 bits() const { return 8 * bytes; }
  constexpr u64 all_bits() const { return ~u64{0} >> (64 - bits()); }
  constexpr u64 sign_bit() const { return kind == Kind::kUnsigned ? 0 : u64{1} << (bits() - 1); }

  constexpr KeyOrder key_order() const {
    return {sign_bit(), is_float() ? all_bits() ^ sign_bit() : 0};
  }

  // The names that kernels carry: for those that only move items, and for those that compute.
  constexpr std::string_view bits_name() const { return bytes == 1 ? "u8" : "u32"; }
  constexpr std::string_view arithmetic_name() const { return is_float() ? "f32" : bits_name(); }

  // The same choices on the CPU. Each calls `function` with a value of the type.
  template <class Function>
  void visit_bits(Function function) const {
    bytes == 1 ? function(u8{}) : function(u32{});
  }

  template <class Function>
  void visit_arithmetic(Function function) const {
    is_float() ? function(float{}) : visit_bits(function);
  }
};

}  // namespace cudpp
