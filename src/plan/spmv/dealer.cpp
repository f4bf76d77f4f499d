#include "plan/spmv/dealer.hpp"

#include <algorithm>
#include <numeric>

#include "core/digits.hpp"

namespace cudpp::plan::spmv {
namespace {

using kernels::kGroupEntries;

constexpr u16 kNoRow = 0xFFFF;

}  // namespace

void Dealer::collect(const RowList& rows, cpu::Range tile) {
  const u32* columns = rows.matrix().columns;
  rows_.clear();
  sorted_.clear();
  rows.for_each_row(tile, [&](u32 row, cpu::Range nonzeros, bool /*finished*/) {
    rows_.push_back(
        {nonzeros.begin - sorted_.size(), static_cast<u32>(nonzeros.size()), 0, 0, 1, 0});
    for (u64 i = nonzeros.begin; i < nonzeros.end; ++i) {
      sorted_.push_back({columns[i], static_cast<u32>(sorted_.size()), static_cast<u16>(row), 0});
    }
  });
}

// Long rows get the slots that they are sure to need, before short ones can use up the room.
void Dealer::provide_for_long_rows() {
  const u64 turns = ceil_div(sorted_.size() + 1, batch_entries_);
  slots_ = static_cast<u32>(padding_slots_ + rows_.size());
  for (Row& row : rows_) {
    const u64 extra = std::min<u64>(u64{row.length} * 5 / 4 / turns, most_slots_ - slots_);
    row.slots = static_cast<u16>(1 + extra);
    slots_ += static_cast<u32>(extra);
  }
}

// A radix sort.
void Dealer::sort_by_column() {
  constexpr u32 kDigitBits = 11;
  u32 varying = 0;
  for (const Nonzero& nonzero : sorted_) varying |= nonzero.column ^ sorted_[0].column;
  dealt_.resize(sorted_.size());
  for (u32 shift = 0; shift < bit_width(varying); shift += kDigitBits) {
    const auto digit = [=](const Nonzero& each) {
      return each.column >> shift & low_bits(kDigitBits);
    };
    std::array<u32, 1U << kDigitBits> starts{};
    for (const Nonzero& nonzero : sorted_) ++starts[digit(nonzero)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const Nonzero& nonzero : sorted_) dealt_[starts[digit(nonzero)]++] = nonzero;
    sorted_.swap(dealt_);
  }
}

void Dealer::pad_to(u64 multiple) {
  dealt_.resize(round_up(dealt_.size(), multiple), Nonzero{0, 0, kNoRow, 0});
}

bool Dealer::place(Nonzero nonzero, bool may_add_slot) {
  const u64 in_group = dealt_.size() % kGroupEntries;
  if (in_group > 0 &&
      nonzero.column - dealt_[dealt_.size() - in_group].column >= kernels::kGroupSpan) {
    pad_to(kGroupEntries);
  }
  if (dealt_.size() == u64{batch_} * batch_entries_) return false;

  Row& row = rows_[nonzero.row];
  nonzero.turn = row.batch == batch_ ? row.taken : 0;
  if (nonzero.turn == row.slots) {
    if (!may_add_slot || slots_ == most_slots_) return false;
    ++row.slots;
    ++slots_;
  }
  row.batch = batch_;
  row.taken = static_cast<u16>(nonzero.turn + 1);
  dealt_.push_back(nonzero);
  return true;
}

bool Dealer::deal(const RowList& rows, cpu::Range tile, u32 most_slots, u64 most_entries) {
  padding_slots_ = kernels::team_threads(rows.matrix().type.bytes);
  batch_entries_ = padding_slots_ * kernels::kSpmvColumnOrderShape.items_per_thread;
  collect(rows, tile);
  sort_by_column();
  dealt_.clear();
  waiting_.clear();
  most_slots_ = most_slots;
  provide_for_long_rows();

  u64 next = 0;
  for (batch_ = 1; next < sorted_.size() || !waiting_.empty(); ++batch_) {
    pad_to(batch_entries_);
    still_waiting_.clear();
    for (const Nonzero& nonzero : waiting_) {
      if (!place(nonzero, true)) still_waiting_.push_back(nonzero);
    }
    // The limit on those that wait bounds the time that a hopeless tile takes.
    while (next < sorted_.size() && dealt_.size() < u64{batch_} * batch_entries_ &&
           still_waiting_.size() < u64{8} * batch_entries_) {
      const Nonzero nonzero = sorted_[next++];
      if (!place(nonzero, false)) still_waiting_.push_back(nonzero);
    }
    waiting_.swap(still_waiting_);
    pad_to(kGroupEntries);
    if (dealt_.size() > most_entries) return false;
  }
  return true;
}

std::vector<kernels::ExtraSlots> Dealer::number_extra_slots(u32& short_extras) {
  constexpr u32 kMostForAThread = 24;
  std::vector<kernels::ExtraSlots> extras;
  auto next = static_cast<u16>(padding_slots_ + rows_.size());
  const auto number = [&](u32 least, u32 most) {
    for (u64 index = 0; index < rows_.size(); ++index) {
      Row& row = rows_[index];
      if (row.slots < least || row.slots > most) continue;
      extras.push_back({static_cast<u16>(padding_slots_ + index), next});
      row.first_extra = std::exchange(next, static_cast<u16>(next + row.slots - 1));
    }
  };
  number(2, kMostForAThread);
  short_extras = static_cast<u32>(extras.size());
  number(kMostForAThread + 1, kernels::kMostSlots);
  extras.push_back({0, next});
  return extras;
}

void Dealer::write(u64 first_group, u64 item_bytes, u32* first_columns, u32* entries,
                   const ValueOrder& values) const {
  constexpr u32 kItems = kernels::kSpmvColumnOrderShape.items_per_thread;
  for (u64 i = 0; i < dealt_.size(); ++i) {
    const Nonzero& nonzero = dealt_[i];
    const u64 group = first_group + i / kGroupEntries;
    const u32 in_group = i % kGroupEntries;
    const u32 lane = in_group % kernels::kWarpSize;
    if (in_group == 0) first_columns[group] = nonzero.column;
    // Neighbours in column order are loaded together, by neighbouring lanes.
    const auto place = [&](u64 bytes) {
      return group * kGroupEntries +
             kernels::interleaved_index<kItems>(bytes, kernels::kWarpSize, lane,
                                                in_group / kernels::kWarpSize);
    };
    u32 entry = static_cast<u32>(i % batch_entries_ / kGroupEntries * kernels::kWarpSize + lane);
    u64 source = kPadding;
    if (nonzero.row != kNoRow) {
      const Row& row = rows_[nonzero.row];
      const u32 slot =
          nonzero.turn == 0 ? padding_slots_ + nonzero.row : row.first_extra + nonzero.turn - 1U;
      entry = (nonzero.column - first_columns[group]) << kernels::kSlotBits | slot;
      source = row.first_nonzero + nonzero.in_tile;
    }
    entries[place(sizeof(u32))] = entry;
    values.put(place(item_bytes), source);
  }
}

}  // namespace cudpp::plan::spmv
