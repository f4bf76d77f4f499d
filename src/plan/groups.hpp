#pragma once

#include "plan/plan.hpp"
#include "step/groups.hpp"

namespace cudpp::plan {

// What the plans below share. They name their arrays as their functions do.
class OverGroups : public PlanOf<step::Groups> {
 public:
  using Kind = step::Groups::Kind;

 protected:
  struct Array {
    std::string_view name;  // Empty if the call has no such array.
    const void* start;
  };

  struct Arrays {
    Array out;
    Array in;
    Array factors{};
    Array indices{};
  };

  OverGroups(const Setup& setup, std::string_view name, const Kind& kind, Limits most,
             Datatype indices = {})
      : PlanOf(setup, name, kind,
               step::Groups::Room{most.items, most.shape == Shape::kRagged,
                                  most.shape == Shape::kAxis}),
        kind_(kind),
        most_(most),
        indices_(indices) {}

  void check_and_run(const Arrays& given, const void* initial, const Extent& extent,
                     Loan loan) const {
    const Groups groups = checked_groups(extent, most_);
    const bool is_users = kind_.user != nullptr;
    const auto items = [&](const Array& array, Datatype type) {
      return checked_rows(array.name, array.start, array.name.empty() ? 0 : size_of(type, is_users),
                          lines_of(groups));
    };
    const auto results = [&](const Array& array, Datatype type) {
      return checked_array(array.name, array.start, size_of(type, is_users),
                           array.name.empty() ? 0 : groups.most_results());
    };
    const Monoid& monoid = kind_.monoid;
    if (!given.indices.name.empty())
      check_count_fits(indices_, "length", groups.segments.length.most);
    const Region out =
        kind_.scans() ? items(given.out, monoid.result) : results(given.out, monoid.result);
    const Region indices = results(given.indices, indices_);
    const Region factors = items(given.factors, monoid.type);
    const Region in = items(given.in, monoid.type);
    const Region scratch = checked_loan(loan);
    check_apart(scratch, {out, indices, factors, in});
    check_apart(out, indices);
    for (const Region& input : {factors, in}) {
      kind_.scans() ? check_same_or_apart(out, input) : check_apart(out, input);
      check_apart(indices, input);
    }
    for (const Region& written : {scratch, out, indices})
      check_apart_from_extent(written, groups.segments);
    std::optional<UserItem> start;
    if (initial != nullptr) start = host_user_item("initial", initial, monoid.result.bytes);
    run_step(step::Groups::Request{const_cast<void*>(given.out.start), given.in.start, groups,
                                   start, given.factors.start,
                                   const_cast<void*>(given.indices.start), indices_.bytes},
             scratch);
  }

 private:
  // The stretches of an array that hold the groups.
  static Segments lines_of(const Groups& groups) {
    const Segments& segments = groups.segments;
    if (groups.inner == 0) return segments;
    const u64 rows = segments.count.most * segments.length.most;
    return {{rows != 0 ? groups.inner : 0}, {rows}, segments.pitch};
  }

  Kind kind_;
  Limits most_;
  Datatype indices_;
};

// For the shapes that the plain scan and reduce do not take.
template <step::Groups::Verb Verb>
class GroupFold : public OverGroups {
 public:
  static constexpr std::string_view kKind =
      Verb == step::Groups::Verb::kScan ? "a plan for cudppRunScan" : "a plan for cudppRunReduce";

  GroupFold(const Setup& setup, const ScanKind& kind, Limits most)
      : OverGroups(setup, kKind, {Verb, kind.monoid, kind.backward, kind.exclusive, kind.user},
                   most) {}

  void run(void* out, const void* in, const void* initial, const Extent& extent, Loan loan) const {
    check_and_run({{"out", out}, {"in", in}}, initial, extent, loan);
  }
};

using GroupScan = GroupFold<step::Groups::Verb::kScan>;
using GroupReduce = GroupFold<step::Groups::Verb::kReduce>;

class FindExtreme : public OverGroups {
 public:
  static constexpr std::string_view kKind = "a plan for cudppRunFindExtreme";

  FindExtreme(const Setup& setup, Monoid monoid, Datatype indices, Limits most)
      : OverGroups(setup, kKind, {step::Groups::Verb::kFindExtreme, monoid}, most, indices) {}

  void run(void* out, void* indices, const void* in, const Extent& extent, Loan loan) const {
    check_and_run({{out != nullptr ? "out" : "", out},
                   {"in", in},
                   {},
                   {indices != nullptr ? "indices" : "", indices}},
                  nullptr, extent, loan);
  }
};

class Dot : public OverGroups {
 public:
  static constexpr std::string_view kKind = "a plan for cudppRunDot";

  Dot(const Setup& setup, Monoid monoid, Limits most)
      : OverGroups(setup, kKind, {step::Groups::Verb::kReduce, monoid}, most) {}

  void run(void* out, const void* a, const void* b, const Extent& extent, Loan loan) const {
    check_and_run({{"out", out}, {"b", b}, {"a", a}}, nullptr, extent, loan);
  }
};

class Recurrence : public OverGroups {
 public:
  static constexpr std::string_view kKind = "a plan for cudppRunRecurrence";

  Recurrence(const Setup& setup, const ScanKind& kind, Limits most)
      : OverGroups(setup, kKind,
                   {step::Groups::Verb::kRecurrence, kind.monoid, kind.backward, kind.exclusive},
                   most) {}

  void run(void* h, const void* a, const void* b, const void* initial, const Extent& extent,
           Loan loan) const {
    check_and_run({{"h", h}, {"b", b}, {"a", a}}, initial, extent, loan);
  }
};

}  // namespace cudpp::plan
