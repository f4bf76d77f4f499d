// The plan of each algorithm of CUDPP 2.3.
#pragma once

#include "plan/compact.hpp"
#include "plan/rand.hpp"
#include "plan/reduce.hpp"
#include "plan/scan.hpp"
#include "plan/segmented_scan.hpp"
#include "plan/v2/checked.hpp"
#include "step/tridiagonal.hpp"
#include "step/v2/compress.hpp"
#include "step/v2/list_rank.hpp"
#include "step/v2/multisplit.hpp"
#include "step/v2/sorts.hpp"

namespace cudpp::abi2 {

// Its pitch is checked against each call's n, since CUDPP's plans may have any.
class ScanPlan : public plan::ScanOfRows {
 public:
  ScanPlan(const ScanKind& kind, u64 n, u64 rows, u64 pitch)
      : ScanOfRows(kind, checked_limits(n, rows), plan::Scan::kKind), pitch_(pitch) {}

  void run(void* out, const void* in, u64 n, u64 rows) const {
    const u64 pitch = rows > 1 && pitch_ != 0 ? pitch_ : n;
    plan::check_rows("rowPitch", pitch, "n", n, rows);
    check_and_run({out, in, {n}, rows, pitch}, {}, {});
  }

 private:
  static step::Scan::Limits checked_limits(u64 n, u64 rows) {
    plan::check_rows("rowPitch", 0, "n", n, rows);
    return {n, rows};
  }

  u64 pitch_;
};

using SortPlan = plan::Checked<step::ReversibleSort>;
using StringSortPlan = plan::Checked<step::StringSort>;
using MultisplitPlan = plan::Checked<step::Multisplit>;
using TridiagonalPlan = plan::Checked<step::Tridiagonal>;
using ListRankPlan = plan::Checked<step::ListRank>;
using SuffixArrayPlan = plan::Checked<step::PrefixedSuffixArray>;
using TransformPlan = plan::Checked<step::BurrowsWheeler>;
using MoveToFrontPlan = plan::Checked<step::MoveToFront>;
using CompressPlan = plan::Checked<step::Compress>;

}  // namespace cudpp::abi2
