// One pass over a source, which lists the entries in a bracket and counts those before it.
#pragma once

#include "kernels/top_k/entries.cuh"

namespace cudpp::kernels {

// Where the entries go when several blocks share the pass.
template <class Entry>
struct Pool {
  Tally* tally;  // Null for a block that works alone.
  Entry* list;
  u64 capacity;
  u32 part;
  u32 parts;
};

template <class Entry>
class Sieve {
 public:
  // Entries gather in `on_chip`. Any past the capacity of the list that they end in are only
  // counted.
  CUDPP_DEVICE Sieve(const TopKParams& params, const Source<Entry>& source, Entry* on_chip,
                     const Pool<Entry>& pool)
      : params_(params), source_(source), on_chip_(on_chip), pool_(pool) {}

  // Call this first, so that memory is busy while the bracket is chosen. Has a barrier.
  CUDPP_DEVICE void prepare() const {
    for (u32 tile = 0; tile < kTopKTilesAhead && source_.count > Hand<Entry>::tile(); ++tile)
      source_.prefetch(params_.job, first_start() + tile * stride());
    sync_block();
    if (thread_index() == 0) counters() = {};
  }

  // True in a block that works alone, and in the last of several to end. Has barriers.
  CUDPP_DEVICE bool run(const Bracket<Entry>& bracket, u64 segment) const {
    const bool has_lower_end = uniform(bracket.least != 0);
    // With a lower end a bracket holds a share of all the entries, and otherwise only a few.
    const bool empties_often = is_shared() && (has_lower_end || source_.count >> 32 != 0);
    u32 lesser = 0;
    sync_block();
    CUDPP_NO_UNROLL
    for (u64 start = first_start(); start < source_.count; start += stride()) {
      source_.prefetch(params_.job, start + kTopKTilesAhead * stride());
      const Hand<Entry> hand = source_.read(params_.job, start);
      u32 within = hand.slots_where([&](Entry entry) { return entry <= bracket.most; });
      if (has_lower_end) {
        const u32 before = hand.slots_where([&](Entry entry) { return entry < bracket.least; });
        within &= ~before;
        lesser += count_ones(before);
        if (has_winners()) add_winners(hand, before, segment);
      }
      const u32 held = ballot(within != 0) != 0 ? keep(hand, within) : 0;
      if (empties_often && any_thread(held > params_.capacity / 2)) empty_into_pool();
    }
    if (has_lower_end && !has_winners()) {
      const u64 of_warp = warp_reduce<Add<u64>>(u64{lesser});
      if (lane_index() == 0) atomic_add(before_counter(), of_warp);
    }
    sync_block();
    return !is_shared() || arrive();
  }

  // Once run() has returned true.
  CUDPP_DEVICE Sifted sifted() const {
    const Counters& all = counters();
    return {uniform(all.sifted.before), uniform(is_shared() ? all.sifted.kept : all.held)};
  }

 private:
  struct Counters {
    Sifted sifted;
    u64 pool_place;
    u32 held;
  };

  CUDPP_DEVICE static Counters& counters() { return shared_memory<Counters>(); }
  CUDPP_DEVICE bool is_shared() const { return pool_.tally != nullptr; }
  CUDPP_DEVICE bool has_winners() const { return params_.job.winners.low != nullptr; }
  CUDPP_DEVICE u64 first_start() const { return u64{pool_.part} * Hand<Entry>::tile(); }
  CUDPP_DEVICE u64 stride() const { return u64{pool_.parts} * Hand<Entry>::tile(); }

  CUDPP_DEVICE u64* before_counter() const {
    return is_shared() ? &pool_.tally->sifted.before : &counters().sifted.before;
  }

  // Gives each lane that many places, for one atomic in all.
  CUDPP_DEVICE static u64 claim(u64* counter, u32 places) {
    const u32 through = warp_inclusive_scan<Add<u32>>(places);
    const u64 first = lane_index() == kWarpSize - 1 ? atomic_add(counter, u64{through}) : 0;
    return shuffle(first, kWarpSize - 1) + through - places;
  }

  // Returns how many the block held after the thread's own.
  CUDPP_DEVICE u32 keep(const Hand<Entry>& hand, u32 chosen) const {
    u32 place = chosen != 0 ? atomic_add(&counters().held, count_ones(chosen)) : 0;
    if (ballot(place + count_ones(chosen) > params_.capacity) == 0) {
      hand.for_slots(chosen, [&](u32 slot) { on_chip_[place++] = hand.entries[slot]; });
      return place;
    }
    if (!is_shared()) return place;
    const u32 fitting =
        std::min(params_.capacity - std::min(place, params_.capacity), count_ones(chosen));
    u64 in_pool = claim(&pool_.tally->sifted.kept, count_ones(chosen) - fitting);
    hand.for_slots(chosen, [&](u32 slot) {
      if (place < params_.capacity) {
        on_chip_[place++] = hand.entries[slot];
      } else if (in_pool < pool_.capacity) {
        pool_.list[in_pool++] = hand.entries[slot];
      }
    });
    return place;
  }

  CUDPP_DEVICE void add_winners(const Hand<Entry>& hand, u32 chosen, u64 segment) const {
    if (ballot(chosen != 0) == 0) return;
    const Winners& winners = params_.job.winners;
    u64 place = source_.before + claim(before_counter(), count_ones(chosen));
    hand.for_slots(chosen, [&](u32 slot) {
      if (place < winners.per_segment) put_winner(winners, segment, place++, hand.entries[slot]);
    });
  }

  // Follows a barrier.
  CUDPP_DEVICE void empty_into_pool() const {
    const u32 held = std::min(counters().held, params_.capacity);
    if (thread_index() == 0 && held != 0)
      counters().pool_place = atomic_add(&pool_.tally->sifted.kept, u64{held});
    sync_block();
    const u64 first = counters().pool_place;
    for_each_index(held, [&](u32 i) {
      if (first + i < pool_.capacity) pool_.list[first + i] = on_chip_[i];
    });
    if (thread_index() == 0) counters().held = 0;
    sync_block();
  }

  // No block waits for another. The last takes the tally, and leaves it at zero.
  CUDPP_DEVICE bool arrive() const {
    empty_into_pool();
    bool is_last = false;
    if (thread_index() == 0) {
      Tally& tally = *pool_.tally;
      order_memory();
      is_last = atomic_add(&tally.arrived, u64{1}) == pool_.parts - 1;
      if (is_last) {
        order_memory();
        counters().sifted = {load_relaxed(&tally.sifted.before), load_relaxed(&tally.sifted.kept)};
        tally = {};
      }
    }
    return any_thread(is_last);
  }

  const TopKParams& params_;
  const Source<Entry>& source_;
  Entry* on_chip_;
  Pool<Entry> pool_;
};

}  // namespace cudpp::kernels
