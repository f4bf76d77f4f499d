// Moves one block's share of an array between global memory and registers.
//
// Each warp owns a contiguous part of the tile and reads it in rounds, a vector of Width items a
// lane. So the order of items is by warp, then vector, then lane, then place in the vector, and no
// transposition through shared memory is needed. A backward tile mirrors all of that, so that a
// kernel only ever works forward. Tiles are cut by index and not by address, which keeps float
// results independent of alignment.
#pragma once

#include <array>
#include <cstdint>

#include "kernels/common/warp.cuh"

namespace cudpp::kernels {

inline constexpr u32 kWidestAccess = 16;

template <class T, u32 Width>
struct alignas(sizeof(T) * Width) Vector {
  std::array<T, Width> items;
};

template <class T>
inline constexpr u32 kFullWidth = kWidestAccess / sizeof(T);

template <class V>
CUDPP_DEVICE bool is_aligned_for(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % sizeof(V) == 0;
}

template <TileShape Shape, u32 Width, bool Backward = false>
class Tile {
 public:
  static constexpr u32 kItems = Shape.items();
  static constexpr u32 kThreadItems = Shape.items_per_thread;
  static constexpr u32 kVectors = kThreadItems / Width;
  static_assert(kVectors * Width == kThreadItems);

  template <class T>
  using Items = std::array<T, kThreadItems>;

  // Up to kItems items, from index `first` and before `end`.
  CUDPP_DEVICE Tile(u64 first, u64 end)
      : first_(first), count_(end - first < kItems ? static_cast<u32>(end - first) : kItems) {}

  // The tile that comes `position`th when the `tiles` tiles of [begin, end) are visited in order.
  CUDPP_DEVICE static Tile in_order(u32 position, u32 tiles, u64 begin, u64 end) {
    return {begin + u64{Backward ? tiles - 1 - position : position} * kItems, end};
  }

  CUDPP_DEVICE u32 count() const { return count_; }

  // Where the thread's item lies in the tile. It exists if this is below count().
  CUDPP_DEVICE static u32 offset(u32 item) { return thread_offset() + step_to(item); }

  // Items past the end of the tile read as `padding`.
  template <class T>
  CUDPP_DEVICE Items<T> load(const T* array, T padding) const {
    const T* source = array + first_ + thread_offset();
    Items<T> items;
    if (is_whole_vectors(array)) {
      CUDPP_UNROLL
      for (u32 first = 0; first < kThreadItems; first += Width) {
        const auto vector =
            load_once(reinterpret_cast<const Vector<T, Width>*>(source + step_to_vector(first)));
        CUDPP_UNROLL
        for (u32 i = 0; i < Width; ++i) items[first + i] = vector.items[place_in_vector(i)];
      }
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        items[item] = exists(item) ? source[step_to(item)] : padding;
      }
    }
    return items;
  }

  // Reads only the items whose flag is nonzero, all of which exist.
  template <class T>
  CUDPP_DEVICE Items<T> load_selected(const T* array, const Items<u32>& flags) const {
    const T* source = array + first_ + thread_offset();
    Items<T> items;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      items[item] = flags[item] != 0 ? load_once(source + step_to(item)) : T{};
    }
    return items;
  }

  // Stores result(item) for each item in turn. Making each just before its store saves registers.
  template <class T, class Result>
  CUDPP_DEVICE void store(T* array, Result result) const {
    T* target = array + first_ + thread_offset();
    if (is_whole_vectors(array)) {
      CUDPP_UNROLL
      for (u32 first = 0; first < kThreadItems; first += Width) {
        Vector<T, Width> vector;
        CUDPP_UNROLL
        for (u32 i = 0; i < Width; ++i) vector.items[place_in_vector(i)] = result(first + i);
        store_once(reinterpret_cast<Vector<T, Width>*>(target + step_to_vector(first)), vector);
      }
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        const T value = result(item);
        if (exists(item)) target[step_to(item)] = value;
      }
    }
  }

  // Asks L2 for the tile, less its unaligned ends. One thread calls this.
  template <class T>
  CUDPP_DEVICE void prefetch(const T* array) const {
    const auto* bytes = reinterpret_cast<const u8*>(array + first_);
    const u32 size = count_ * u32{sizeof(T)};
    const auto skip = static_cast<u32>(-reinterpret_cast<std::uintptr_t>(bytes) % kWidestAccess);
    if (size >= skip + kWidestAccess) {
      prefetch_to_l2(bytes + skip, (size - skip) / kWidestAccess * kWidestAccess);
    }
  }

 private:
  // An item lies a constant step beyond its thread's lowest, so all share one address register.
  CUDPP_DEVICE static u32 thread_offset() {
    const u32 warp = Backward ? Shape.warps() - 1 - warp_index() : warp_index();
    const u32 lane = Backward ? kWarpSize - 1 - lane_index() : lane_index();
    return warp * kWarpSize * kThreadItems + lane * Width;
  }

  CUDPP_DEVICE static constexpr u32 step_to_vector(u32 item) {
    return (Backward ? kVectors - 1 - item / Width : item / Width) * kWarpSize * Width;
  }

  CUDPP_DEVICE static constexpr u32 place_in_vector(u32 item) {
    return Backward ? Width - 1 - item % Width : item % Width;
  }

  CUDPP_DEVICE static constexpr u32 step_to(u32 item) {
    return step_to_vector(item) + place_in_vector(item);
  }

  CUDPP_DEVICE bool exists(u32 item) const {
    return static_cast<int>(step_to(item)) < static_cast<int>(count_ - thread_offset());
  }

  template <class T>
  CUDPP_DEVICE bool is_whole_vectors(const T* array) const {
    return count_ == kItems && (Width == 1 || is_aligned_for<Vector<T, Width>>(array + first_));
  }

  u64 first_;
  u32 count_;
};

// True in the one thread of a block that should prefetch the tile `distance` blocks ahead. Ask just
// after issuing the block's own loads, which would otherwise queue behind the prefetch.
CUDPP_DEVICE bool prefetches(u32 distance) {
  return distance != 0 && thread_index() == 4 * kWarpSize &&
         block_index() + distance < block_count();
}

}  // namespace cudpp::kernels
