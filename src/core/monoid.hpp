// An operator on a datatype, reduced to one of the compiled folds of folds.hpp.
#pragma once

#include <memory>
#include <string>

#include "core/datatype.hpp"
#include "core/error.hpp"
#include "core/folds.hpp"
#include "core/user_operator.hpp"

namespace cudpp {

enum class Operator { kAdd, kMultiply, kMin, kMax };

// CUDPP 1.1's minimum and maximum skip NaNs and stop at the largest finite value, and its sums are
// never -0.
enum class Rules { kCudpp11, kNumPy };

struct Monoid {
  Operator op;
  Datatype type;
  Rules rules = Rules::kCudpp11;
  Datatype result = type;  // Wider only for sums and products.

  constexpr bool is_extreme() const { return op == Operator::kMin || op == Operator::kMax; }

  // What the primitives that read items by NumberFormat compute in.
  constexpr Datatype number_type() const {
    return {result.is_float() ? Datatype::Kind::kFloat : Datatype::Kind::kUnsigned,
            result.bytes > sizeof(u32) ? result.bytes : 4U};
  }

  constexpr Conversion conversion() const {
    if (type.is_short_float())
      return result == type ? Conversion::kShortFloats : Conversion::kShortFloatsToFloat;
    if (result.bytes == type.bytes) return Conversion::kNone;
    return op == Operator::kAdd && type.bytes < sizeof(u32) ? Conversion::kSmallSum
                                                            : Conversion::kWidening;
  }

  // The mask that turns this minimum or maximum into Min or Least. Negating a float or
  // complementing an integer reverses its order, and flipping a sign bit makes signed order
  // unsigned.
  constexpr u64 flip() const {
    if (!type.is_float())
      return op == Operator::kMax ? type.all_bits() ^ type.sign_bit() : type.sign_bit();
    if (op != Operator::kMax) return 0;
    return type.is_short_float() ? u64{1} << 31 : type.sign_bit();
  }

  constexpr Coding coding() const {
    return {is_extreme() ? flip() : type.sign_bit(), static_cast<u8>(type.bytes),
            type.kind == Datatype::Kind::kBfloat};
  }

  // The bits of the operator's value that stands for a result.
  u64 value_of(u64 result_bits) const {
    if (result.is_short_float()) {
      const auto bits = static_cast<u16>(result_bits);
      result_bits = to_bits(coding().is_bfloat ? from_bfloat(bits) : from_half(bits));
    }
    return is_extreme() ? result_bits ^ flip() : result_bits;
  }

  // The bits of the value that changes nothing, and of the value of no items. They differ only in
  // that an empty sum is +0.
  u64 identity() const {
    u64 bits = 0;
    visit([&]<class Fold>(Fold /*fold*/) { bits = to_bits(Fold::Op::identity()); });
    return bits;
  }
  u64 empty_value() const { return op == Operator::kAdd ? 0 : identity(); }

  std::string name() const {
    const char* extreme = is_least() ? "least_" : "min_";
    const char* verb = op == Operator::kAdd        ? "add_"
                       : op == Operator::kMultiply ? "multiply_"
                                                   : extreme;
    if (conversion() == Conversion::kSmallSum) return "add_small";
    if (conversion() == Conversion::kWidening) return concat(verb, "widening");
    return concat(verb, type.arithmetic_name(),
                  conversion() == Conversion::kShortFloatsToFloat ? "_to_f32" : "");
  }

  // Calls `function` with a value of the compiled fold.
  template <class Function>
  void visit(Function function) const {
    switch (conversion()) {
      case Conversion::kWidening:
        return op == Operator::kAdd ? function(WideningSum{}) : function(WideningProduct{});
      case Conversion::kSmallSum:
        return function(SmallSum{});
      case Conversion::kShortFloatsToFloat:
        return visit_sum_or_product<ShortFloatsToFloat, f32>(function);
      case Conversion::kShortFloats:
        return is_extreme() ? function(InShortFloats<Least<f32>>{})
                            : visit_sum_or_product<InShortFloats, f32>(function);
      case Conversion::kNone:
        return type.visit_arithmetic([&]<class T>(T /*item*/) { visit_direct<T>(function); });
    }
  }

 private:
  constexpr bool is_least() const { return rules == Rules::kNumPy && type.is_float(); }

  template <template <class> class Fold, class T, class Function>
  void visit_sum_or_product(Function& function) const {
    op == Operator::kAdd ? function(Fold<Sum<T>>{}) : function(Fold<Multiply<T>>{});
  }

  template <class T, class Function>
  void visit_direct(Function& function) const {
    if (!is_extreme()) return visit_sum_or_product<Direct, T>(function);
    if constexpr (std::is_floating_point_v<T>) {
      if (is_least()) return function(Direct<Least<T>>{});
    }
    function(Direct<Min<T>>{});
  }
};

struct ScanKind {
  Monoid monoid;
  bool backward;
  bool exclusive;
  std::shared_ptr<const UserOperator> user{};  // If there is one, the monoid has only its size.

  // The bits of the value that a scan starts from, unless it is given another.
  u64 start() const {
    if (user) return user->identity[0];
    return monoid.rules == Rules::kNumPy && !exclusive ? monoid.identity() : monoid.empty_value();
  }
};

}  // namespace cudpp
