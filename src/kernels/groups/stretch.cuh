// Moves a tile of an algebra's values between global memory and registers. Neighbouring lanes move
// neighbouring items, which suits any alignment.
#pragma once

#include "kernels/common/any_block.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/groups/params.hpp"
#include "kernels/tuning/groups.hpp"

namespace cudpp::kernels {

// One thread calls this.
CUDPP_DEVICE void prefetch_operands(const Operands& operands, u64 first, u32 count) {
  const u32 bytes = operands.in_format.bytes;
  prefetch_items(static_cast<const u8*>(operands.in) + first * bytes, count * bytes);
  if (operands.factors != nullptr)
    prefetch_items(static_cast<const u8*>(operands.factors) + first * bytes, count * bytes);
}

// Some places of the list of all the segments' items, which leaves out the padding of rows. A
// backward one takes them from its last.
template <TileShape Shape>
class Stretch {
 public:
  CUDPP_DEVICE Stretch(const Segments& segments, u64 first, u32 count, bool backward = false)
      : first_(first), count_(count), backward_(backward) {
    if (segments.is_ragged() || segments.is_whole() || segments.pitch == segments.length.most)
      return;
    const u64 row = first / segments.length.most;
    gap_ = segments.pitch - segments.length.most;
    first_ += row * gap_;
    // A row that is longer than a tile ends at most once in it, as one of a tile's length would.
    const auto length = static_cast<u32>(std::min<u64>(segments.length.most, Shape.items()));
    const u64 left_in_row = (row + 1) * segments.length.most - first;
    column_ = length - static_cast<u32>(std::min<u64>(left_in_row, length));
    half_reciprocal_ = (1U << 31) / length + 1;
  }

  CUDPP_DEVICE u32 count() const { return count_; }

  CUDPP_DEVICE static u32 place_of(u32 slot) { return slot * Shape.threads + thread_index(); }

  // Calls visit(slot, index, exists). Past the end the index is that of the last item, so a load
  // needs no branch, which would make it wait for the one before.
  template <class Visit>
  CUDPP_DEVICE void for_items(Visit visit) const {
    if (count_ == Shape.items() && gap_ == 0) {
      const auto from = [&](u64 own, std::int64_t step) {
        CUDPP_UNROLL
        for (u32 slot = 0; slot < Shape.items_per_thread; ++slot)
          visit(slot, own + static_cast<u64>(slot * step), true);
      };
      constexpr std::int64_t kStep = Shape.threads;
      return backward_ ? from(first_ + (Shape.items() - 1 - thread_index()), -kStep)
                       : from(first_ + thread_index(), kStep);
    }
    CUDPP_UNROLL
    for (u32 slot = 0; slot < Shape.items_per_thread; ++slot)
      visit(slot, index_of(std::min(place_of(slot), count_ - 1)), place_of(slot) < count_);
  }

  // Writes values from shared memory whose items take several stores. Neighbouring lanes write
  // neighbouring pieces, since a sector that is written in parts costs several whole ones.
  template <class Piece, u32 Pieces, class T>
  CUDPP_DEVICE void store_in_pieces(void* array, const T* values) const {
    CUDPP_UNROLL_4
    for (u32 at = thread_index(); at < count_ * Pieces; at += Shape.threads) {
      store_raw(array, index_of(at / Pieces) * Pieces + at % Pieces,
                load_raw<Piece>(values + at / Pieces, at % Pieces));
    }
  }

  // There must be an item. Those past the end are the identity.
  template <class Algebra, bool Reduces>
  CUDPP_DEVICE auto load(const Operands& operands) const {
    std::array<typename Algebra::T, Shape.items_per_thread> loaded;
    Algebra::template with_reader<Reduces>(operands, [&](auto read) {
      for_items([&](u32 slot, u64 index, bool exists) {
        const auto value = read(index);
        loaded[slot] = exists ? value : Algebra::Op::identity();
      });
    });
    return loaded;
  }

  // One thread calls this.
  CUDPP_DEVICE void prefetch(const Operands& operands) const {
    if (gap_ == 0) prefetch_operands(operands, first_, count_);
  }

 private:
  static_assert(Shape.items() <= 1U << 14, "so that the reciprocal divides exactly");

  CUDPP_DEVICE u64 index_of(u32 place) const {
    if (backward_) place = count_ - 1 - place;
    return first_ + place + multiply_high(2 * (column_ + place), half_reciprocal_) * gap_;
  }

  u64 first_;
  u32 count_;
  bool backward_;
  u64 gap_ = 0;
  u32 column_ = 0;
  u32 half_reciprocal_ = 0;
};

}  // namespace cudpp::kernels
