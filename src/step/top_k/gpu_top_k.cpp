#include "step/top_k/gpu_top_k.hpp"

#include <bit>

#include "kernels/tuning/top_k.hpp"

namespace cudpp::step {
namespace {

using kernels::kKeysPerListEntry;
using kernels::kTopKTilesAlone;
using kernels::kWarpSize;
using kernels::TopKParams;

constexpr u32 kDeclaredSharedBytes = 3072;  // At least what the kernels declare.

// A small block leaves a ragged segment of more tiles than this to large ones. Its sample is small
// too, so a bracket with two ends keeps up to a fifth of the keys, and those must fit in one tile.
constexpr u32 tiles_of_small_block(u32 threads, bool sorts_in_passing) {
  return sorts_in_passing ? 16 : threads < 256 ? 4 : threads < 512 ? 6 : kTopKTilesAlone;
}

}  // namespace

GpuTopK::GpuTopK(Site& site, bool is_wide, const TopKRoom& room, const TopKLimits& limits)
    : shape_(kernels::top_k_shape(is_wide)),
      entry_bytes_(is_wide ? 16 : 8),
      most_capacity_((site.context()->device().block_shared_bytes - kDeclaredSharedBytes) /
                     (2 * entry_bytes_)),
      caution_(limits.caution),
      select_{site.context()->function("top_k", is_wide ? "top_k_wide" : "top_k_narrow",
                                       2 * capacity_of(shape_.threads) * entry_bytes_)},
      short_rows_(site.context(), "top_k", is_wide ? "short_wide" : "short_narrow",
                  kernels::kTopKShortRowsShape),
      warp_rows_(is_wide ? nullptr : site.context(), "top_k", "warp_rows", kernels::kTopKWarpRows),
      winners_(site.context(), "top_k", "winners", kernels::kTopKWinnersShape) {
  shape_.threads = std::min(shape_.threads, limits.threads);
  const u64 n = room.items;
  const u64 shared = std::min(room.segments, n / (longest_unshared(false) + 1));
  list_entries_ = shared != 0 ? n / kKeysPerListEntry : 0;
  u64 tallies = shared;
  if (room.is_ragged) {
    // A tally for each part, which has at least two tiles unless it is its segment's last.
    const u64 least_long =
        u64{kWarpSize} * shape_.items_per_thread * tiles_of_small_block(kWarpSize, false);
    tallies = std::min(room.segments, n / least_long) + n / (u64{2} * shape_.items());
    list_entries_ = tallies != 0 ? n / kKeysPerListEntry : 0;
    long_parts_ = site.reserve(tallies * sizeof(kernels::LongPart));
    claims_ = site.reserve(tallies != 0 ? sizeof(kernels::Claims) : 0);
  } else if (room.k && *room.k <= most_sorted_in_passing()) {
    // A bracket with no lower end keeps a few times k, and the keys that a few samples stand for.
    // Those are a smaller share of a long row than of a short one.
    list_entries_ = std::min(
        {list_entries_, n / 10 + shared * 4 * *room.k, n / 32 + shared * 6 * shape_.items()});
  }
  site.reserve_zeros(tallies * sizeof(kernels::Tally));
  shortlists_ = site.reserve(tallies * kernels::kMostTopKLevels * sizeof(kernels::Sifted));
  lists_ = site.reserve(list_entries_ * entry_bytes_);
}

u32 GpuTopK::capacity_of(u32 threads) const {
  return std::min(threads * shape_.items_per_thread, most_capacity_);
}

u32 GpuTopK::threads_for(u64 items) const {
  const u64 threads = std::bit_ceil(ceil_div(items, shape_.items_per_thread));
  return static_cast<u32>(std::clamp<u64>(threads, kWarpSize, shape_.threads));
}

// What a bracket keeps of a longer segment might not fit on chip.
u64 GpuTopK::longest_unshared(bool sorts_in_passing) const {
  return u64{shape_.items()} * kTopKTilesAlone * (sorts_in_passing ? 4 : 1);
}

// As many as the longest segment is likely to need. One too few or too many costs only time.
u32 GpuTopK::levels_for(const TopKJob& job) const {
  const u64 wanted = std::min(job.k, most_sorted_in_passing());
  u32 levels = 0;
  for (u64 left = job.segments.length.most;
       left > longest_unshared(false) && levels < kernels::kMostTopKLevels; ++levels)
    left =
        job.sorts_in_passing() ? left / 384 + 2 * wanted : left / shape_.items_per_thread * 7 / 8;
  return std::max(levels, 1U);
}

void GpuTopK::select(const Workspace& space, const TopKJob& job) const {
  const Segments& segments = job.segments;
  const u64 length = segments.length.most;
  const bool has_rows = !segments.is_ragged() && segments.count.most > 1;
  constexpr kernels::TileShape kWarpRows = kernels::kTopKWarpRows.large;
  if (has_rows && entry_bytes_ == sizeof(u64) && length > kWarpSize &&
      length <= u64{kWarpSize} * kWarpRows.items_per_thread &&
      job.places_in(length).end <= kernels::kTopKWarpPlaces) {
    const auto blocks = static_cast<u32>(ceil_div(segments.count.most, kWarpRows.warps()));
    return space.stream().launch(warp_rows_.for_items(length).kernel(), blocks, job);
  }
  if (has_rows && length - 1 < kernels::kTopKShortRow) {
    const u64 rows = kernels::kTopKShortRowsShape.items() / length;
    const auto blocks = static_cast<u32>(ceil_div(segments.count.most, rows));
    return space.stream().launch(short_rows_.kernel(), blocks, job);
  }
  TopKParams params{};
  params.job = job;
  params.parts = 1;
  params.caution = caution_;
  params.shortlists = space.at<kernels::Sifted>(shortlists_);
  params.lists = space.at(lists_);
  segments.is_ragged() ? select_in_segments(space, params) : select_in_rows(space, params);
}

// Blocks share a row if that fills the GPU without a second wave, or if they must.
void GpuTopK::select_in_rows(const Workspace& space, TopKParams& params) const {
  const u64 length = params.job.segments.length.most;
  const u64 rows = params.job.segments.count.most;
  u64 parts = 1;
  if (length > longest_unshared(false)) {
    parts = std::clamp<u64>(u64{space.multiprocessors()} * shape_.blocks_per_sm / rows,
                            length > longest_unshared(params.job.sorts_in_passing()) ? 2 : 1,
                            length / (u64{2} * shape_.items()));
  }
  params.tasks = TopKParams::Tasks::kRows;
  if (parts == 1) {
    // With rows to spare, smaller blocks repeat less of the fixed work.
    const bool is_crowded =
        params.job.sorts_in_passing() && rows >= u64{4} * space.multiprocessors();
    const u64 tile = is_crowded ? std::max(length / tiles_of_small_block(0, true),
                                           std::min(length, 16 * params.job.k))
                                : length;
    return launch(space, params, threads_for(tile), rows);
  }
  params.parts = static_cast<u32>(parts);
  params.list_entries = list_entries_ / rows;
  launch_levels(space, params, rows, rows * parts);
}

// Blocks that suit the average segment finish the short ones, and enrol the rest for large blocks.
void GpuTopK::select_in_segments(const Workspace& space, TopKParams& params) const {
  const TopKJob& job = params.job;
  const u64 n = job.segments.length.most;
  const u64 count = job.segments.count.most;
  const u32 threads =
      threads_for(std::max(2 * (n / count), job.sorts_in_passing() ? 2 * std::min(job.k, n) : 0));
  const u64 resident = u64{space.multiprocessors()} * shape_.blocks_per_sm;
  params.tasks = TopKParams::Tasks::kSegments;
  params.longest_alone = std::min(u64{threads} * shape_.items_per_thread *
                                      tiles_of_small_block(threads, job.sorts_in_passing()),
                                  longest_unshared(false));
  if (n <= params.longest_alone) return launch(space, params, threads, count);

  params.part_items =
      std::clamp(n / resident, u64{2} * shape_.items(), longest_unshared(job.sorts_in_passing()));
  params.most_long_parts = std::min(count, n / params.longest_alone) + n / params.part_items;
  params.long_parts = space.at<kernels::LongPart>(long_parts_);
  params.claims = space.at<kernels::Claims>(claims_);
  params.list_entries = list_entries_;
  space.stream().zero(params.claims, sizeof(kernels::Claims));
  launch(space, params, threads, count);
  params.tasks = TopKParams::Tasks::kLongSegments;
  launch_levels(space, params, params.most_long_parts, std::min(params.most_long_parts, resident));
}

void GpuTopK::launch_levels(const Workspace& space, TopKParams& params, u64 tallies,
                            u64 blocks) const {
  params.tallies = space.zeros<kernels::Tally>(tallies);
  params.levels = levels_for(params.job);
  for (; params.level < params.levels; ++params.level)
    launch(space, params, shape_.threads, blocks);
}

// With very many tasks, each block takes several.
void GpuTopK::launch(const Workspace& space, TopKParams& params, u32 threads, u64 tasks) const {
  constexpr u64 kMostBlocksPerMultiprocessor = 128;
  params.capacity = capacity_of(threads);
  const u64 blocks = std::min(tasks, space.multiprocessors() * kMostBlocksPerMultiprocessor);
  space.stream().launch(
      select_, {static_cast<u32>(blocks), threads, 2 * params.capacity * entry_bytes_}, params);
}

void GpuTopK::write_winners(const Workspace& space, const TopKJob& job) const {
  const u64 tiles = ceil_div(job.segments.count.most * job.k, kernels::kTopKWinnersShape.items());
  space.stream().launch(winners_.kernel(),
                        static_cast<u32>(std::min<u64>(tiles, winners_.resident_blocks(space))),
                        job);
}

}  // namespace cudpp::step
