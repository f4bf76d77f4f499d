// Entries, and the ways to read them from a segment's keys or from a list.
#pragma once

#include "core/bits.hpp"
#include "kernels/common/any_block.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/top_k/params.hpp"
#include "kernels/tuning/top_k.hpp"

namespace cudpp::kernels {

__extension__ using u128 = unsigned __int128;

// The type of an entry's rank, and of its index.
template <class Entry>
using PartOf = std::conditional_t<sizeof(Entry) == sizeof(u64), u32, u64>;

template <class Entry>
CUDPP_DEVICE Entry entry_of(const TopKJob& job, PartOf<Entry> key, PartOf<Entry> index) {
  return Entry{job.ranks(key)} << 4 * sizeof(Entry) | index;
}

template <class Entry>
CUDPP_DEVICE u64 index_in(Entry entry) {
  return static_cast<PartOf<Entry>>(entry);
}

template <class Entry>
CUDPP_DEVICE void put_winner(const Winners& winners, u64 segment, u64 place, Entry entry) {
  winners.put(segment, place, static_cast<u64>(entry >> 4 * sizeof(Entry)), index_in(entry));
}

// The entries from `least` to `most`, both included.
template <class Entry>
struct Bracket {
  Entry least = 0;
  Entry most = ~Entry{0};

  CUDPP_DEVICE bool holds(Entry entry) const { return entry >= least && entry <= most; }
};

// What one thread has of a tile or of a sample.
template <class Entry>
struct Hand {
  static constexpr u32 kSlots = top_k_shape(sizeof(Entry) > sizeof(u64)).items_per_thread;

  std::array<Entry, kSlots> entries;
  u32 filled;  // A bit for each slot. They are the lowest.

  CUDPP_DEVICE static u32 tile() { return kSlots * thread_count(); }

  template <class Visit>
  CUDPP_DEVICE static void for_slots(u32 chosen, Visit visit) {
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kSlots; ++slot) {
      if ((chosen >> slot & 1) != 0) visit(slot);
    }
  }

  template <class Visit>
  CUDPP_DEVICE void for_each(Visit visit) const {
    if (filled == 1) return visit(entries[0]);
    for_slots(filled, [&](u32 slot) { visit(entries[slot]); });
  }

  template <class Predicate>
  CUDPP_DEVICE u32 slots_where(Predicate holds) const {
    u32 bits = 0;
    for_slots(~0U, [&](u32 slot) { bits |= holds(entries[slot]) ? 1U << slot : 0; });
    return bits & filled;
  }

  CUDPP_DEVICE void keep_only_least() {
    for_slots(filled & ~1U, [&](u32 slot) { entries[0] = std::min(entries[0], entries[slot]); });
    filled &= 1;
  }
};

// The entries of a segment that are still in the running: at first its keys, and then a list.
template <class Entry>
struct Source {
  const void* items;
  u64 count;
  u64 before;  // That many lesser entries have been left out.
  bool is_list;

  // Neighbouring lanes read neighbouring items, which suits any alignment.
  CUDPP_DEVICE Hand<Entry> read(const TopKJob& job, u64 tile_start) const {
    constexpr u32 kSlots = Hand<Entry>::kSlots;
    const u32 own = warp_index() * kSlots * kWarpSize + lane_index();
    using Part = PartOf<Entry>;
    if (!is_list && job.key_bytes == sizeof(Part) && tile_start + Hand<Entry>::tile() <= count) {
      // The usual tile gets its own copy of the code, which has half the instructions.
      const Part* keys = global_array<const Part>(items, tile_start + own);
      Hand<Entry> hand{{}, (1U << kSlots) - 1};
      hand.for_slots(~0U, [&](u32 slot) {
        hand.entries[slot] =
            entry_of<Entry>(job, load_constant(keys + slot * kWarpSize),
                            static_cast<Part>(tile_start) + own + slot * kWarpSize);
      });
      return hand;
    }
    const u32 left = std::max(items_from(tile_start), own) - own;
    const u32 slots = std::min((left + kWarpSize - 1) / kWarpSize, kSlots);
    return gather(job, (1U << slots) - 1, tile_start + own,
                  [](u32 slot) { return slot * kWarpSize; });
  }

  // One entry at random from each of 2^bits equal stretches. Every block draws the same ones.
  CUDPP_DEVICE Hand<Entry> sample(const TopKJob& job, u32 bits) const {
    const u32 slots = 1U << (bits - highest_bit(thread_count()));
    return gather(job, (1U << slots) - 1, 0, [&](u32 slot) {
      // Shifted from slot to slot, so that no period in the keys gives one thread all the best.
      const u32 column = (thread_index() + (scrambled(slot) >> 16)) & (thread_count() - 1);
      const u32 stretch = slot * thread_count() + column;
      const u32 fraction = stretch << (32 - bits) | scrambled(stretch) >> bits;
      return fraction * (count >> 32) + multiply_high(fraction, static_cast<u32>(count));
    });
  }

  // Each warp asks for its own part, since the warps of a block drift apart.
  CUDPP_DEVICE void prefetch(const TopKJob& job, u64 tile_start) const {
    constexpr u32 kOwn = Hand<Entry>::kSlots * kWarpSize;
    const u64 own = tile_start + u64{warp_index()} * kOwn;
    if (lane_index() == 0 && !is_list && own + kOwn <= count)
      prefetch_items(static_cast<const u8*>(items) + own * job.key_bytes, kOwn * job.key_bytes);
  }

 private:
  CUDPP_DEVICE u32 item_bytes(const TopKJob& job) const {
    return is_list ? u32{sizeof(Entry)} : job.key_bytes;
  }

  CUDPP_DEVICE u32 items_from(u64 tile_start) const {
    return static_cast<u32>(std::min<u64>(count - tile_start, Hand<Entry>::tile()));
  }

  CUDPP_DEVICE static u32 scrambled(u32 number) {
    number = (number + 1) * 0x9E37'79B1U;
    return (number ^ number >> 15) * 0x7A3D'94C5U;
  }

  // Each slot takes the item that lies step_of(slot) past `first`.
  template <class StepOf>
  CUDPP_DEVICE Hand<Entry> gather(const TopKJob& job, u32 filled, u64 first, StepOf step_of) const {
    using Part = PartOf<Entry>;
    Hand<Entry> hand{{}, filled};
    const void* start = static_cast<const u8*>(items) + first * item_bytes(job);
    std::array<Part, Hand<Entry>::kSlots> steps;
    hand.for_slots(~0U, [&](u32 slot) { steps[slot] = static_cast<Part>(step_of(slot)); });
    if (is_list) {
      hand.for_slots(filled, [&](u32 slot) {
        hand.entries[slot] = static_cast<const Entry*>(start)[steps[slot]];
      });
      return hand;
    }
    std::array<Part, Hand<Entry>::kSlots> keys{};
    with_width<Part>(job.key_bytes, [&]<class Key>(Key /*key*/) {
      hand.for_slots(filled, [&](u32 slot) {
        keys[slot] = load_constant(static_cast<const Key*>(start) + steps[slot]);
      });
    });
    hand.for_slots(~0U, [&](u32 slot) {
      hand.entries[slot] = entry_of<Entry>(job, keys[slot], static_cast<Part>(first) + steps[slot]);
    });
    return hand;
  }
};

}  // namespace cudpp::kernels
