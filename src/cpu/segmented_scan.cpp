#include "job/segmented_scan.hpp"

#include "cpu/total.hpp"

namespace cudpp::cpu {
namespace {

struct OpenSegment {
  Range items;
  bool has_boundary;
};

// The part of a range that is in the segment where the scan leaves it.
OpenSegment open_segment(const u32* flags, Range range, bool backward) {
  if (backward) {
    u64 first_flag = range.begin;
    while (first_flag < range.end && flags[first_flag] == 0) ++first_flag;
    return {{range.begin, first_flag}, first_flag < range.end};
  }
  u64 start = range.end - 1;
  while (start > range.begin && flags[start] == 0) --start;
  return {{start, range.end}, flags[start] != 0};
}

// A flag marks a segment's lowest index, which a backward scan meets last. Each segment starts from
// `start`, and so does the first.
template <class Op, bool Backward, class T = typename Op::Value>
void scan_flagged_range(SegmentedScanJob job, Range range, T before, T start, u64 flip,
                        bool exclusive) {
  T running = Op::identity();
  const auto restart_at = [&](u64 i) {
    before = job.flags[i] != 0 ? start : before;
    running = job.flags[i] != 0 ? Op::identity() : running;
  };
  for_each_index<Backward>(range, [&](u64 i) {
    if constexpr (!Backward) restart_at(i);
    const T through = Op::combine(running, flipped<Op>(static_cast<const T*>(job.in)[i], flip));
    const T result = Op::combine(before, exclusive ? running : through);
    running = through;
    if constexpr (Backward) restart_at(i);
    static_cast<T*>(job.out)[i] = flipped<Op>(result, flip);
  });
}

}  // namespace

void segmented_scan(const ScanKind& kind, const SegmentedScanJob& job) {
  const Coding coding = kind.monoid.coding();
  kind.monoid.visit([&]<class Fold>(Fold /*fold*/) {
    if constexpr (Fold::kConversion == Conversion::kNone) {
      using Op = typename Fold::Op;
      using T = typename Op::Value;
      const auto scan =
          kind.backward ? scan_flagged_range<Op, true> : scan_flagged_range<Op, false>;
      const T start = from_bits<T>(kind.start());
      chain_chunks<Segmented<Op>>(
          job.n.get(), kind.backward,
          [&](Range range) {
            const OpenSegment open = open_segment(job.flags, range, kind.backward);
            return SegmentCarry<T>{total_of<Fold>(job.in, coding, open.items),
                                   open.has_boundary ? 1U : 0U};
          },
          [&](Range range, SegmentCarry<T> before, SegmentCarry<T> /*total*/) {
            scan(job, range, Op::combine(start, before.value), start, coding.mask, kind.exclusive);
          });
    }
  });
}

}  // namespace cudpp::cpu
