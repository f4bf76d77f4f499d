#include "cpu/scan.hpp"

#include "cpu/parallel.hpp"
#include "cpu/visit_scan.hpp"

namespace cudpp::cpu {
namespace {

// The chunk's own running total stays apart from `before`, or small floats would vanish in it.
template <class Op, bool Backward, bool Exclusive, class T>
void scan_range(T* out, const T* in, Range range, T before, u64 flip) {
  T running = Op::identity();
  for_each_index<Backward>(range, [&](u64 i) {
    const T through = Op::combine(running, flipped<Op>(in[i], flip));
    out[i] = flipped<Op>(Op::combine(before, Exclusive ? running : through), flip);
    running = through;
  });
}

template <class Op, bool Backward, bool Exclusive, class T>
void scan_rows(T* out, const T* in, u64 n, u64 rows, u64 pitch, u64 flip) {
  if (n <= kChunkItems) {
    const u64 rows_per_task = kChunkItems / n;
    return parallel_for(ceil_div(rows, rows_per_task), [=](u64 task) {
      for (u64 row = task * rows_per_task; row < std::min(rows, (task + 1) * rows_per_task);
           ++row) {
        scan_range<Op, Backward, Exclusive>(out, in, {row * pitch, row * pitch + n}, Op::identity(),
                                            flip);
      }
    });
  }
  for (u64 row = 0; row < rows; ++row) {
    const T* row_in = in + row * pitch;
    T* row_out = out + row * pitch;
    chain_chunks<Op>(
        n, Backward, [=](Range range) { return fold<Op>(row_in, range, flip); },
        [=](Range range, T before, T /*total*/) {
          scan_range<Op, Backward, Exclusive>(row_out, row_in, range, before, flip);
        });
  }
}

}  // namespace

void scan(ScanKind kind, void* out, const void* in, u64 n, u64 rows, u64 pitch) {
  visit_scan(kind, [&]<class Op, bool Backward, bool Exclusive>() {
    using T = typename Op::Value;
    scan_rows<Op, Backward, Exclusive>(static_cast<T*>(out), static_cast<const T*>(in), n, rows,
                                       pitch, kind.monoid.flip());
  });
}

}  // namespace cudpp::cpu
