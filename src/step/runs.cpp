#include "step/runs.hpp"

#include "kernels/tuning/runs.hpp"

namespace cudpp::step {
namespace {

u64 run_states(u32 blocks, bool adds) {
  return blocks > 1 ? blocks * (sizeof(RunsJob::Seen) / sizeof(u64) + (adds ? 1 : 0)) : 0;
}

void launch(const Workspace& space, const TiledKernel<kernels::RunsParams>& tiled,
            const RunsJob& job, const kernels::RunValues& sums) {
  const u32 blocks = tiled.tiles(job.n.most);
  space.stream().launch(tiled.kernel(), blocks,
                        {job, space.tile_states(run_states(blocks, sums.results != nullptr)),
                         tiled.prefetch_tiles(job.key_bytes + sums.format.bytes), sums});
}

}  // namespace

Runs::Reducer::Reducer(Site& site, Monoid monoid, u64 most_keys)
    : offset_bytes(most_keys > ~0U ? 8 : 4),
      offsets(site.reserve((most_keys + 1) * offset_bytes)),
      count(site.reserve(sizeof(std::size_t))),
      groups(site.phase(), {Groups::Verb::kReduce, monoid}, {most_keys, true, false}) {}

Runs::Runs(Site site, const std::optional<Monoid>& of_values, u64 most_keys)
    : finder_(site.context(), "runs", "alone", kernels::kRunsShape) {
  if (of_values && of_values->op == Operator::kAdd && site.on_gpu()) {
    const std::string name = concat("add_", of_values->number_type().arithmetic_name());
    adder_.emplace(Adder{{site.context(), "runs", name, kernels::kRunsShape}, *of_values});
  }
  site.reserve_tile_states(run_states(finder_.tiles(most_keys), adder_.has_value()));
  if (of_values && !adder_) reducer_.emplace(site, *of_values, most_keys);
}

void Runs::find(const Workspace& space, const RunsJob& job) const {
  space.on_gpu() ? launch(space, finder_, job, {}) : cpu::runs(job);
}

void Runs::run(const Workspace& space, const Request& request) const {
  RunsJob job = request.job;
  if (request.results == nullptr) return find(space, job);
  if (adder_) {
    return launch(space, adder_->kernel, job,
                  {request.values, request.results, NumberFormat::of(adder_->monoid.type),
                   NumberFormat::of(adder_->monoid.result)});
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
