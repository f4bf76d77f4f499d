#pragma once

#include "plan/plan.hpp"
#include "step/runs.hpp"

namespace cudpp::plan {

class Runs : public PlanOf<step::Runs> {
 public:
  static constexpr std::string_view kKind = "a plan for cudppRunRuns";

  struct Kind {
    Datatype keys;
    std::optional<Monoid> of_values;
    Datatype indices;
    Datatype offsets;
    std::shared_ptr<const UserOperator> user{};
  };

  // Any may be null.
  struct Outputs {
    void* keys;
    void* offsets;
    void* lengths;
    void* numbers;
    void* results;
    std::size_t* count;
  };

  Runs(const Setup& setup, const Kind& kind, Limits most)
      : PlanOf(setup, kKind, kind.keys.bytes, kind.of_values, most.items, kind.user),
        kind_(kind),
        most_(most) {}

  void run(const Outputs& out, const void* keys, const void* values, const Extent& extent,
           Loan loan) const {
    const ItemCount n = checked_extent(extent, most_).length;
    if (!kind_.of_values && (values != nullptr || out.results != nullptr))
      refuse("values or results were given, but the plan has no valueType");
    if (out.lengths != nullptr || out.numbers != nullptr)
      check_count_fits(kind_.indices, "length", n.most);
    if (out.offsets != nullptr) check_count_fits(kind_.offsets, "length", n.most, "offsetType");

    // The host cannot know how many runs there are, so only each output's first item is checked.
    const u64 one = std::min<u64>(n.most, 1);
    const auto output = [&](std::string_view name, const void* array, ItemSize size, u64 items) {
      return checked_array(name, array, size, array != nullptr ? items : 0);
    };
    const Monoid monoid = kind_.of_values.value_or(Monoid{});
    const std::array written{
        checked_loan(loan),
        output("keysOut", out.keys, kind_.keys.bytes, one),
        output("offsets", out.offsets, kind_.offsets.bytes, 1),
        output("lengths", out.lengths, kind_.indices.bytes, one),
        output("runNumbers", out.numbers, kind_.indices.bytes, n.most),
        output("results", out.results, size_of(monoid.result, kind_.user != nullptr), one),
        output("count", out.count, sizeof *out.count, 1)};
    const std::initializer_list<Region> read{
        checked_array("keys", keys, kind_.keys.bytes, n.most),
        checked_array("values", values, size_of(monoid.type, kind_.user != nullptr),
                      out.results != nullptr ? n.most : 0),
        region_of(n, "deviceLength")};
    for (const auto* each = written.begin(); each != written.end(); ++each) {
      for (const auto* later = each + 1; later != written.end(); ++later)
        check_apart(*each, *later);
      check_apart(*each, read);
    }
    const RunsJob job{keys,
                      n,
                      KeyRanks::of(kind_.keys, {0, kind_.keys.bits(), false, true}),
                      kind_.keys.bytes,
                      out.keys,
                      {out.offsets, kind_.offsets.bytes},
                      {out.lengths, kind_.indices.bytes},
                      {out.numbers, kind_.indices.bytes},
                      out.count};
    run_step(step::Runs::Request{job, values, out.results}, written.front());
  }

 private:
  Kind kind_;
  Limits most_;
};

}  // namespace cudpp::plan
