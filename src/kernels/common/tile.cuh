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

template <TileShape Shape, u32 Width>
class Tile {
 public:
  static constexpr u32 kItems = Shape.items();
  static constexpr u32 kThreadItems = Shape.items_per_thread;
  static constexpr u32 kVectors = kThreadItems / Width;
  static_assert(kVectors * Width == kThreadItems);

  template <class T>
  using Items = std::array<T, kThreadItems>;

  // Up to kItems items, from index `first` and before `end`.
  CUDPP_DEVICE Tile(u64 first, u64 end, bool backward = false)
      : first_(first),
        count_(end - first < kItems ? static_cast<u32>(end - first) : kItems),
        backward_(backward) {}

  // The tile that comes `position`th when the `tiles` tiles of [begin, end) are visited in order.
  CUDPP_DEVICE static Tile in_order(u32 position, u32 tiles, u64 begin, u64 end, bool backward) {
    return {begin + u64{backward ? tiles - 1 - position : position} * kItems, end, backward};
  }

  CUDPP_DEVICE u32 count() const { return count_; }

  // Where the thread's item lies in the tile. It exists if this is below count().
  CUDPP_DEVICE u32 offset(u32 item) const {
    return vector_offset(item / Width) + (backward_ ? Width - 1 - item % Width : item % Width);
  }

  // Items past the end of the tile read as `padding`.
  template <class T>
  CUDPP_DEVICE Items<T> load(const T* array, T padding) const {
    const T* source = array + first_;
    Items<T> items;
    if (is_whole_vectors(source)) {
      CUDPP_UNROLL
      for (u32 v = 0; v < kVectors; ++v) {
        const auto vector =
            load_streaming(reinterpret_cast<const Vector<T, Width>*>(source + vector_offset(v)));
        CUDPP_UNROLL
        for (u32 i = 0; i < Width; ++i) items[v * Width + i] = vector.items[i];
      }
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        const u32 at = vector_offset(item / Width) + item % Width;
        items[item] = at < count_ ? source[at] : padding;
      }
    }
    return mirrored(items);
  }

  // Reads only the items whose flag is nonzero, all of which exist.
  template <class T>
  CUDPP_DEVICE Items<T> load_selected(const T* array, const Items<u32>& flags) const {
    const T* source = array + first_;
    Items<T> items;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      items[item] = flags[item] != 0 ? load_streaming(source + offset(item)) : T{};
    }
    return items;
  }

  // One bit for each of the thread's items, set where the flag is nonzero.
  CUDPP_DEVICE static u32 to_bits(const Items<u32>& flags) {
    static_assert(kThreadItems <= 32);
    u32 bits = 0;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) bits |= flags[item] != 0 ? 1U << item : 0;
    return bits;
  }

  template <class T>
  CUDPP_DEVICE void store(T* array, const Items<T>& ordered) const {
    T* target = array + first_;
    const Items<T> items = mirrored(ordered);
    if (is_whole_vectors(target)) {
      CUDPP_UNROLL
      for (u32 v = 0; v < kVectors; ++v) {
        Vector<T, Width> vector;
        CUDPP_UNROLL
        for (u32 i = 0; i < Width; ++i) vector.items[i] = items[v * Width + i];
        store_streaming(reinterpret_cast<Vector<T, Width>*>(target + vector_offset(v)), vector);
      }
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        const u32 at = vector_offset(item / Width) + item % Width;
        if (at < count_) target[at] = items[item];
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
  CUDPP_DEVICE u32 vector_offset(u32 vector) const {
    const u32 thread_start = (warp_index() * kVectors * kWarpSize + lane_index()) * Width;
    const u32 forward = thread_start + vector * kWarpSize * Width;
    return backward_ ? kItems - Width - forward : forward;
  }

  template <class T>
  CUDPP_DEVICE bool is_whole_vectors(const T* address) const {
    return count_ == kItems && (Width == 1 || is_aligned_for<Vector<T, Width>>(address));
  }

  template <class T>
  CUDPP_DEVICE Items<T> mirrored(const Items<T>& items) const {
    Items<T> result;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      const T same = items[item];
      const T opposite = items[item ^ (Width - 1)];
      result[item] = backward_ ? opposite : same;
    }
    return result;
  }

  u64 first_;
  u32 count_;
  bool backward_;
};

// True in the one thread of a block that should prefetch the tile `distance` blocks ahead.
CUDPP_DEVICE bool prefetches(u32 distance) {
  return distance != 0 && thread_index() == kWarpSize && block_index() + distance < block_count();
}

}  // namespace cudpp::kernels
