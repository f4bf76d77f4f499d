#pragma once

#include "plan/plan.hpp"
#include "step/scan.hpp"

namespace cudpp::plan {

// What the two kinds of scan plan share.
class ScanOfRows : public PlanOf<step::Scan> {
 protected:
  template <class... Home>
  ScanOfRows(const ScanKind& kind, step::Scan::Limits most, const Home&... home)
      : PlanOf(home..., kind, most), monoid_(kind.monoid) {}

  const Monoid& monoid() const { return monoid_; }

  void check_and_run(const ScanJob& job, const Region& count, const Region& loan) const {
    if (job.n.most == 0 || job.rows == 0) return;
    const Segments rows{job.n, {job.rows}, job.pitch};
    const Region written = checked_rows("out", job.out, monoid_.result.bytes, rows);
    const Region read = checked_rows("in", job.in, monoid_.type.bytes, rows);
    check_same_or_apart(written, read);
    check_apart(written, count);
    check_apart(loan, {written, read, count});
    run_step(job, loan);
  }

 private:
  Monoid monoid_;
};

// From cudppPlan.
class Scan : public ScanOfRows {
 public:
  static constexpr std::string_view kKind = "a scan plan";

  struct Rows {
    u64 n;
    u64 rows;
    u64 pitch;  // In items; 0 if each call's rows are packed.
  };

  Scan(const ScanKind& kind, Rows most)
      : ScanOfRows(kind, checked_limits(most), kKind),
        most_{most.n, most.rows, most.rows > 1 ? most.pitch : 0} {}

  void run(void* out, const void* in, Count count, u64 rows) const {
    const ItemCount n = checked_count(count, most_.n);
    if (rows != 1) note("rows = ", rows);
    check_within_plan("rows", rows, most_.rows);
    check_and_run({out, in, n, rows, most_.pitch != 0 ? most_.pitch : n.most}, region_of(n), {});
  }

 private:
  static step::Scan::Limits checked_limits(Rows most) {
    within_memory("n", most.n);
    if (most.rows > 1) check_rows("rowPitch", most.pitch, "n", most.n, most.rows);
    return {most.n, most.rows};
  }

  Rows most_;
};

// From cudppCreatePlan.
class ScanVerb : public ScanOfRows {
 public:
  static constexpr std::string_view kKind = "a plan for cudppRunScan";

  ScanVerb(const Setup& setup, const ScanKind& kind, Limits most)
      : ScanOfRows(kind, {most.items, most.rows, most.items}, setup, kKind), most_(most) {}

  void run(void* out, const void* in, const void* initial, const Extent& extent, Loan loan) const {
    const Segments rows = checked_extent(extent, most_);
    check_and_run({out, in, rows.length, rows.count.most, rows.pitch,
                   optional_item("initial", initial, monoid().result)},
                  region_of(rows.length, "deviceLength"), checked_loan(loan));
  }

 private:
  Limits most_;
};

}  // namespace cudpp::plan
