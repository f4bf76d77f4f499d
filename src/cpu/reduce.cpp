#include "cpu/reduce.hpp"

#include "cpu/parallel.hpp"

namespace cudpp::cpu {

void reduce(Monoid monoid, void* out, const void* in, u64 n) {
  const u64 flip = monoid.flip();
  monoid.visit([=]<class Op>(Op /*op*/) {
    using T = typename Op::Value;
    const T total = chain_chunks<Op>(
        n, false, [=](Range range) { return fold<Op>(static_cast<const T*>(in), range, flip); },
        [](Range /*range*/, T /*before*/, T /*total*/) {});
    *static_cast<T*>(out) = flipped<Op>(total, flip);
  });
}

}  // namespace cudpp::cpu
