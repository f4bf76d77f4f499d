#include "plans.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "device.hpp"

namespace cudpp::python {
namespace {

using Key = PlanInUse::Key;
using Plan = PlanInUse::Plan;

// The latest comes first. It is never destroyed, since daemon threads outlive static objects.
std::list<Plan>& idle_plans() {
  static auto* const plans = new std::list<Plan>;
  return *plans;
}

// Rounds up by at most a sixteenth, so that nearby sizes share a plan. It only sets low bits, and
// so stays below the powers of two that limit some algorithms.
std::size_t with_room(std::size_t limit) {
  return std::has_single_bit(limit)
             ? limit
             : limit | (std::max<std::size_t>(std::bit_floor(limit) / 16, 1) - 1);
}

bool operator==(const Key& left, const Key& right) {
  return left.info.maxItems == right.info.maxItems && left.device == right.device &&
         left.is_captured == right.is_captured &&
         std::memcmp(&left.info, &right.info, sizeof left.info) == 0;
}

// A graph would keep what its plans hold, and the framework may hold all the memory that there is.
Plan make_plan(const Key& key) {
  const OnDevice on_device(key.device);
  CUDPPPlanInfo info = key.info;
  info.size = sizeof info;
  info.place = place_of(key.device);
  info.scratch = CUDPP_SCRATCH_MOSTLY_BORROWED;
  Plan plan{key, CUDPP_INVALID_HANDLE, 0};
  if (key.is_captured || cudppCreatePlan(&plan.handle, &info) != CUDPP_SUCCESS) {
    info.scratch = CUDPP_SCRATCH_BORROWED;
    check(cudppCreatePlan(&plan.handle, &info));
  }
  check(cudppGetRequiredScratch(plan.handle, &plan.borrowed_bytes));
  return plan;
}

}  // namespace

std::size_t cached_plans() { return idle_plans().size(); }

PlanInUse::PlanInUse(Key wanted) {
  CUDPPPlanInfo& info = wanted.info;
  for (std::size_t* limit : {&info.maxItems, &info.maxSegments, &info.maxQueries, &info.maxBins})
    *limit = with_room(*limit);
  std::list<Plan>& idle = idle_plans();
  const auto found =
      std::ranges::find_if(idle, [&](const Plan& plan) { return plan.key == wanted; });
  if (found != idle.end()) {
    taken_.splice(taken_.begin(), idle, found);
  } else {
    taken_.push_front(make_plan(wanted));
  }
}

PlanInUse::~PlanInUse() {
  std::list<Plan>& idle = idle_plans();
  idle.splice(idle.begin(), taken_);
  if (idle.size() <= kMostPlans) return;
  const CUDPPHandle oldest = idle.back().handle;
  idle.pop_back();
  const WithoutGil without_gil;
  cudppDestroyPlan(oldest);
}

}  // namespace cudpp::python
