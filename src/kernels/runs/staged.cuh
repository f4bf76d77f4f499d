// A warp's items in shared memory, where each lane has `Own` adjacent ones.
#pragma once

#include "kernels/common/copy.cuh"
#include "kernels/common/tile.cuh"

namespace cudpp::kernels {

template <class T, u32 Own>
class Staged {
 public:
  static constexpr u32 kItems = Own * kWarpSize;

  // A vector's gap after each lane's items keeps the lanes out of each other's banks.
  CUDPP_DEVICE T& operator[](u32 place) { return items_[place + place / Own * kWidth]; }

  // Starts to load `count` items of that size, of which there must be one. The last is repeated to
  // fill the rest. read(array, index) makes a T of a narrower item.
  template <class WithReader>
  CUDPP_DEVICE void start_load(const u8* array, u32 item_bytes, u32 count, WithReader with_reader) {
    const auto* items = reinterpret_cast<const T*>(array);
    if (item_bytes == sizeof(T) && count == kItems && is_aligned_for<Piece>(array)) {
      T* own = &(*this)[lane_index() * kWidth];
      CUDPP_UNROLL
      for (u32 step = 0; step < kItems; step += kWidth * kWarpSize) {
        start_copy_once(reinterpret_cast<Piece*>(own + step + step / Own * kWidth),
                        reinterpret_cast<const Piece*>(items + step) + lane_index());
      }
    } else if (item_bytes == sizeof(T)) {
      CUDPP_UNROLL_4
      for (u32 place = lane_index(); place < kItems; place += kWarpSize)
        start_copy(&(*this)[place], items + std::min(place, count - 1));
    } else {
      with_reader([&](auto read) { convert(array, count, read); });
    }
  }

  // Once the copies have landed.
  CUDPP_DEVICE std::array<T, Own> own_items() {
    const auto* pieces = reinterpret_cast<const Piece*>(&(*this)[lane_index() * Own]);
    std::array<T, Own> own;
    CUDPP_UNROLL
    for (u32 first = 0; first < Own; first += kWidth) {
      const Piece piece = pieces[first / kWidth];
      CUDPP_UNROLL
      for (u32 i = 0; i < kWidth; ++i) own[first + i] = piece.items[i];
    }
    return own;
  }

 private:
  static constexpr u32 kWidth = kFullWidth<T>;
  struct alignas(kWidestAccess) [[gnu::may_alias]] Piece {
    std::array<T, kWidth> items;
  };

  template <class Read>
  CUDPP_DEVICE void convert(const u8* array, u32 count, Read read) {
    constexpr u32 kAtOnce = 8;
    CUDPP_NO_UNROLL
    for (u32 place = lane_index(); place < kItems; place += kAtOnce * kWarpSize) {
      std::array<T, kAtOnce> items;
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i)
        items[i] = read(array, std::min(place + i * kWarpSize, count - 1));
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i) (*this)[place + i * kWarpSize] = items[i];
    }
  }

  alignas(kWidestAccess) std::array<T, kWarpSize*(Own + kWidth)> items_;
};

}  // namespace cudpp::kernels
