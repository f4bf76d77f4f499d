// The functions of cudpp_groups.h, and their plans.
#include "cudpp/cudpp_groups.h"

#include "abi/growable.hpp"
#include "abi/plan_info.hpp"
#include "plan/histogram.hpp"
#include "plan/runs.hpp"
#include "plan/scatter.hpp"

using namespace cudpp;
using namespace cudpp::abi;

std::shared_ptr<plan::Plan> cudpp::abi::make_runs(PlanInfo& info) {
  plan::Runs::Kind kind{
      info.item_type(), {}, info.index_type(), info.offset_type(), info.user_operator()};
  if (kind.user) {
    kind.of_values = monoid_for(*kind.user);
  } else if (const std::optional<Datatype> values = info.value_type()) {
    kind.of_values = info.monoid_of(*values);
  }
  const plan::Limits most = info.limits(plan::Shape::kWhole);
  return std::make_shared<plan::Runs>(info.setup(), kind, most);
}

std::shared_ptr<plan::Plan> cudpp::abi::make_histogram(PlanInfo& info) {
  plan::Histogram::Kind kind{info.item_type(), info.value_type(), {}};
  if (kind.weights && kind.weights->bytes < sizeof(u32))
    refuse("valueType does not have 32 or 64 bits");
  const bool has_floats = kind.weights && kind.weights->is_float();
  kind.sums = has_floats ? info.sum_of(*kind.weights).result : info.integer_result_type();
  const plan::Limits most = info.limits(plan::Shape::kWhole);
  const u64 most_bins = info.most_bins();
  return std::make_shared<plan::Histogram>(info.setup(), kind, most, most_bins);
}

std::shared_ptr<plan::Plan> cudpp::abi::make_scatter(PlanInfo& info) {
  const Datatype indices = info.index_type();
  const plan::Limits most = info.limits(plan::Shape::kWhole);
  return std::make_shared<plan::Scatter>(info.setup(), indices, most);
}

CUDPPResult cudppRunRuns(CUDPPHandle plan, const CUDPPRunOutputs* out, const void* keys,
                         const void* values, const CUDPPExtent* extent, const CUDPPCallInfo* call) {
  return with_resource<plan::Runs>(new_function(__func__), plan, [&](const plan::Runs& runs) {
    const CUDPPRunOutputs to = read_growable(out, "out");
    runs.run({to.keysOut, to.offsets, to.lengths, to.runNumbers, to.results, to.count}, keys,
             values, extent_of(extent), loan_of(call));
  });
}

CUDPPResult cudppRunHistogram(CUDPPHandle plan, void* sums, const void* in, const void* weights,
                              size_t bins, const double* range, const CUDPPExtent* extent,
                              const CUDPPCallInfo* call) {
  return with_resource<plan::Histogram>(
      new_function(__func__), plan, [&](const plan::Histogram& histogram) {
        histogram.run(sums, in, weights, {bins, range}, extent_of(extent), loan_of(call));
      });
}

CUDPPResult cudppRunHistogramWithEdges(CUDPPHandle plan, void* sums, void* edges, const void* in,
                                       const void* weights, size_t bins, const double* range,
                                       const CUDPPExtent* extent, const CUDPPCallInfo* call) {
  return with_resource<plan::Histogram>(
      new_function(__func__), plan, [&](const plan::Histogram& histogram) {
        if (edges == nullptr) refuse("edges is null");
        histogram.run(sums, in, weights, {bins, range, edges}, extent_of(extent), loan_of(call));
      });
}

CUDPPResult cudppRunScatter(CUDPPHandle plan, void* out, size_t outRecords, const void* in,
                            size_t recordBytes, const void* indices, const CUDPPExtent* extent,
                            const CUDPPCallInfo* call) {
  return with_resource<plan::Scatter>(
      new_function(__func__), plan, [&](const plan::Scatter& scatter) {
        scatter.run(out, outRecords, in, recordBytes, indices, extent_of(extent), loan_of(call));
      });
}
