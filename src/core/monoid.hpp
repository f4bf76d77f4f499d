// An operator on a datatype, reduced to one of the compiled operators of operators.hpp.
#pragma once

#include <string>

#include "core/datatype.hpp"
#include "core/error.hpp"
#include "core/operators.hpp"

namespace cudpp {

enum class Operator { kAdd, kMultiply, kMin, kMax };

struct Monoid {
  Operator op;
  Datatype type;

  // The mask that turns this minimum or maximum into Min. Negating a float or complementing an
  // integer reverses its order, and flipping a sign bit makes signed order unsigned.
  constexpr u64 flip() const {
    if (type.is_float()) return op == Operator::kMax ? type.sign_bit() : 0;
    return op == Operator::kMax ? type.all_bits() ^ type.sign_bit() : type.sign_bit();
  }

  std::string name() const {
    if (op == Operator::kAdd) return concat("add_", type.arithmetic_name());
    return concat(op == Operator::kMultiply ? "multiply_" : "min_", type.arithmetic_name());
  }

  // Calls `function` with a value of the compiled operator.
  template <class Function>
  void visit(Function function) const {
    type.visit_arithmetic([&]<class T>(T /*item*/) {
      if (op == Operator::kAdd) {
        function(Add<T>{});
      } else if (op == Operator::kMultiply) {
        function(Multiply<T>{});
      } else {
        function(Min<T>{});
      }
    });
  }
};

struct ScanKind {
  Monoid monoid;
  bool backward;
  bool exclusive;
};

}  // namespace cudpp
