// One stable pass of the sort. A tile orders its keys by digit in shared memory, learns by
// look-back where each digit's run belongs, and writes the runs out.
#pragma once

#include "kernels/common/block.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/sort/digit_look_back.cuh"

namespace cudpp::kernels {

template <class Key, bool Pairs, TileShape Shape>
class SortPass {
 public:
  CUDPP_DEVICE static void run(const SortPassParams& params) {
    const SortPass pass(params);
    const Words codes = pass.load_codes();
    const Run run = pass.count_digits(codes);
    const Words places = pass.stage_codes(codes);
    Words values{};
    if constexpr (Pairs) values = pass.tile_.load(params.values_in, 0U);
    pass.find_destinations(run);
    const Words digits = pass.write_keys();
    if constexpr (Pairs) pass.write_values(values, places, digits);
  }

 private:
  using StripedTile = Tile<Shape, 1>;
  static constexpr u32 kThreadItems = Shape.items_per_thread;
  using Words = std::array<u32, kThreadItems>;
  static_assert(Shape.threads >= kDigitValues, "Thread d looks after digit d");

  struct Storage {
    std::array<u32, Shape.items()> staged;  // Encoded keys in digit order, then their values.
    std::array<std::array<u32, kDigitValues>, Shape.warps()> cursors;
    std::array<u64, kDigitValues> shifts;  // From a place in `staged` to one in the output.
    WarpTotals<u32, Shape> tile_totals;
    WarpTotals<u64, Shape> global_totals;
  };

  // The keys of the tile that have this thread's digit.
  struct Run {
    u32 start;
    u32 count;
  };

  CUDPP_DEVICE explicit SortPass(const SortPassParams& params)
      : params_(params), storage_(shared_memory<Storage>()), tile_(tile_at(block_index())) {}

  CUDPP_DEVICE StripedTile tile_at(u32 block) const {
    return {u64{block} * Shape.items(), params_.n};
  }

  CUDPP_DEVICE static bool owns_digit() { return thread_index() < kDigitValues; }

  // Padding sorts after every real key of the last tile, and is never written.
  CUDPP_DEVICE Words load_codes() const {
    const auto* in = static_cast<const Key*>(params_.keys_in);
    const auto keys = tile_.load(in, params_.order.decode(static_cast<Key>(~Key{0})));
    if (prefetches(params_.prefetch_tiles)) {
      const StripedTile ahead = tile_at(block_index() + params_.prefetch_tiles);
      ahead.prefetch(in);
      if constexpr (Pairs) ahead.prefetch(params_.values_in);
    }
    Words codes;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) codes[item] = params_.order.encode(keys[item]);
    return codes;
  }

  // Posts the counts before the slower ranking, so that later tiles seldom wait. Leaves each warp's
  // cursors at the places of its first keys.
  CUDPP_DEVICE Run count_digits(const Words& codes) const {
    auto& counts = storage_.cursors[warp_index()];
    CUDPP_UNROLL
    for (u32 first = 0; first < kDigitValues; first += kWarpSize) counts[first + lane_index()] = 0;
    sync_warp();
    CUDPP_UNROLL
    for (const u32 code : codes) atomic_add(&counts[params_.digit.of(code)], 1U);
    sync_block();

    u32 count = 0;
    if (owns_digit()) {
      CUDPP_UNROLL
      for (const auto& warp_counts : storage_.cursors) count += warp_counts[thread_index()];
      if (block_index() > 0) DigitLookBack(params_, thread_index()).post_count(count);
    }
    const u32 start = block_scan<Add<u32>>(count, storage_.tile_totals).before;
    if (owns_digit()) {
      u32 cursor = start;
      CUDPP_UNROLL
      for (auto& warp_cursors : storage_.cursors) {
        const u32 warp_count = warp_cursors[thread_index()];
        warp_cursors[thread_index()] = cursor;
        cursor += warp_count;
      }
    }
    sync_block();
    return {start, count};
  }

  CUDPP_DEVICE static u32 lanes_with_same(u32 digit) {
    u32 lanes = ~0U;
    CUDPP_UNROLL
    for (u32 bit = 0; bit < kDigitBits; ++bit) lanes &= lanes_agreeing_in(digit, 1U << bit);
    return lanes;
  }

  // Returns where each key went.
  CUDPP_DEVICE Words stage_codes(const Words& codes) const {
    auto& cursors = storage_.cursors[warp_index()];
    Words places;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      const u32 digit = params_.digit.of(codes[item]);
      const u32 peers = lanes_with_same(digit);
      places[item] = cursors[digit] + count_ones(peers & lower_lanes());
      sync_warp();
      if (peers >> lane_index() == 1) cursors[digit] = places[item] + 1;  // The highest peer.
      sync_warp();
      storage_.staged[places[item]] = codes[item];
    }
    return places;
  }

  CUDPP_DEVICE void find_destinations(Run run) const {
    u64 destination = 0;
    if (block_index() == 0) {
      const u64 count = owns_digit() ? params_.digit_counts[thread_index()] : 0;
      destination = block_scan<Add<u64>>(count, storage_.global_totals).before;
    }
    if (owns_digit()) {
      const DigitLookBack look_back(params_, thread_index());
      if (block_index() > 0) destination = look_back.find_start();
      look_back.post_end(destination + run.count);
      storage_.shifts[thread_index()] = destination - run.start;
    }
    sync_block();
  }

  // Returns the digits of the keys that this thread wrote.
  CUDPP_DEVICE Words write_keys() const {
    Words digits;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      const u32 place = item * Shape.threads + thread_index();
      const auto code = static_cast<Key>(storage_.staged[place]);
      digits[item] = params_.digit.of(code);
      write(static_cast<Key*>(params_.keys_out), place, digits[item], params_.order.decode(code));
    }
    return digits;
  }

  CUDPP_DEVICE void write_values(const Words& values, const Words& places,
                                 const Words& digits) const {
    sync_block();
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) storage_.staged[places[item]] = values[item];
    sync_block();
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      const u32 place = item * Shape.threads + thread_index();
      write(params_.values_out, place, digits[item], storage_.staged[place]);
    }
  }

  template <class T>
  CUDPP_DEVICE void write(T* out, u32 place, u32 digit, T item) const {
    const u64 destination = storage_.shifts[digit] + place;
    if (place < tile_.count()) out[destination] = item;
  }

  const SortPassParams& params_;
  Storage& storage_;
  StripedTile tile_;
};

}  // namespace cudpp::kernels
