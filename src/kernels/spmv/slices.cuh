// The product for rows of about equal length. A thread takes a row, so that neighbouring lanes read
// neighbouring items of x. Where rows repeat a few patterns, no column index is read at all.
#pragma once

#include "kernels/spmv/operands.cuh"

namespace cudpp::kernels {

template <class T>
class SlicesBlock {
 public:
  CUDPP_DEVICE static void multiply(const SlicesParams& params) {
    const u32 sharers = 1U << params.sharing_shift;
    const u32 share = warp_index() & (sharers - 1);
    const u32 slice = (block_index() * warp_count() + warp_index()) >> params.sharing_shift;
    const u32 row = slice * kWarpSize + lane_index();
    const bool stores = share == 0 && row < params.rows;
    const Output<T> y(params.product);
    const T loaded = stores ? y.load(row) : T{0};
    if (params.prefetch_blocks != 0 && thread_index() == 0) prefetch(params);

    const Share mine{row, share * kItems, sharers * kItems};
    T sum = params.pattern_lengths == nullptr ? sum_row<false, false>(params, mine)
            : params.slice_starts != nullptr  ? sum_row<true, false>(params, mine)
                                              : sum_row<true, true>(params, mine);
    if (sharers > 1) {
      auto& shares = shared_memory<std::array<T, kShape.threads>>();
      shares[thread_index()] = sum;
      sync_block();
      for (u32 i = 1; stores && i < sharers; ++i) sum += shares[thread_index() + i * kWarpSize];
    }
    if (stores) y.store(row, loaded, sum);
  }

 private:
  static constexpr TileShape kShape = spmv_slices_shape(sizeof(T));
  static constexpr u32 kItems = kShape.items_per_thread;

  // What one thread takes of a row: kItems from `first` on, and again every `step`.
  struct Share {
    u32 row;
    u32 first;
    u32 step;
  };

  // Short rows would spend much of their time waiting for these first loads. Only without sharing.
  CUDPP_DEVICE static void prefetch(const SlicesParams& params) {
    const u32 block = block_index() + params.prefetch_blocks;
    if (block + 1 >= block_count()) return;
    const u32 first_row = block * thread_count();
    Output<T>(params.product).prefetch(first_row, thread_count());
    prefetch_items(params.row_codes + first_row, thread_count());
    if (params.slice_starts != nullptr) {
      prefetch_items(params.slice_starts + first_row / kWarpSize, warp_count());
    }
  }

  template <class Item>
  CUDPP_DEVICE static std::array<Item, kItems> load_from_table(const Item* first) {
    constexpr u32 kWidth = kFullWidth<Item>;
    std::array<Item, kItems> items;
    CUDPP_UNROLL
    for (u32 item = 0; item < kItems; item += kWidth) {
      const auto vector =
          load_constant(reinterpret_cast<const Vector<Item, kWidth>*>(first + item));
      CUDPP_UNROLL
      for (u32 i = 0; i < kWidth; ++i) items[item + i] = vector.items[i];
    }
    return items;
  }

  template <class Item>
  CUDPP_DEVICE static std::array<Item, kItems> load_from_slice(const Item* array, u32 first,
                                                               u32 count) {
    const Item* mine = array + u64{first} * kWarpSize + lane_index();
    std::array<Item, kItems> items;
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i)
      items[i] = i < count ? load_and_evict(mine + i * kWarpSize) : Item{0};
    return items;
  }

  template <bool ColumnsInTable, bool ValuesInTable>
  CUDPP_DEVICE static T sum_row(const SlicesParams& params, Share share) {
    const auto* x = static_cast<const T*>(params.product.x);
    const auto* all_values = static_cast<const T*>(params.values);
    const u32 code = load_and_evict(params.row_codes + share.row);
    const u32 slice = share.row / kWarpSize;
    const u32 start = ValuesInTable ? 0 : load_constant(params.slice_starts + slice);
    const u32 end = ValuesInTable ? 0 : load_constant(params.slice_starts + slice + 1);
    const u32 length = ColumnsInTable ? load_constant(params.pattern_lengths + code) : code;
    const u32 in_table = code * params.stride;
    const u32 origin = ColumnsInTable ? share.row : 0;

    // The slice's width is known a load sooner than the pattern's length.
    const u32 width = ValuesInTable ? length : end - start;
    T sum{0};
    CUDPP_NO_UNROLL
    for (u32 first = share.first; first < width; first += share.step) {
      const auto values = ValuesInTable ? load_from_table(all_values + in_table + first)
                                        : load_from_slice(all_values, start + first, width - first);
      const auto columns = ColumnsInTable
                               ? load_from_table(params.columns + in_table + first)
                               : load_from_slice(params.columns, start + first, width - first);
      std::array<T, kItems> gathered;
      CUDPP_UNROLL
      for (u32 i = 0; i < kItems; ++i) {
        gathered[i] = first + i < length ? load_constant(x + (origin + columns[i])) : T{0};
      }
      CUDPP_UNROLL
      for (u32 i = 0; i < kItems; ++i) sum = multiply_add(values[i], gathered[i], sum);
    }
    return sum;
  }
};

}  // namespace cudpp::kernels
