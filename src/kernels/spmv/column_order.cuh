// The product for scattered columns. A block keeps the sums of many rows in shared memory and
// visits their nonzeros in column order, so that neighbouring lanes share sectors of x and all
// blocks want the same part of x at about the same time.
//
// Teams of warps take turns: one adds its batch while the loads of the others are in flight. No
// slot appears twice in a batch, so there are no atomics, and the order of addition is fixed.
#pragma once

#include "kernels/spmv/row_sums.cuh"

namespace cudpp::kernels {

template <class T, bool SharedValue>
class ColumnOrderBlock {
 public:
  CUDPP_DEVICE static void multiply(const ColumnOrderParams& params) {
    const ColumnOrderTile tile = params.tiles[block_index()];
    const RowWriter<T> writer(params.product, params.rows, tile.rows);
    T* slots = launch_memory<T>(0);
    add_batches(params, tile, slots);
    const auto loaded = writer.template load<8>();
    add_extra_slots(params.extras + tile.first_extra, tile, slots);
    writer.template store<8>(slots + kPaddingSlots, loaded);
  }

 private:
  static constexpr u32 kThreads = kSpmvColumnOrderShape.threads;
  static constexpr u32 kWarps = kSpmvColumnOrderShape.warps();
  static constexpr u32 kItems = kSpmvColumnOrderShape.items_per_thread;
  static constexpr u32 kPaddingSlots = team_threads(sizeof(T));
  static constexpr u32 kTeamWarps = team_threads(sizeof(T)) / kWarpSize;

  struct Entries {
    u32 first_column;
    std::array<u32, kItems> entries;
  };

  // A thread's part of a batch.
  struct Share {
    std::array<u32, kItems> slots;
    std::array<T, kItems> values;
    std::array<T, kItems> gathered;
  };

  CUDPP_DEVICE static Entries load_entries(const ColumnOrderParams& params, u64 group) {
    return {
        load_constant(params.first_columns + group),
        load_interleaved<kItems>(params.entries + group * kGroupEntries, kWarpSize, lane_index())};
  }

  // Padding leaves `gathered` as it was.
  CUDPP_DEVICE static void load_share(const ColumnOrderParams& params, u64 group,
                                      const Entries& loaded, Share& share) {
    const T* x = global_array<const T>(params.product.x, loaded.first_column);
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) {
      share.slots[i] = opaque(loaded.entries[i] % kMostSlots);
      if (share.slots[i] >= kPaddingSlots) {
        share.gathered[i] = load_constant(x + (loaded.entries[i] >> kSlotBits));
      }
    }
    share.values = load_values<kItems, T, SharedValue>(params.values, group * kGroupEntries,
                                                       kWarpSize, lane_index());
  }

  CUDPP_DEVICE static void add(const Share& share, T* slots) {
    std::array<T, kItems> sums;
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) sums[i] = slots[share.slots[i]];
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) {
      slots[share.slots[i]] = multiply_add(share.values[i], share.gathered[i], sums[i]);
    }
  }

  // Every warp passes one barrier for each batch, and one more.
  CUDPP_DEVICE static void add_batches(const ColumnOrderParams& params, const ColumnOrderTile& tile,
                                       T* slots) {
    u32 passed = 0;
    const auto pass_barriers_until = [&](u32 count) {
      CUDPP_NO_UNROLL
      for (; passed < count; ++passed) sync_block_anywhere();
    };
    Entries next{};
    if (warp_index() < tile.groups) next = load_entries(params, tile.first_group + warp_index());
    for (u32 slot = thread_index(); slot < tile.slots; slot += kThreads) slots[slot] = T{0};
    Share share{};
    CUDPP_NO_UNROLL
    for (u32 group = warp_index(); group < tile.groups; group += kWarps) {
      load_share(params, tile.first_group + group, next, share);
      next = load_entries(params, tile.first_group + std::min(group + kWarps, tile.groups - 1));
      pass_barriers_until(group / kTeamWarps + 1);
      add(share, slots);
      sync_block_anywhere();
      ++passed;
    }
    pass_barriers_until((tile.groups + kTeamWarps - 1) / kTeamWarps + 1);
  }

  CUDPP_DEVICE static void add_extra_slots(const ExtraSlots* extras, const ColumnOrderTile& tile,
                                           T* slots) {
    for (u32 i = thread_index(); i < tile.short_extras; i += kThreads) {
      const ExtraSlots extra = load_constant(extras + i);
      const u32 end = load_constant(extras + i + 1).first;
      T sum = slots[extra.own];
      for (u32 slot = extra.first; slot < end; ++slot) sum += slots[slot];
      slots[extra.own] = sum;
    }
    for (u32 i = tile.short_extras + warp_index(); i < tile.extras; i += kWarps) {
      const ExtraSlots extra = load_constant(extras + i);
      const u32 end = load_constant(extras + i + 1).first;
      T sum{0};
      for (u32 slot = extra.first + lane_index(); slot < end; slot += kWarpSize) sum += slots[slot];
      sum = warp_inclusive_scan<Add<T>>(sum);
      if (lane_index() == kWarpSize - 1) slots[extra.own] += sum;
    }
  }
};

}  // namespace cudpp::kernels
