#include "step/sort/shapes.hpp"

#include <algorithm>
#include <bit>

#include "kernels/tuning/sort.hpp"

namespace cudpp::step {
namespace {

using kernels::kLayoutGapBytes;
using kernels::kMostBuckets;
using kernels::kTileStep;

constexpr u32 kMostThreads = kernels::sort_shape(1, false).threads;
constexpr u32 kSystemBytes = 1024;  // Of shared memory, for each resident block.

u32 counter_bytes(u32 threads) { return threads * kernels::kBinsPerThread * u32{sizeof(u16)}; }

SortBlock lay_out_block(SortItems items, u32 threads, u32 capacity) {
  u32 bytes = kernels::kKeysOffset - kLayoutGapBytes;
  const auto take = [&](u32 size) {
    const u32 start = bytes + kLayoutGapBytes;
    bytes = start + static_cast<u32>(round_up(size, kLayoutGapBytes));
    return start;
  };
  const u32 code_bytes = std::max(items.key_bytes, u32{sizeof(u32)});
  const u32 places = capacity + kernels::kStageGuards;
  kernels::SortLayout layout{};
  layout.warp_bits = static_cast<u32>(std::countr_zero(threads / kernels::kWarpSize));
  layout.capacity = capacity;
  take(places * code_bytes);
  layout.origins = take(items.tagged ? places * u32{sizeof(u16)} : 0);
  layout.values = take(capacity * items.value_bytes);
  const u32 sample_start = kernels::kKeysOffset + kernels::kSortMostInOneBin * code_bytes;
  bytes = std::max(bytes, sample_start + 2 * kernels::kSortSmallSample * code_bytes);
  layout.most_samples = std::min(threads * kernels::sort_sample_rows(items.key_bytes),
                                 (bytes - sample_start) / code_bytes / 2);
  layout.counters = take(counter_bytes(threads));
  layout.marks = take(capacity / kernels::kWarpSize * kernels::kMarkBytesPerRow);
  return {threads, bytes, 1, layout};
}

// Their counters must leave room for the items.
u32 most_threads(const driver::Device& device) {
  return counter_bytes(kMostThreads) <= device.block_shared_bytes / 4 ? kMostThreads
                                                                      : kMostThreads / 2;
}

// With the largest capacity for which that many fit in an SM.
SortBlock fill_block(const driver::Device& device, SortItems items, const SortLimits& limits,
                     u32 threads, u32 per_multiprocessor) {
  const u32 budget = (device.block_shared_bytes + kSystemBytes) / per_multiprocessor - kSystemBytes;
  const auto bytes_for = [&](u32 steps) {
    return lay_out_block(items, threads, steps * kTileStep).shared_bytes;
  };
  constexpr u32 kSome = 8;
  const u32 fitting =
      kSome + (budget - bytes_for(kSome)) / (bytes_for(kSome + 1) - bytes_for(kSome));
  const u32 rows = kernels::sort_shape(items.key_bytes, items.tagged).items_per_thread;
  SortBlock block = lay_out_block(items, threads,
                                  std::min({fitting * kTileStep, threads * rows, limits.capacity}));
  block.per_multiprocessor = per_multiprocessor;
  return block;
}

u32 levels_for(u64 length, const SortBlock& block) {
  if (length <= block.layout.capacity) return 0;
  const u64 buckets =
      ceil_div(length * 100, u64{block.layout.capacity} * kernels::kSortSampledPercent);
  return buckets <= kMostBuckets ? 1 : buckets <= kMostBuckets * kMostBuckets * 7 / 8 ? 2 : 3;
}

}  // namespace

SortBlock SortBlock::usual(const driver::Device& device, SortItems items,
                           const SortLimits& limits) {
  constexpr u32 kThreads = kMostThreads / 2;
  return fill_block(device, items, limits, kThreads, most_threads(device) / kThreads);
}

SortBlock SortBlock::best(const driver::Device& device, SortItems items, const SortLimits& limits,
                          const Segments& segments) {
  const u64 n = segments.most_items();
  if (n <= kernels::kSortMostInOneBlock) {
    const u32 threads = std::min(kernels::sort_threads_for(n), most_threads(device));
    // It asks for no more shared memory than it needs, so that others can share its SM.
    SortLimits snug = limits;
    snug.capacity = std::min(limits.capacity, static_cast<u32>(round_up(n, kTileStep)));
    const SortBlock alone = fill_block(device, items, snug, threads, 1);
    if (n <= alone.layout.capacity) return alone;
  }
  const SortBlock pair = usual(device, items, limits);
  const SortBlock large = fill_block(device, items, limits, most_threads(device), 1);
  const u64 length = segments.length.most;
  const bool is_one_block = n <= large.layout.capacity;
  return !segments.is_ragged() && !is_one_block &&
                 levels_for(length, large) < levels_for(length, pair)
             ? large
             : pair;
}

u32 SortBlock::least_tile() const { return std::min(kernels::kSortLeastTile, layout.capacity); }

SortTables::SortTables(const Load& load, const SortBlock& block, u32 most_buckets, u64 bytes)
    : load_(load), block_(block), most_buckets_{most_buckets, most_buckets} {
  constexpr u32 kFewestBuckets = 4;
  // One level is enough for keys of a byte, so theirs is the last to give way.
  while (this->bytes() > bytes && std::max(most_buckets_[0], most_buckets_[1]) > kFewestBuckets) {
    const bool is_second = load.key_bytes == 1 ? most_buckets_[0] > kFewestBuckets
                                               : most_buckets_[0] >= most_buckets_[1];
    u32& lowered = most_buckets_[is_second ? 0 : 1];
    lowered = std::max(lowered * 7 / 8, kFewestBuckets);
  }
}

// These hold for any smaller count too. Each part has a block's worth of items to itself, or else
// comes from a part that had as much for each of its buckets.
kernels::LevelCounts SortTables::limits(u32 parity) const {
  const u32 capacity = block_.layout.capacity;
  const auto pieces = [&](u32 each) {
    return std::min(load_.items / capacity + load_.workers, load_.items / block_.least_tile()) *
               each +
           each;
  };
  const u64 ranks = load_.key_bytes == 1 ? load_.segments * kMostBuckets : ~u64{0};
  const u64 parts = std::min(load_.items / capacity, ranks);
  const u64 buckets = std::min(pieces(kernels::kMostBucketsInBlock), ranks) + parts;
  const auto narrow = [](u64 count) { return static_cast<u32>(std::min<u64>(count, ~0U)); };
  return {narrow(parts), narrow(pieces(1) + parts), narrow(buckets),
          narrow(pieces(most_buckets_[parity] + 1) + buckets + parts)};
}

template <class Take>
void SortTables::for_each_table(kernels::SortParams& params, Take take) const {
  take(params.tiles, limits(0).tiles);
  for (u32 parity = 0; parity < 2; ++parity) {
    kernels::LevelTables& tables = params.tables.at(parity);
    tables.limits = limits(parity);
    tables.most_buckets = most_buckets_.at(parity);
    take(tables.parts, tables.limits.parts);
    take(tables.buckets, tables.limits.buckets);
    take(tables.starts, tables.limits.starts);
  }
}

u64 SortTables::bytes() const {
  kernels::SortParams params{};
  u64 total = 0;
  for_each_table(params, [&]<class T>(T* /*table*/, u64 count) {
    total += round_up(count * sizeof(T), alignof(kernels::Part));
  });
  return total;
}

void SortTables::lay_out(u8* memory, kernels::SortParams& params) const {
  for_each_table(params, [&]<class T>(T*& table, u64 count) {
    table = reinterpret_cast<T*>(memory);
    memory += round_up(count * sizeof(T), alignof(kernels::Part));
  });
}

}  // namespace cudpp::step
