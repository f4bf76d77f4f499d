#include "job/scan.hpp"

#include "cpu/total.hpp"

namespace cudpp::cpu {
namespace {

// What the loops need of a job. They take a copy, so the compiler sees that no store changes it.
struct Rows {
  void* out;
  const void* in;
  u64 pitch;
  Coding coding;
  bool backward;
};

// Scans the same range of some rows, each on from `before`. A running total of floats stays apart
// from that, or small items would vanish in it.
template <class Fold, bool Exclusive, class Op = typename Fold::Op, class T = typename Op::Value>
void scan_ranges(Rows rows, Range some, Range range, T before) {
  constexpr bool kApart = std::is_floating_point_v<T>;
  auto* out = static_cast<typename Fold::Result*>(rows.out);
  const u64 step = rows.backward ? ~u64{0} : 1;
  Fold::with_items(rows.in, rows.coding, [&](const auto* in, auto /*padding*/, auto read) {
    for (u64 row = some.begin; row < some.end; ++row) {
      T running = kApart ? Op::identity() : before;
      u64 i = row * rows.pitch + (rows.backward ? range.end - 1 : range.begin);
      // An item takes so little that counting it would cost as much again.
#pragma GCC unroll 4
      for (u64 left = range.size(); left > 0; --left, i += step) {
        const T through = Op::combine(running, static_cast<T>(read(in[i])));
        const T value = Exclusive ? running : through;
        out[i] = Fold::result(kApart ? Op::combine(before, value) : value, rows.coding);
        running = through;
      }
    }
  });
}

template <class Fold, class Op = typename Fold::Op, class T = typename Op::Value>
void scan_rows(const Rows& rows, u64 count, u64 n, bool exclusive, T start) {
  const auto scan = exclusive ? scan_ranges<Fold, true> : scan_ranges<Fold, false>;
  if (n <= kChunkItems) {
    return for_each_chunk(
        count,
        [&](Range some) {
          scan(rows, some, {0, n}, start);
        },
        kChunkItems / n);
  }
  const auto scan_long_row = [&](u64 row) {
    const u64 first = row * rows.pitch;
    chain_chunks<Op>(
        n, rows.backward,
        [&](Range range) {
          return total_of<Fold>(rows.in, rows.coding, {first + range.begin, first + range.end});
        },
        [&](Range range, T before, T /*total*/) {
          scan(rows, {row, row + 1}, range, Op::combine(start, before));
        });
  };
  // The threads share out whichever there are more of, rows or a row's chunks. The bits are the
  // same.
  const TaskRef task(scan_long_row);
  if (count > ceil_div(n, kChunkItems)) return run_tasks(count, task);
  for (u64 row = 0; row < count; ++row) task(row);
}

}  // namespace

void scan(const ScanKind& kind, const ScanJob& job, u64 start) {
  const u64 n = job.n.get();
  if (n == 0) return;
  const Rows rows{job.out, job.in, job.pitch, kind.monoid.coding(), kind.backward};
  kind.monoid.visit([&]<class Fold>(Fold /*fold*/) {
    scan_rows<Fold>(rows, job.rows, n, kind.exclusive, from_bits<typename Fold::Op::Value>(start));
  });
}

}  // namespace cudpp::cpu
