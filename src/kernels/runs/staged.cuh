// A warp's items in shared memory, where each lane has `Own` adjacent ones. All types take turns in
// the same room, since the bytes that an SM holds decide the speed.
#pragma once

#include "kernels/common/copy.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/tuning/runs.hpp"

namespace cudpp::kernels {

template <class T>
CUDPP_DEVICE T& of_own_warp() {
  return shared_memory<std::array<T, kRunsThreads / kWarpSize>>()[warp_index()];
}

struct alignas(kWidestAccess) StageRoom {
  std::array<u8, std::size_t{kWarpSize} * (kRunsLaneBytes + kWidestAccess)> bytes;
};

template <class T, u32 Own>
class Staged {
 public:
  static constexpr u32 kItems = Own * kWarpSize;

  // A vector's gap after each lane's items keeps the lanes out of each other's banks.
  CUDPP_DEVICE static T& at(u32 place) {
    return reinterpret_cast<T*>(&of_own_warp<StageRoom>())[place + place / Own * kWidth];
  }

  // Starts to load `count` items of that size, of which there must be one. The last is repeated to
  // fill the rest. read(array, index) makes a T of a narrower item.
  template <class WithReader>
  CUDPP_DEVICE static void start_load(const u8* array, u32 item_bytes, u32 count,
                                      WithReader with_reader) {
    const auto* items = reinterpret_cast<const T*>(array);
    if (item_bytes == sizeof(T) && count == kItems && is_aligned_for<Piece>(array)) {
      T* own = &at(lane_index() * kWidth);
      CUDPP_UNROLL
      for (u32 step = 0; step < kItems; step += kWidth * kWarpSize) {
        start_copy_once(reinterpret_cast<Piece*>(own + step + step / Own * kWidth),
                        reinterpret_cast<const Piece*>(items + step) + lane_index());
      }
    } else if (item_bytes == sizeof(T)) {
      CUDPP_UNROLL_4
      for (u32 place = lane_index(); place < kItems; place += kWarpSize)
        start_copy(&at(place), items + std::min(place, count - 1));
    } else {
      with_reader([&](auto read) { convert(array, count, read); });
    }
  }

  CUDPP_DEVICE static void finish_load() {
    finish_copies();
    sync_warp();
  }

  // Calls visit(i, item) for each of the lane's items in order.
  template <class Visit>
  CUDPP_DEVICE static void for_own(Visit visit) {
    CUDPP_UNROLL
    for (u32 first = 0; first < Own; first += kWidth) {
      const Piece piece = own_pieces()[first / kWidth];
      CUDPP_UNROLL
      for (u32 i = 0; i < kWidth; ++i) visit(first + i, piece.items[i]);
    }
  }

  // These two move the items to registers and back, so that others can use the room meanwhile.
  CUDPP_DEVICE static std::array<T, Own> take_out() {
    std::array<T, Own> own;
    for_own([&](u32 i, T item) { own[i] = item; });
    sync_warp();
    return own;
  }

  CUDPP_DEVICE static void put_back(const std::array<T, Own>& own) {
    sync_warp();
    CUDPP_UNROLL
    for (u32 first = 0; first < Own; first += kWidth) {
      Piece piece;
      CUDPP_UNROLL
      for (u32 i = 0; i < kWidth; ++i) piece.items[i] = own[first + i];
      own_pieces()[first / kWidth] = piece;
    }
    sync_warp();
  }

 private:
  static constexpr u32 kWidth = kFullWidth<T>;
  struct alignas(kWidestAccess) [[gnu::may_alias]] Piece {
    std::array<T, kWidth> items;
  };

  static_assert(Own * sizeof(T) <= kRunsLaneBytes);

  CUDPP_DEVICE static Piece* own_pieces() {
    return reinterpret_cast<Piece*>(&at(lane_index() * Own));
  }

  template <class Read>
  CUDPP_DEVICE static void convert(const u8* array, u32 count, Read read) {
    constexpr u32 kAtOnce = 8;
    CUDPP_NO_UNROLL
    for (u32 place = lane_index(); place < kItems; place += kAtOnce * kWarpSize) {
      std::array<T, kAtOnce> items;
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i)
        items[i] = read(array, std::min(place + i * kWarpSize, count - 1));
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i) at(place + i * kWarpSize) = items[i];
    }
  }
};

}  // namespace cudpp::kernels
