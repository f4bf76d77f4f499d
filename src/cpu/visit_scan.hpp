#pragma once

#include "core/monoid.hpp"
#include "cpu/parallel.hpp"

namespace cudpp::cpu {

// Calls function<Op, Backward, Exclusive>(), so that a scan's inner loop tests none of them.
template <class Function>
void visit_scan(ScanKind kind, Function function) {
  kind.monoid.visit([&]<class Op>(Op /*op*/) {
    with_constant(kind.backward, [&]<class Backward>(Backward /*flag*/) {
      with_constant(kind.exclusive, [&]<class Exclusive>(Exclusive /*flag*/) {
        function.template operator()<Op, Backward::value, Exclusive::value>();
      });
    });
  });
}

}  // namespace cudpp::cpu
