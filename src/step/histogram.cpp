#include "step/histogram.hpp"

#include "kernels/tuning/histogram.hpp"

namespace cudpp::step {
namespace {

constexpr Datatype kBinType{Datatype::Kind::kUnsigned, sizeof(u32)};

constexpr u64 kStates = 2;  // Only the first block posts, but a lone one would get no states.

}  // namespace

Histogram::FloatWeights::FloatWeights(Site& site, Datatype type, u64 most_items, u64 most_bins)
    : weight_bytes(type.bytes),
      lister(site.context(), "histogram", "list", kernels::kBinListShape),
      bins_of_items(site.reserve(most_items * sizeof(u32))),
      sorted_weights(site.reserve(most_items * type.bytes)),
      numbers(site.reserve((most_bins + 1) * sizeof(u32))),
      offsets(site.reserve((most_bins + 1) * sizeof(u64))),
      sort(site.phase(), kBinType, {most_items, 1, type.bytes}),
      search(site.phase(), {kBinType.bytes, most_items, most_bins + 1, true}),
      groups(site.phase(), {Groups::Verb::kReduce, {Operator::kAdd, type, Rules::kNumPy}},
             {most_items, true, false}) {}

void Histogram::FloatWeights::run(const Workspace& space, const Request& request,
                                  const Binning& binning) const {
  const ItemCount n = request.n;
  const u64 edges = u64{request.bins} + 1;
  const BinListJob list{
      space.at<u32>(bins_of_items), space.at<u32>(numbers), request.edges, request.in, n, binning};
  if (space.on_gpu()) {
    space.stream().launch(
        lister.kernel(),
        std::min(lister.tiles(std::max(n.most, edges)), lister.resident_blocks(space)), list);
  } else {
    cpu::list_bins(list);
  }
  const Ordering order{0, bit_width(request.bins), false};
  void* weights = space.at(sorted_weights);
  sort.run(space, {{list.of_items, const_cast<void*>(request.weights)},
                   {list.of_items, weights},
                   weight_bytes,
                   {n, {1}, n.most},
                   order});
  search.run(space, {space.at(offsets),
                     list.of_items,
                     list.numbers,
                     n,
                     {edges},
                     KeyRanks::of(kBinType, order),
                     kBinType.bytes,
                     sizeof(u64),
                     false,
                     true});
  groups.run(
      space,
      {request.sums, weights, {{{n.most}, {request.bins}, 0, space.at(offsets), sizeof(u64)}}});
}

Histogram::Histogram(Site site, const Kind& kind, u64 most_items, u64 most_bins) : kind_(kind) {
  if (kind.weights && kind.weights->is_float()) {
    float_weights_.emplace(site, *kind.weights, most_items, most_bins);
  } else if (site.on_gpu()) {
    shared_bytes_ = site.context()->device().block_shared_bytes;
    kernel_ = {site.context()->function(
        "histogram", kind.weights ? "histogram_weights" : "histogram_counts", shared_bytes_)};
    // States that must be cleared would spare nothing.
    has_states_ = site.keeps_state() && most_items > kernels::kHistogramShape.items();
    if (has_states_) site.reserve_tile_states(kStates);
  } else {
    cpu_tallies_ = site.reserve(cpu::histogram_tally_bytes(most_items, most_bins));
  }
}

void Histogram::run(const Workspace& space, const Request& request) const {
  if (request.bins == 0) return;
  const auto [low, high] = request.range.value_or(std::array{0., 1.});
  const Binning binning{kind_.items.kind,
                        NumberFormat::of(kind_.items),
                        request.bins,
                        request.range.has_value(),
                        low,
                        high,
                        (high - low) / request.bins,
                        request.bins / (high - low)};
  if (float_weights_) return float_weights_->run(space, request, binning);
  const HistogramJob job{request.sums,
                         request.edges,
                         request.in,
                         kind_.weights ? request.weights : nullptr,
                         request.n,
                         binning,
                         NumberFormat::of(kind_.weights.value_or(kBinType)),
                         kind_.sums.bytes};
  space.on_gpu() ? launch(space, job) : cpu::histogram(job, space.at(cpu_tallies_));
}

void Histogram::launch(const Workspace& space, const HistogramJob& job) const {
  const u32 bins = job.binning.bins;
  const u64 edges = job.edges != nullptr ? bins : 0;
  const u64 tiles = ceil_div(std::max(job.n.most, edges), kernels::kHistogramShape.items());
  const u64 blocks =
      std::max(std::min<u64>(tiles, space.multiprocessors()), (job.n.most >> 31) + 1);

  // A block with fewer items than bins would spend its time on clearing them.
  const u32 sum_bytes = kind_.weights ? sizeof(u64) : sizeof(u32);
  const u32 cached_bytes = sum_bytes + u32{sizeof(u32)};
  const u64 useful = std::max<u64>(ceil_div(job.n.most, blocks), kernels::kHistogramShape.items());
  const bool keeps_all = bins <= std::min<u64>(shared_bytes_ / sum_bytes - 1, useful);
  const auto slots =
      static_cast<u32>(keeps_all ? bins
                                 : std::min<u64>({kernels::kHistogramCachedBins,
                                                  shared_bytes_ / cached_bytes, useful / 2}));
  const bool clears_sums =
      keeps_all && bins <= kernels::kHistogramMostCleared && (blocks == 1 || has_states_);
  if (!clears_sums) space.stream().zero(job.sums, u64{bins} * job.sum_bytes);
  const auto states = space.tile_states(clears_sums ? std::min(blocks, kStates) : 0);
  space.stream().launch(kernel_,
                        {static_cast<u32>(blocks), kernels::kHistogramShape.threads,
                         keeps_all ? (slots + 1) * sum_bytes : slots * cached_bytes},
                        {job, slots, clears_sums, states});
}

}  // namespace cudpp::step
