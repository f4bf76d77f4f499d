// Deals a tile's nonzeros, in column order, into batches in which no slot appears twice.
//
// A row has one slot to begin with. A nonzero that finds its row's slots taken waits for the next
// batch; if they are taken there too, the row gets another slot, as long as there is room. Each
// choice rests on those before it, so the nonzeros are offered in order, one to each thread at a
// time.
#pragma once

#include <utility>

#include "kernels/common/any_block.cuh"
#include "kernels/common/block.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/spmv_plan/params.hpp"

namespace cudpp::kernels {

class Dealer {
 public:
  CUDPP_DEVICE static void run(const DealParams& params) {
    Dealer dealer(params);
    dealer.find_rows();
    sync_block();
    if (uniform(warp_index()) == 0) dealer.provide_for_long_rows();
    sync_block();
    dealer.slots_ = uniform(storage().slots);
    Deal deal{dealer.deal() ? 1U : 0U, dealer.filled_ / kGroupEntries, dealer.slots_, 0, 0};
    if (uniform(warp_index()) != 0) return;
    if (deal.fits != 0) dealer.number_extra_slots(deal);
    if (lane_index() == 0) params.deals[block_index()] = deal;
  }

 private:
  static constexpr u32 kHand = kSpmvColumnOrderShape.threads;
  static constexpr u32 kCountBits = 12;
  static constexpr u32 kBatchNames = 256;
  static_assert(batch_entries(sizeof(f64)) * 5 / 4 + 1 < 1U << kCountBits);

  // The launch has shared memory for one a row.
  struct Row {
   u32 slots : kCountBits;
    u32 taken : kCountBits;
    u32 batch : 8;  // The latest that it is in, modulo kBatchNames.
  };

  // A thread's nonzero. Its row is kNoRow if there is none.
  struct Card {
    u32 position;
    u32 column;
    u32 row;
  };

  // For each row of a warp, one lane joins the list of that row's hash.
  struct Link {
    u32 row : kSlotBits;
    u32 cards : 6;
    u32 next : 11;
  };

  struct Storage {
    std::array<u32, kHand> heads;
    std::array<Link, kHand> links;
    std::array<u32, batch_entries(sizeof(f64)) / kGroupEntries> group_columns;  // Of this batch.
    std::array<u32, kWarpSize> needy_totals;
    std::array<u32, kWarpSize> totals;
    std::array<u32, kWarpSize> cuts;
    u32 slots;
  };

  CUDPP_DEVICE explicit Dealer(const DealParams& params)
      : params_(params),
        span_(uniform(params.spans[block_index()])),
        item_bytes_(params.list.matrix.type.bytes),
        waiting_(params.waiting + u64{block_index()} * most_waiting(item_bytes_)),
        slots_(team_threads(item_bytes_) + span_.rows),
        next_(span_.begin) {}

  CUDPP_DEVICE static Storage& storage() { return shared_memory<Storage>(); }
  CUDPP_DEVICE static Row* rows() { return launch_memory<Row>(0); }
  CUDPP_DEVICE static u32 lanes_before(u32 lanes) { return count_ones(lanes & lower_lanes()); }

  CUDPP_DEVICE static Row row_with(u32 slots, u32 taken = 0, u32 batch = 0) {
    constexpr u32 kMask = (1U << kCountBits) - 1;
    return {slots & kMask, taken & kMask, batch % kBatchNames};
  }

  // By the whole block.
  CUDPP_DEVICE void find_rows() const {
    for_each_index(span_.end - span_.begin, [&](u32 i) {
      u32& source = params_.sources[span_.begin + i];
      const u32 row = params_.list.row_at(source, span_.first_row, span_.first_row + span_.rows);
      source = params_.list.nonzero_at(source, row);
      params_.turns[span_.begin + i] = {
          source != kPadding ? static_cast<u16>(row - span_.first_row) : kNoRow, 0};
    });
    const auto batches = static_cast<u32>(ceil_div(span_.end - span_.begin + 1, batch_size()));
    for_each_index(span_.rows, [&](u32 row) {
      const u32* start = params_.list.starts + span_.first_row + row;
      const u32 length = std::min(start[1], span_.end) - std::max(start[0], span_.begin);
      rows()[row] = row_with(1 + length * 5 / 4 / batches);
    });
  }

  CUDPP_DEVICE u32 batch_size() const { return batch_entries(item_bytes_); }

  // Long rows get the slots that they are sure to need, before short ones can use up the room.
  CUDPP_DEVICE void provide_for_long_rows() {
    for (u32 first = 0; first < span_.rows; first += kWarpSize) {
      const u32 row = first + lane_index();
      const u32 wanted = row < span_.rows ? rows()[row].slots - 1U : 0;
      const Scanned<u32> all = warp_scan<Add<u32>>(wanted);
      const u32 left = params_.most_slots - slots_;
      if (wanted != 0)
        rows()[row] = row_with(1 + std::min(wanted, left - std::min(left, all.before)));
      slots_ += std::min(all.total, left);
    }
    if (lane_index() == 0) storage().slots = slots_;
  }

  CUDPP_DEVICE Card card_at(u32 position, bool exists) const {
    if (!exists) return {position, 0, kNoRow};
    return {position, params_.columns[position], params_.turns[position].row};
  }

  // Says whether the tile fitted, with half as much again for padding. It also gives up once the
  // nonzeros wait for half a batch on average, since each wait costs as much as the first offer.
  CUDPP_DEVICE bool deal() {
    const u32 most_places = (span_.end - span_.begin) * 3 / 2 + 2 * kSpmvColumnOrderShape.items();
    u32 waits = 0;
    while (next_ < span_.end || waiters_ != 0) {
      waits += waiters_;
      if (waits > (next_ - span_.begin) / 2 + 2 * most_waiting(item_bytes_)) return false;
      start_batch();
      offer_waiting();
      offer_new();
      close_group();
      if (filled_ > most_places) return false;
    }
    return true;
  }

  CUDPP_DEVICE void start_batch() {
    filled_ = batch_++ * batch_size();
    if (batch_ % kBatchNames != 0) return;
    for_each_index(span_.rows, [](u32 row) { rows()[row] = row_with(rows()[row].slots); });
    sync_block();
  }

  CUDPP_DEVICE bool has_room() const { return filled_ < batch_ * batch_size(); }
  CUDPP_DEVICE void close_group() { filled_ = static_cast<u32>(round_up(filled_, kGroupEntries)); }

  // Those that must wait again move up in the list.
  CUDPP_DEVICE void offer_waiting() {
    const u32 count = std::exchange(waiters_, 0);
    for (u32 first = 0; first < count;) {
      const bool exists = first + thread_index() < count;
      const u32 position = exists ? waiting_[first + thread_index()] : 0;
      if (has_room()) {
        first += offer(card_at(position, exists), true);
        continue;
      }
      sync_block();
      if (exists) waiting_[waiters_ + thread_index()] = position;
      waiters_ += std::min(count - first, u32{kHand});
      first += kHand;
      sync_block();
    }
  }

  CUDPP_DEVICE void offer_new() {
    const u32 ahead = next_ + 2 * batch_size();
    if (thread_index() == 0 && ahead < span_.end) {
      prefetch_items(params_.columns + ahead, std::min(span_.end - ahead, batch_size()));
      prefetch_items(params_.turns + ahead, std::min(span_.end - ahead, batch_size()));
    }
    while (has_room() && waiters_ + kHand < most_waiting(item_bytes_) && next_ < span_.end) {
      // Cards far past the batch's end would be dealt in vain.
      const u32 left =
          std::min(span_.end - next_, (batch_ * batch_size() - filled_) * 2 + kWarpSize);
      next_ += std::min(offer(card_at(next_ + thread_index(), thread_index() < left), false), left);
    }
  }

  // How many earlier threads have a card of the same row. The order within a list depends on
  // timing, but this count does not. Has barriers.
  CUDPP_DEVICE static u32 earlier_of_row(const Card& card) {
    Storage& shared = storage();
    u32& head = shared.heads[multiply_high(card.row * 0x9E37'79B1U, kHand)];
    shared.heads[thread_index()] = kHand;
    u32 peers = ballot(card.row != kNoRow);
    if (peers != 0) {
      CUDPP_UNROLL
      for (u32 bit = 0; bit < kSlotBits; ++bit) peers &= lanes_agreeing_in(card.row, 1U << bit);
    }
    u32 earlier = lanes_before(peers);
    sync_block();
    if (card.row != kNoRow && earlier == 0) {
      shared.links[thread_index()] = {card.row % kMostSlots, count_ones(peers) % 64,
                                      atomic_exchange(&head, thread_index()) % (2 * kHand)};
    }
    sync_block();
    for (u32 other = card.row != kNoRow ? head : kHand; other != kHand;) {
      const Link link = shared.links[other];
      earlier += link.row == card.row && other / kWarpSize < warp_index() ? link.cards : 0U;
      other = link.next;
    }
    return earlier;
  }

  // Settles the cards in order, until the batch is full or a column is out of its group's reach.
  // Returns how many threads that covers. Has barriers.
  CUDPP_DEVICE u32 offer(const Card& card, bool may_add_slots) {
    Storage& shared = storage();
    const bool exists = card.row != kNoRow;
    const Row row = exists ? rows()[card.row] : Row{};
    const u32 taken = row.batch == batch_ % kBatchNames ? row.taken : 0U;
    const u32 turn = taken + earlier_of_row(card);
    const bool needs_slot = exists && turn >= row.slots;
    const bool gets_slot =
        may_add_slots &&
        slots_ + block_scan<Add<u32>>(needs_slot ? 1U : 0U, shared.needy_totals).before <
            params_.most_slots;
    const bool is_taken = exists && (!needs_slot || gets_slot);
    const bool waits = exists && !is_taken;
    const u32 before =
        block_scan<Add<u32>>((is_taken ? 1U : 0U) | (waits ? 1U << 16 : 0U), shared.totals).before;
    const u32 place = filled_ + (before & 0xFFFF);
    if (exists && turn == taken) rows()[card.row] = row_with(row.slots, taken, batch_);

    const u32 settled = settled_threads(card, place, is_taken);
    const bool is_placed = is_taken && thread_index() < settled;
    if (is_placed) {
      params_.places[card.position] = place;
      params_.turns[card.position].turn = static_cast<u16>(turn);
      atomic_add(launch_memory<u32>(0) + card.row,
                 std::bit_cast<u32>(row_with(needs_slot ? 1 : 0, 1)));
    }
    if (waits && thread_index() < settled) waiting_[waiters_ + (before >> 16)] = card.position;
    filled_ += count_threads(is_placed);
    slots_ += count_threads(is_placed && needs_slot);
    waiters_ += count_threads(waits && thread_index() < settled);
    if (settled < kHand) close_group();
    return settled;
  }

  // Has barriers.
  CUDPP_DEVICE u32 settled_threads(const Card& card, u32 place, bool is_taken) const {
    Storage& shared = storage();
    const u32 in_batch = place - (batch_ - 1) * batch_size();
    const bool fits = in_batch < batch_size();
    u32& group_column = shared.group_columns[fits ? in_batch / kGroupEntries : 0];
    if (fits && is_taken && place % kGroupEntries == 0) group_column = card.column;
    sync_block();
    const bool stops = !fits || (is_taken && card.column - group_column >= kGroupSpan);
    return warp_min(from_each_warp(shared.cuts, warp_min(stops ? thread_index() : kHand), kHand));
  }

  // The rows with few extra slots come first, and one more entry marks the end.
  CUDPP_DEVICE void number_extra_slots(Deal& deal) const {
    constexpr u32 kMostForAThread = 24;
    const u64 room = params_.first_in_rooms(block_index());
    const u32 padding_slots = team_threads(item_bytes_);
    u32 next = padding_slots + span_.rows;
    const auto number = [&](u32 least, u32 most) {
      for (u32 first = 0; first < span_.rows; first += kWarpSize) {
        const u32 row = first + lane_index();
        const u32 slots = row < span_.rows ? rows()[row].slots : 0U;
        const bool is_chosen = slots >= least && slots <= most;
        const u32 chosen = ballot(is_chosen);
        if (chosen == 0) continue;
        const Scanned<u32> extra = warp_scan<Add<u32>>(is_chosen ? slots - 1 : 0);
        if (is_chosen) {
          const auto first_extra = static_cast<u16>(next + extra.before);
          params_.first_extras[room + row] = first_extra;
          params_.extras[room + deal.extras + lanes_before(chosen)] = {
              static_cast<u16>(padding_slots + row), first_extra};
        }
        next += extra.total;
        deal.extras += count_ones(chosen);
      }
    };
    number(2, kMostForAThread);
    deal.short_extras = deal.extras;
    number(kMostForAThread + 1, kMostSlots);
    if (lane_index() == 0) params_.extras[room + deal.extras] = {0, static_cast<u16>(next)};
  }

  const DealParams& params_;
  EntrySpan span_;
  u32 item_bytes_;
  u32* waiting_;
  u32 slots_;
  u32 next_;  // The first position that has not been settled.
  u32 waiters_ = 0;
  u32 batch_ = 0;  // From 1 on.
  u32 filled_ = 0;
};

}  // namespace cudpp::kernels
