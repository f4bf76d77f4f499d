#include "local.hpp"

#include <algorithm>

namespace cudpp::ranks {

Local::Local(Stock& stock, bool on_gpu, CUDPPStream stream)
    : stock_(stock), on_gpu_(on_gpu), stream_(stream) {
  constexpr std::size_t kMostPlans = 32;
  if (stock.plans.size() > kMostPlans) stock.plans.clear();
}

Plan Local::plan(CUDPPAlgorithm algorithm, CUDPPPlanInfo info, u64 most_items) {
  if (!on_gpu_) return plan_on_host(algorithm, info, most_items);
  info.algorithm = algorithm;
  info.maxItems = most_items;
  info.place = CUDPP_PLACE_DEFAULT;
  info.stream = stream_;
  return cached(info);
}

Plan Local::plan_on_host(CUDPPAlgorithm algorithm, CUDPPPlanInfo info, u64 most_items) {
  info.algorithm = algorithm;
  info.maxItems = most_items;
  info.place = CUDPP_PLACE_CPU;
  info.stream = nullptr;
  return cached(info);
}

Plan Local::cached(CUDPPPlanInfo info) {
  const bool reaches_scratch = !on_gpu_ || info.place != CUDPP_PLACE_CPU;
  // A reduce needs very little, and clearing a loan would take another launch.
  const bool borrows = reaches_scratch && info.algorithm != CUDPP_REDUCE;
  info.scratch = borrows ? CUDPP_SCRATCH_BORROWED : CUDPP_SCRATCH_OWNED;
  auto found = std::find_if(stock_.plans.begin(), stock_.plans.end(), [&](const auto& planned) {
    return std::memcmp(&planned.info, &info, sizeof info) == 0;
  });
  if (found == stock_.plans.end()) {
    const auto create = [](CUDPPHandle* plan, const CUDPPPlanInfo* wanted) {
      must(cudppCreatePlan(plan, wanted));
      return CUDPP_SUCCESS;
    };
    Stock::Planned made{info, decltype(made.plan)(+create, &info), 0};
    if (borrows) must(cudppGetRequiredScratch(made.plan.get(), &made.scratch_bytes));
    found = stock_.plans.insert(found, std::move(made));
  }
  reserve_scratch(found->scratch_bytes);
  return {found->plan.get(), found->scratch_bytes};
}

void Local::allocate() {
  const u64 bytes = array_bytes_ + round_up(scratch_bytes_, Arena::kAlignment);
  arrays_ =
      on_gpu_ ? stock_.on_gpu.at_least(bytes) : stock_.on_host.at_least(bytes + shared_bytes_);
  shared_ = on_gpu_ ? stock_.mapped.at_least(shared_bytes_) : arrays_ + bytes;
}

CUDPPExtent Local::only_checking(u64 length) const {
  constexpr std::size_t kZero = 0;
  auto* zero = reinterpret_cast<std::size_t*>(at(zero_));
  if (on_gpu_) {
    must(cudppFill(zero, &kZero, sizeof kZero, 1, stream_));
  } else {
    *zero = kZero;
  }
  CUDPPExtent extent = whole(length);
  extent.deviceLength = zero;
  return extent;
}

void Local::copy(void* to, const void* from, u64 bytes) const {
  if (bytes == 0) return;
  if (on_gpu_) return must(cudppMemcpyAsync(to, from, bytes, stream_));
  std::memcpy(to, from, bytes);
}

void Local::wait() const {
  if (on_gpu_) must(cudppSynchronizeStream(stream_));
}

}  // namespace cudpp::ranks
