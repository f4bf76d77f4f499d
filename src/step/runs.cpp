#include "step/runs.hpp"

#include "kernels/tuning/runs.hpp"

namespace cudpp::step {
namespace {

// The usual kernels count in 32 bits, which makes their look-back quicker.
constexpr u64 kMostCounted = ~0U;

}  // namespace

Runs::Finder::Finder(Site& site, u32 key_bytes, const std::string& variant,
                     kernels::TileShape shape, u32 states_per_tile, u64 most_keys)
    : tiled_(site.context(), "runs", concat(key_bytes > 4 ? "u64_" : "u32_", variant), shape),
      states_per_tile_(states_per_tile) {
  site.reserve_tile_states(states_of(tiled_.tiles(most_keys)));
}

void Runs::Finder::launch(const Workspace& space, const RunsJob& job,
                          const kernels::RunValues& values) const {
  const u32 blocks = tiled_.tiles(job.n.most);
  space.stream().launch(tiled_.kernel(), blocks,
                        {job, space.tile_states(states_of(blocks)),
                         tiled_.prefetch_tiles(job.key_bytes + values.format.bytes) *
                             kernels::kRunsPrefetchPercent / 100,
                         values});
}

Runs::Reducer::Reducer(Site& site, const Groups::Kind& kind, u64 most_keys)
    : offset_bytes(most_keys > kMostCounted ? 8 : 4),
      offsets(site.reserve((most_keys + 1) * offset_bytes)),
      count(site.reserve(sizeof(std::size_t))),
      groups(site.phase(), kind, {most_keys, true, false}) {}

Runs::Runs(Site site, u32 key_bytes, const std::optional<Monoid>& of_values, u64 most_keys,
           const std::shared_ptr<const UserOperator>& user)
    : of_values_(of_values),
      tuning_(kernels::runs_tuning(key_bytes)),
      small_(site, key_bytes, "small", tuning_.small, 1, std::min(most_keys, tuning_.small_limit)),
      large_(site, key_bytes, "large", tuning_.large, 1, most_keys) {
  if (most_keys > kMostCounted) huge_.emplace(site, key_bytes, "huge", tuning_.large, 2, most_keys);
  if (!of_values) return;
  if (of_values->op == Operator::kAdd && !user && site.on_gpu()) {
    const Datatype number = of_values->number_type();
    adder_.emplace(site, key_bytes, concat("add_", number.arithmetic_name()),
                   kernels::run_sums_shape(key_bytes, number.bytes), 2,
                   std::min(most_keys, kMostCounted));
  }
  if (!adder_ || huge_)
    reducer_.emplace(site, Groups::Kind{Groups::Verb::kReduce, *of_values, false, false, user},
                     most_keys);
}

void Runs::find(const Workspace& space, const RunsJob& job) const {
  if (!space.on_gpu()) return cpu::runs(job);
  const u64 n = job.n.most;
  (n <= tuning_.small_limit ? small_ : n <= kMostCounted ? large_ : *huge_).launch(space, job, {});
}

void Runs::run(const Workspace& space, const Request& request) const {
  RunsJob job = request.job;
  if (request.results == nullptr) return find(space, job);
  if (adder_ && job.n.most <= kMostCounted) {
    return adder_->launch(space, job,
                          {request.values, request.results, NumberFormat::of(of_values_->type),
                           NumberFormat::of(of_values_->result)});
  }
  if (job.offsets.items == nullptr)
    job.offsets = {space.at(reducer_->offsets), reducer_->offset_bytes};
  if (job.count == nullptr) job.count = space.at<std::size_t>(reducer_->count);
  find(space, job);
  const Segments runs{
      {job.n.most}, {job.n.most, job.count}, 0, job.offsets.items, job.offsets.bytes};
  reducer_->groups.run(space, {request.results, request.values, {runs}});
}

}  // namespace cudpp::step
