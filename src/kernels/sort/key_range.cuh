// Finds the range of a block's or a grid's keys, and the bits in which they differ.
#pragma once

#include "kernels/common/grid.cuh"
#include "kernels/sort/rows.cuh"

namespace cudpp::kernels {

template <class Code>
CUDPP_DEVICE KeyRange<Code> range_of_nothing() {
  return {~Code{0}, ~Code{0}, 0, 0};
}

template <class Code>
CUDPP_DEVICE KeyRange<Code> range_of(Code code) {
  return {code, ~code, code, ~code};
}

template <class Code>
CUDPP_DEVICE KeyRange<Code> combined(KeyRange<Code> a, KeyRange<Code> b) {
  return {std::min(a.least, b.least), std::min(a.least_complement, b.least_complement),
          a.ones | b.ones, a.zeros | b.zeros};
}

template <class Code, u32 MostRows>
CUDPP_DEVICE KeyRange<Code> range_of(const Rows<Code, MostRows>& rows, Code field) {
  Code least = ~Code{0};
  Code most = 0;
  Code ones = 0;
  Code zeros = 0;
  rows.for_each_key([&](u32 row) {
    const Code code = rows[row] & field;
    least = std::min(least, code);
    most = std::max(most, code);
    ones |= code;
    zeros |= ~code;
  });
  return {least, ~most, ones, zeros};
}

CUDPP_DEVICE u64 warp_min(u64 wide) {
  const u32 high = warp_min(static_cast<u32>(wide >> 32));
  return u64{high} << 32 | warp_min(wide >> 32 == high ? static_cast<u32>(wide) : ~0U);
}

CUDPP_DEVICE u64 warp_or(u64 wide) {
  return move_words(wide, [](u32 word) { return warp_or(word); });
}

template <class Code>
CUDPP_DEVICE KeyRange<Code> warp_range(KeyRange<Code> mine) {
  return {warp_min(mine.least), warp_min(mine.least_complement), warp_or(mine.ones),
          warp_or(mine.zeros)};
}

// Has one barrier, and needs another before its next use.
template <class Code>
CUDPP_DEVICE KeyRange<Code> block_range(KeyRange<Code> mine) {
  auto& ranges = shared_memory<std::array<KeyRange<Code>, kWarpSize>>();
  const KeyRange<Code> in_warp = warp_range(mine);
  if (lane_index() == 0) ranges[warp_index()] = in_warp;
  sync_block();
  return warp_range(lane_index() < warp_count() ? ranges[lane_index()] : range_of_nothing<Code>());
}

// Has one barrier of the grid. The block has at least kMostGridBlocks threads.
template <class Code>
CUDPP_DEVICE KeyRange<Code> grid_range(KeyRange<Code> mine, BlockRanges& table) {
  const KeyRange<Code> own = block_range(mine);
  if (thread_index() == 0) {
    table[block_index()] = {own.least, own.least_complement, own.ones, own.zeros};
  }
  sync_grid();
  const KeyRange<u64> other =
      thread_index() < block_count() ? table[thread_index()] : range_of_nothing<u64>();
  return block_range<Code>({static_cast<Code>(other.least),
                            static_cast<Code>(other.least_complement),
                            static_cast<Code>(other.ones), static_cast<Code>(other.zeros)});
}

}  // namespace cudpp::kernels
