// The functions of cudpp_scan.h, and their plans.
#include "cudpp/cudpp_scan.h"

#include "abi/growable.hpp"
#include "abi/plan_info.hpp"
#include "plan/groups.hpp"
#include "plan/reduce.hpp"
#include "plan/scan.hpp"
#include "step/user_kernels.hpp"

using namespace cudpp;
using namespace cudpp::abi;

std::shared_ptr<plan::Plan> cudpp::abi::make_scan(PlanInfo& info) {
  ScanKind kind = info.fold();
  kind.backward = info.is_backward();
  kind.exclusive = info.is_exclusive();
  const plan::Limits most = info.limits(plan::Shape::kAxis);
  const plan::Setup setup = info.setup();
  const bool is_plain = kind.user ? most.shape == plan::Shape::kWhole && setup.context &&
                                        step::UserKernels::has_whole_scan(*kind.user)
                                  : most.shape <= plan::Shape::kRows;
  if (is_plain) return std::make_shared<plan::ScanVerb>(setup, kind, most);
  return std::make_shared<plan::GroupScan>(setup, kind, most);
}

std::shared_ptr<plan::Plan> cudpp::abi::make_reduce(PlanInfo& info) {
  const ScanKind kind = info.fold();
  const plan::Limits most = info.limits(plan::Shape::kAxis);
  if (most.shape == plan::Shape::kWhole && !kind.user)
    return std::make_shared<plan::ReduceVerb>(info.setup(), kind.monoid, most);
  return std::make_shared<plan::GroupReduce>(info.setup(), kind, most);
}

std::shared_ptr<plan::Plan> cudpp::abi::make_find_extreme(PlanInfo& info) {
  const Monoid monoid = info.monoid();
  if (!monoid.is_extreme()) refuse("op must be CUDPP_MIN or CUDPP_MAX");
  const Datatype indices = info.index_type();
  const plan::Limits most = info.limits(plan::Shape::kAxis);
  return std::make_shared<plan::FindExtreme>(info.setup(), monoid, indices, most);
}

std::shared_ptr<plan::Plan> cudpp::abi::make_dot(PlanInfo& info) {
  const Monoid monoid = info.sum_of(info.item_type());
  const plan::Limits most = info.limits(plan::Shape::kAxis);
  return std::make_shared<plan::Dot>(info.setup(), monoid, most);
}

std::shared_ptr<plan::Plan> cudpp::abi::make_recurrence(PlanInfo& info) {
  const ScanKind kind{info.sum_of(info.item_type()), info.is_backward(), info.is_exclusive()};
  if (!kind.monoid.type.is_float()) refuse("itemType is an integer, but a recurrence takes floats");
  const plan::Limits most = info.limits(plan::Shape::kAxis);
  return std::make_shared<plan::Recurrence>(info.setup(), kind, most);
}

CUDPPResult cudppRunScan(CUDPPHandle plan, void* out, const void* in, const void* initial,
                         const CUDPPExtent* extent, const CUDPPCallInfo* call) {
  return with_either<plan::ScanVerb, plan::GroupScan>(
      new_function(__func__), plan,
      [&](const auto& scan) { scan.run(out, in, initial, extent_of(extent), loan_of(call)); });
}

CUDPPResult cudppRunReduce(CUDPPHandle plan, void* out, const void* in, const void* initial,
                           const CUDPPExtent* extent, const CUDPPCallInfo* call) {
  return with_either<plan::ReduceVerb, plan::GroupReduce>(
      new_function(__func__), plan,
      [&](const auto& reduce) { reduce.run(out, in, initial, extent_of(extent), loan_of(call)); });
}

CUDPPResult cudppRunFindExtreme(CUDPPHandle plan, void* out, void* indices, const void* in,
                                const CUDPPExtent* extent, const CUDPPCallInfo* call) {
  return with_resource<plan::FindExtreme>(
      new_function(__func__), plan, [&](const plan::FindExtreme& find) {
        find.run(out, indices, in, extent_of(extent), loan_of(call));
      });
}

CUDPPResult cudppRunDot(CUDPPHandle plan, void* out, const void* a, const void* b,
                        const CUDPPExtent* extent, const CUDPPCallInfo* call) {
  return with_resource<plan::Dot>(new_function(__func__), plan, [&](const plan::Dot& dot) {
    dot.run(out, a, b, extent_of(extent), loan_of(call));
  });
}

CUDPPResult cudppRunRecurrence(CUDPPHandle plan, void* h, const void* a, const void* b,
                               const void* initial, const CUDPPExtent* extent,
                               const CUDPPCallInfo* call) {
  return with_resource<plan::Recurrence>(
      new_function(__func__), plan, [&](const plan::Recurrence& recurrence) {
        recurrence.run(h, a, b, initial, extent_of(extent), loan_of(call));
      });
}
