// Moves one block's share of an array between global memory and registers.
//
// Each warp owns a contiguous part of the tile and reads it in rounds, a vector of Width items a
// lane. So the order of items is by warp, then vector, then lane, then place in the vector, and no
// transposition through shared memory is needed. A backward tile mirrors all of that, so that a
// kernel only ever works forward. Tiles are cut by index and not by address, which keeps float
// results independent of alignment.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/item_count.hpp"
#include "kernels/common/warp.cuh"

namespace cudpp::kernels {

inline constexpr u32 kWidestAccess = 16;

template <class T, u32 Width>
struct alignas(sizeof(T) * Width) Vector {
  std::array<T, Width> items;
};

template <class T>
inline constexpr u32 kFullWidth = kWidestAccess / sizeof(T);

// Asks L2 for the items, less the ends that are not aligned.
template <class T>
CUDPP_DEVICE void prefetch_items(const T* first, u32 count) {
  const auto* bytes = reinterpret_cast<const u8*>(first);
  const u32 size = count * u32{sizeof(T)};
  const auto skip = static_cast<u32>(-reinterpret_cast<std::uintptr_t>(bytes) % kWidestAccess);
  if (size >= skip + kWidestAccess) {
    prefetch_to_l2(bytes + skip, (size - skip) / kWidestAccess * kWidestAccess);
  }
}

// Where items come with 32-bit flags, the wider of the two arrays sets the width.
template <class T>
inline constexpr u32 kWidthBesideFlags = std::min(kFullWidth<T>, kFullWidth<u32>);

template <class V>
CUDPP_DEVICE bool is_aligned_for(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % sizeof(V) == 0;
}

// Whole promises is_whole_vectors() of every array, and so leaves out the code for other tiles.
template <TileShape Shape, u32 Width, bool Backward = false, bool Whole = false>
class Tile {
 public:
  static constexpr u32 kWidth = Width;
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

  // Where the thread's item lies in the tile.
  CUDPP_DEVICE static u32 offset(u32 item) { return thread_offset() + step_to(item); }

  CUDPP_DEVICE bool exists(u32 item) const {
    return static_cast<int>(step_to(item)) < static_cast<int>(count_ - thread_offset());
  }

  // Whether this tile of the array can be moved as vectors.
  template <class T>
  CUDPP_DEVICE bool is_whole_vectors(const T* array) const {
    return Whole || (count_ == kItems && is_aligned_for<Vector<T, Width>>(array + first_));
  }

  CUDPP_DEVICE Tile<Shape, Width, Backward, true> as_whole() const {
    return {first_, first_ + kItems};
  }

  // One bit for each of the thread's items.
  template <class Predicate>
  CUDPP_DEVICE static u32 bits_where(Predicate holds) {
    static_assert(kThreadItems <= 32);
    u32 bits = 0;
    CUDPP_UNROLL
    for (u32 item = 0; item < kThreadItems; ++item) {
      if (holds(item)) bits |= 1U << item;
    }
    return opaque(bits);
  }

  CUDPP_DEVICE static constexpr u32 bits_of_vector(u32 vector) {
    return ((1U << Width) - 1) << (vector * Width);
  }

  // Items past the end of the tile read as `padding`.
  template <class T>
  CUDPP_DEVICE Items<T> load(const T* array, T padding) const {
    const T* source = array + first_ + thread_offset();
    Items<T> items;
    if (is_whole_vectors(array)) {
      CUDPP_UNROLL
      for (u32 first = 0; first < kThreadItems; first += Width) load_vector(source, first, items);
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        items[item] = exists(item) ? source[step_to(item)] : padding;
      }
    }
    return items;
  }

  // Visits the thread's items in order. Unlike load(), it leaves narrow ones packed until their
  // turn.
  template <class T, class Visit>
  CUDPP_DEVICE void for_each(const T* array, Visit visit) const {
    const T* source = array + first_ + thread_offset();
    if (is_whole_vectors(array)) {
      Items<T> items;
      CUDPP_UNROLL
      for (u32 first = 0; first < kThreadItems; first += Width) load_vector(source, first, items);
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) visit(items[item]);
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        if (exists(item)) visit(source[step_to(item)]);
      }
    }
  }

  // Reads only the vectors that have an item whose bit is set. All such items exist.
  template <class T>
  CUDPP_DEVICE Items<T> load_selected(const T* array, u32 selected) const {
    const T* source = array + first_ + thread_offset();
    Items<T> items{};
    if (is_whole_vectors(array)) {
      CUDPP_UNROLL
      for (u32 vector = 0; vector < kVectors; ++vector) {
        if ((selected & bits_of_vector(vector)) != 0) load_vector(source, vector * Width, items);
      }
    } else {
      CUDPP_UNROLL
      for (u32 item = 0; item < kThreadItems; ++item) {
        if ((selected & 1U << item) != 0) items[item] = source[step_to(item)];
      }
    }
    return items;
  }

  // Stores result(item) for each item in turn. Making each just before its store saves registers.
  template <class T, class Result>
  CUDPP_DEVICE void store(T* array, Result result) const {
    const auto vector_from = [&](u32 first) {
      Vector<T, Width> vector;
      CUDPP_UNROLL
      for (u32 i = 0; i < Width; ++i) vector.items[place_in_vector(i)] = result(first + i);
      return vector;
    };
    if (is_whole_vectors(array)) {
      T* target = array + first_ + thread_offset();
      CUDPP_UNROLL
      for (u32 first = 0; first < kThreadItems; first += Width) {
        store_once(reinterpret_cast<Vector<T, Width>*>(target + step_to_vector(first)),
                   vector_from(first));
      }
    } else {
      CUDPP_UNROLL
      for (u32 first = 0; first < kThreadItems; first += Width) {
        store_by_item(array, step_to_vector(first), vector_from(first));
      }
    }
  }

  // Asks L2 for the tile, less its unaligned ends. One thread calls this.
  template <class T>
  CUDPP_DEVICE void prefetch(const T* array) const {
    prefetch_items(array + first_, count_);
  }

 private:
  CUDPP_DEVICE static u32 warp_offset() {
    return (Backward ? Shape.warps() - 1 - warp_index() : warp_index()) * kWarpSize * kThreadItems;
  }

  CUDPP_DEVICE static u32 lane_place() {
    return Backward ? kWarpSize - 1 - lane_index() : lane_index();
  }

  // An item lies a constant step beyond its thread's lowest, so all share one address register.
  CUDPP_DEVICE static u32 thread_offset() { return warp_offset() + lane_place() * Width; }

  CUDPP_DEVICE static constexpr u32 step_to_vector(u32 item) {
    return (Backward ? kVectors - 1 - item / Width : item / Width) * kWarpSize * Width;
  }

  CUDPP_DEVICE static constexpr u32 place_in_vector(u32 item) {
    return Backward ? Width - 1 - item % Width : item % Width;
  }

  CUDPP_DEVICE static constexpr u32 step_to(u32 item) {
    return step_to_vector(item) + place_in_vector(item);
  }

  template <class T>
  CUDPP_DEVICE static void load_vector(const T* source, u32 first, Items<T>& items) {
    const auto vector =
        load_once(reinterpret_cast<const Vector<T, Width>*>(source + step_to_vector(first)));
    CUDPP_UNROLL
    for (u32 i = 0; i < Width; ++i) items[first + i] = vector.items[place_in_vector(i)];
  }

  // L1 merges the strided loads of a misaligned or partial tile, but not its stores. So a warp
  // passes each round through shared memory, and neighbouring lanes store neighbouring items.
  template <class T>
  CUDPP_DEVICE void store_by_item(T* array, u32 step, Vector<T, Width> vector) const {
    using Round = std::array<Vector<T, Width>, kWarpSize>;
    Round& round = shared_memory<std::array<Round, Shape.warps()>>()[warp_index()];
    round[lane_place()] = vector;
    sync_warp();
    const u32 first = warp_offset() + lane_index();
    T* target = array + first_ + first;
    CUDPP_UNROLL
    for (u32 stripe = 0; stripe < Width * kWarpSize; stripe += kWarpSize) {
      const T item = round[stripe / Width + lane_index() / Width].items[lane_index() % Width];
      if (static_cast<int>(step + stripe) < static_cast<int>(count_ - first))
        target[step + stripe] = item;
    }
    sync_warp();
  }

  u64 first_;
  u32 count_;
};

// A row of items, cut into tiles, for a launch that has a block for each tile of the most items.
struct TiledRow {
  u64 n;
  u32 tiles;  // At least one.

  template <TileShape Shape>
  CUDPP_DEVICE static TiledRow of(ItemCount count, u32 most_tiles) {
    if (count.on_device == nullptr) return {count.most, most_tiles};
    const u64 n = count.get();
    return {n, std::max(static_cast<u32>(ceil_div(n, Shape.items())), 1U)};
  }
};

// True in the one thread of a block that should prefetch the tile `distance` blocks ahead. Ask just
// after issuing the block's own loads, which would otherwise queue behind the prefetch.
CUDPP_DEVICE bool prefetches(u32 distance, u32 blocks = block_count()) {
  return distance != 0 && thread_index() == 4 * kWarpSize && block_index() + distance < blocks;
}

}  // namespace cudpp::kernels
