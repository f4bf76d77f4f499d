#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>

#include "abi/call.hpp"
#include "core/monoid.hpp"
#include "cudpp/cudpp_plan.h"
#include "job/compact/comparison.hpp"
#include "plan/sort.hpp"

namespace cudpp::abi {

// These two translate a CUDPPType.
Datatype datatype_at(const char* field, int number);
CUDPPType public_type_of(Datatype type);

// Translates a CUDPPPlanInfo. An algorithm takes the fields that it uses, and then asks for the
// setup, which refuses any other field that is set.
class PlanInfo {
 public:
  explicit PlanInfo(const CUDPPPlanInfo* given);

  int algorithm() { return take(&CUDPPPlanInfo::algorithm); }
  Datatype item_type();
  Datatype index_type();
  std::optional<Datatype> index_type_if_set();
  Datatype offset_type() { return take_position_type(&CUDPPPlanInfo::offsetType, "offsetType"); }
  Datatype integer_result_type() {
    return take_position_type(&CUDPPPlanInfo::resultType, "resultType");
  }
  std::optional<Datatype> value_type();
  u32 value_bytes();  // Of values that are only moved, or 0 if there are none.
  Datatype flag_type();
  Monoid monoid() { return monoid_of(item_type()); }
  Monoid monoid_of(Datatype items);
  Monoid sum_of(Datatype items) { return with_result_type(Operator::kAdd, items); }
  std::shared_ptr<const UserOperator> user_operator();  // Null if there is none.
  ScanKind fold();                                      // Forward and inclusive.
  bool is_backward();
  bool is_exclusive();
  std::optional<Comparison> comparison();
  Ordering order_of(Datatype keys);
  bool has_order() const { return number_of(info_.order) != 0; }
  bool promises(CUDPPPromise promise);
  bool finds_upper_bounds();
  u64 most_k() { return plan::within_memory("maxK", std::exchange(info_.maxK, 0)); }
  u64 most_bins() { return std::exchange(info_.maxBins, 0); }
  u64 most_queries() {
    return plan::within_memory("maxQueries", std::exchange(info_.maxQueries, 0));
  }

  // `most_general` is the most that the algorithm takes.
  plan::Limits limits(plan::Shape most_general);

  plan::Setup setup();

 private:
  template <class Enum>
  int take(Enum CUDPPPlanInfo::*field) {
    const int number = number_of(info_.*field);
    info_.*field = Enum{};
    return number;
  }

  template <class Enum>
  bool take_choice(Enum CUDPPPlanInfo::*field, const char* name, int chosen) {
    return is_chosen(name, take(field), chosen);
  }

  Datatype take_type(CUDPPType CUDPPPlanInfo::*field, const char* name,
                     std::optional<Datatype> usual);
  Datatype take_position_type(CUDPPType CUDPPPlanInfo::*field, const char* name);
  Monoid with_result_type(Operator op, Datatype items);
  void refuse_unused_fields() const;

  CUDPPPlanInfo info_;
};

// It gives the plans the size of the operator's items.
inline Monoid monoid_for(const UserOperator& op) {
  return {Operator::kAdd, unsigned_type(op.bytes)};
}

std::shared_ptr<const UserOperator> find_operator(CUDPPHandle handle);

// Each is defined beside its verb's function.
std::shared_ptr<plan::Plan> make_scan(PlanInfo& info);
std::shared_ptr<plan::Plan> make_reduce(PlanInfo& info);
std::shared_ptr<plan::Plan> make_compact(PlanInfo& info);
std::shared_ptr<plan::Plan> make_sort(PlanInfo& info);
std::shared_ptr<plan::Plan> make_top_k(PlanInfo& info);
std::shared_ptr<plan::Plan> make_kth_smallest(PlanInfo& info);
std::shared_ptr<plan::Plan> make_search(PlanInfo& info);
std::shared_ptr<plan::Plan> make_merge(PlanInfo& info);
std::shared_ptr<plan::Plan> make_find_extreme(PlanInfo& info);
std::shared_ptr<plan::Plan> make_dot(PlanInfo& info);
std::shared_ptr<plan::Plan> make_recurrence(PlanInfo& info);
std::shared_ptr<plan::Plan> make_runs(PlanInfo& info);
std::shared_ptr<plan::Plan> make_histogram(PlanInfo& info);
std::shared_ptr<plan::Plan> make_scatter(PlanInfo& info);
std::shared_ptr<plan::Plan> make_tridiagonal(PlanInfo& info);
std::shared_ptr<plan::Plan> make_suffix_array(PlanInfo& info);
std::shared_ptr<plan::Plan> make_hash_table(PlanInfo& info);

}  // namespace cudpp::abi
