// A block's keys in registers. Each warp has a stretch of them, in rows of one key a lane.
//
// Rows are visited a batch at a time, so that the accesses of a batch overlap. A warp keeps its
// final batch in the last rows however few it has, so only those rows need tests for a missing key.
#pragma once

#include "kernels/sort/items.cuh"

namespace cudpp::kernels {

template <class Code, u32 MostRows>
class Rows {
 public:
  static constexpr u32 kBatch = MostRows > 4 && MostRows % 4 == 0 ? 4 : 2;
  static constexpr u32 kTail = MostRows - kBatch;  // The first row of the final batch.
  static_assert(MostRows % kBatch == 0);

  // Starts to read keys. Nothing waits for them until they are used.
  CUDPP_DEVICE void load(const SortJob& job, const void* keys, u64 first, u32 count,
                         u32 warps = warp_count()) {
    const u32 stretch = (count + kBatchKeys * warps - 1) / (kBatchKeys * warps) * kBatchKeys;
    const u32 warp_first = warp_index() * stretch;
    first_ = warp_first + lane_index();
    warp_keys_ = std::min(count - std::min(count, warp_first), stretch);
    codes_ = {};  // Or the last keys would keep their registers up to here.
    with_key_type<Code>(job, [&]<class Key>(Key /*key*/) {
      const Key* mine = global_array<const Key>(keys, first + first_);
      for_each_row([&](u32 row) { codes_[row] = holds(row) ? mine[offset(row)] : 0; });
    });
  }

  CUDPP_DEVICE void encode(KeyOrder order) {
    if (order.is_plain()) return;
    for_each_row([&](u32 row) { codes_[row] = order.encode(codes_[row]); });
  }

  CUDPP_DEVICE void subtract(Code base) {
    if (base == 0) return;
    for_each_row([&](u32 row) { codes_[row] -= base; });
  }

  CUDPP_DEVICE Code& operator[](u32 row) { return codes_[row]; }
  CUDPP_DEVICE Code operator[](u32 row) const { return codes_[row]; }
  CUDPP_DEVICE u32 index(u32 row) const { return first_ + offset(row); }
  CUDPP_DEVICE u32 first_index() const { return first_; }
  CUDPP_DEVICE u32 warp_keys() const { return warp_keys_; }

  CUDPP_DEVICE bool holds(u32 row) const {
    return row < kTail || offset(row) + lane_index() < warp_keys_;
  }

  // Calls visit(first row) for each batch of the warp, in the keys' order.
  template <class Visit>
  CUDPP_DEVICE void for_each_batch(Visit visit) const {
    CUDPP_UNROLL
    for (u32 first = 0; first < kTail; first += kBatch) {
      if ((first + kBatch) * kWarpSize >= warp_keys_) break;
      visit(first);
    }
    if (warp_keys_ != 0) visit(kTail);
  }

  // All lanes visit a row, whether they hold a key of it or not.
  template <class Visit>
  CUDPP_DEVICE void for_each_row(Visit visit) const {
    for_each_batch([&](u32 first) {
      CUDPP_UNROLL
      for (u32 i = 0; i < kBatch; ++i) visit(first + i);
    });
  }

  template <class Visit>
  CUDPP_DEVICE void for_each_key(Visit visit) const {
    for_each_row([&](u32 row) {
      if (holds(row)) visit(row);
    });
  }

  // Calls put(row, place_of(row)) for each key, finding a batch's places before it uses any.
  template <class PlaceOf, class Put>
  CUDPP_DEVICE void deal(PlaceOf place_of, Put put) const {
    for_each_batch([&](u32 first) {
      std::array<u32, kBatch> places;
      CUDPP_UNROLL
      for (u32 i = 0; i < kBatch; ++i) places[i] = place_of(first + i);
      CUDPP_UNROLL
      for (u32 i = 0; i < kBatch; ++i) {
        if (holds(first + i)) put(first + i, places[i]);
      }
    });
  }

 private:
  static constexpr u32 kBatchKeys = kBatch * kWarpSize;

  CUDPP_DEVICE u32 offset(u32 row) const {
    if (row < kTail) return row * kWarpSize;
    return (warp_keys_ - 1) / kBatchKeys * kBatchKeys + (row - kTail) * kWarpSize;
  }

  std::array<Code, MostRows> codes_{};
  u32 first_ = 0;
  u32 warp_keys_ = 0;
};

}  // namespace cudpp::kernels
