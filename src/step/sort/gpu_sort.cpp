#include "step/sort/gpu_sort.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "kernels/tuning/sort.hpp"

namespace cudpp::step {
namespace {

// It keeps the indices of the tables, and the sums of one thread, within 32 bits.
constexpr u64 kMostSortedItems = u64{1} << 36;

// One SM is left out, since another kernel may hold it.
u32 workers_of(const SortBlock& block, u32 multiprocessors) {
  return std::max(multiprocessors - 1, 1U) * block.per_multiprocessor;
}

// A root takes enough to fill a block, or less if that leaves blocks without work.
u32 root_share(const Segments& segments, const SortBlock& block, u32 workers) {
  const u64 n = segments.most_items();
  const u32 capacity = block.layout.capacity;
  const u64 items = std::max<u64>(ceil_div(n, workers), block.least_tile());
  // The last segment of a ragged root runs past its share, and should usually fit all the same.
  if (segments.is_ragged()) return static_cast<u32>(std::min<u64>(items, capacity - capacity / 8));
  const u64 length = segments.length.most;
  const u64 addressable = (~0U >> 1) / std::max(segments.pitch, length);
  return static_cast<u32>(
      std::max<u64>(std::min({ceil_div(items, length), capacity / length, addressable}), 1));
}

std::array<kernels::Items, 4> sides_of(const SortJob& job) {
  const auto side = [&](const SortArrays& arrays, u32 value_bytes, bool pads_keys,
                        bool pads_values) {
    return kernels::Items{static_cast<u8*>(arrays.keys),
                          static_cast<u8*>(arrays.values),
                          arrays.keys != nullptr ? job.key_bytes : 0,
                          arrays.values != nullptr ? value_bytes : 0,
                          pads_keys,
                          pads_values};
  };
  return {side(job.in, job.value_bytes, true, true),
          side(job.out, job.out_value_bytes, job.keeps_keys, true),
          side(job.spare, job.value_bytes, false, false),
          side({job.keeps_keys ? job.out.keys : nullptr, job.out.values}, job.out_value_bytes, true,
               true)};
}

}  // namespace

GpuSort::GpuSort(Site& site, u32 key_bytes, const SortRoom& room, const SortLimits& limits)
    : device_(site.context()->device()),
      key_bytes_(key_bytes),
      limits_(limits),
      least_capacity_(
          SortBlock::usual(device_, {key_bytes, sizeof(u64), true}, limits).layout.capacity),
      bare_(load(*site.context(), "bare")),
      tagged_(load(*site.context(), "tagged")),
      table_bytes_(table_bytes(room)),
      tables_(site.reserve(table_bytes_)) {
  if (room.items > kMostSortedItems) {
    throw Error(Fault::kMemory, room.items, " items are more than a GPU can sort (the limit is ",
                kMostSortedItems, ")");
  }
  if (table_bytes_ != 0) site.reserve_task_board();
}

driver::Kernel<kernels::SortParams> GpuSort::load(driver::Context& context,
                                                  std::string_view kind) const {
  return {context.function("sort", concat("sort_", kind, key_bytes_ > 4 ? "_u64" : "_u32"),
                           device_.block_shared_bytes)};
}

// Within 5% and 1 MiB if it can be. The sort of a whole array may be given wider values later,
// whose blocks hold fewer items.
u64 GpuSort::table_bytes(const SortRoom& room) const {
  constexpr u64 kBytesForAnySize = 960U << 10;
  const SortItems widest{key_bytes_, room.segments == 1 ? u32{sizeof(u64)} : room.value_bytes,
                         true};
  if (room.items <= SortBlock::best(device_, widest, limits_, {{room.items}}).layout.capacity) {
    return 0;
  }
  const SortBlock block = SortBlock::usual(device_, widest, limits_);
  const SortTables::Load load{room.items, room.segments, key_bytes_,
                              workers_of(block, device_.multiprocessors)};
  const u64 affordable = room.items * (key_bytes_ + room.value_bytes) / 20 + kBytesForAnySize;
  return std::clamp(affordable, SortTables(load, block, limits_.buckets, 0).bytes(),
                    SortTables(load, block, limits_.buckets, ~u64{0}).bytes());
}

void GpuSort::launch(const Workspace& space, const SortJob& job) const {
  const Segments& segments = job.segments;
  const bool ranks_are_codes = !job.ties.are_numbers && job.ties.field == low_bits(8 * key_bytes_);
  const bool tagged =
      job.value_bytes != 0 || !ranks_are_codes || segments.is_ragged() || segments.count.most != 1;
  const SortBlock block =
      SortBlock::best(device_, {key_bytes_, job.value_bytes, tagged}, limits_, segments);
  const u32 workers = workers_of(block, space.multiprocessors());
  const u32 share = root_share(segments, block, workers);

  kernels::SortParams params{};
  params.job = job;
  params.sides = sides_of(job);
  params.ranks_are_codes = ranks_are_codes;
  params.layout = block.layout;
  params.grain =
      kernels::Grain::of(segments.most_items(), workers, block.layout.capacity, block.least_tile());
  params.widest_span = limits_.widest_span;
  params.roots = static_cast<u32>(
      ceil_div(segments.is_ragged() ? segments.length.most : segments.count.most, share));
  params.root_share = share;
  params.workers = workers;
  params.least_tile = block.least_tile();
  params.buckets_ahead = kernels::kSortKibibytesOfBlocksAhead * 1024 /
                         (block.layout.capacity * (key_bytes_ + job.value_bytes));
  params.sampled_levels = limits_.sampled_levels;

  u32 blocks = params.roots;
  if (segments.length.most > block.layout.capacity) {
    const u64 n = segments.most_items();
    SortTables({n, segments.count.most, key_bytes_, workers}, block, limits_.buckets, table_bytes_)
        .lay_out(space.at<u8>(tables_), params);
    params.board = space.task_board();
    // No more blocks than a small sort has tiles and buckets.
    blocks = static_cast<u32>(std::min<u64>(u64{space.multiprocessors()} * block.per_multiprocessor,
                                            2 * ceil_div(n, block.least_tile()) + 1));
  }
  space.stream().launch(tagged ? tagged_ : bare_, {blocks, block.threads, block.shared_bytes},
                        params);
}

}  // namespace cudpp::step
