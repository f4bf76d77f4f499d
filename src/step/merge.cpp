#include "step/merge.hpp"

#include "kernels/tuning/merge.hpp"

namespace cudpp::step {

Merge::Merge(Site site, u32 key_bytes)
    : tiled_(site.context(), "merge", key_bytes > 4 ? "u64" : "u32",
             kernels::merge_shape(key_bytes)) {}

void Merge::run(const Workspace& space, const MergeJob& job) const {
  const u64 total = job.a.n.most + job.b.n.most;
  if (total == 0) return;
  if (!space.on_gpu()) return cpu::merge(job);
  // The kernel offsets these pointers even where it reads nothing, and an empty input's may be
  // null.
  MergeJob launched = job;
  if (job.a.n.most == 0) launched.a = {job.b.keys, job.b.values, job.a.n};
  if (job.b.n.most == 0) launched.b = {job.a.keys, job.a.values, job.b.n};
  // A block counts its outputs in 32 bits.
  const u32 filling = std::min(tiled_.tiles(total), tiled_.resident_blocks(space));
  space.stream().launch(tiled_.kernel(), std::max(filling, static_cast<u32>(total >> 30)),
                        launched);
}

}  // namespace cudpp::step
