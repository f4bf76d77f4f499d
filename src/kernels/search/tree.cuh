// The first steps of a binary search, in shared memory.
#pragma once

#include "core/bits.hpp"
#include "kernels/common/any_block.cuh"

namespace cudpp::kernels {

// Evenly spaced ranks of a sorted stretch, stored level by level: node i has the children 2i and
// 2i + 1. In sorted order, all the nodes of the upper levels would lie in one bank.
template <class Rank>
class SearchTree {
 public:
  // Takes the last of every stride() items. Has a barrier.
  template <class RankAt>
  CUDPP_DEVICE SearchTree(u64 items, u32 most_depth, RankAt rank_at)
      : stride_((items >> most_depth) + 1) {
    const auto nodes = static_cast<u32>(stride_ == 1 ? items : items / stride_);
    depth_ = uniform(bit_width(nodes));
    constexpr u32 kAtOnce = 4;
    CUDPP_NO_UNROLL
    for (u32 first = thread_index() + 1; first >> depth_ == 0; first += kAtOnce * thread_count()) {
      std::array<Rank, kAtOnce> ranks;
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i)
        ranks[i] = rank_at(std::min(first + i * thread_count(), nodes) * stride_ - 1);
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i) {
        const u32 number = first + i * thread_count();  // In sorted order, from 1.
        if (number >> depth_ == 0)
          node((number | 1U << depth_) >> (trailing_zeros(number) + 1)) =
              number <= nodes ? ranks[i] : ~Rank{0};
      }
    }
    sync_block();
  }

  CUDPP_DEVICE u64 stride() const { return stride_; }

  // How many of its ranks are less than each of these.
  template <std::size_t Count>
  CUDPP_DEVICE std::array<u32, Count> count_lesser(const std::array<Rank, Count>& ranks) const {
    std::array<u32, Count> at;
    CUDPP_UNROLL
    for (u32 i = 0; i < Count; ++i) at[i] = -1U;  // Negated, so that a borrow takes each step.
    CUDPP_NO_UNROLL
    for (u32 level = 0; level < depth_; ++level) {
      CUDPP_UNROLL
      for (u32 i = 0; i < Count; ++i) at[i] = decrement_if_less(2 * at[i], node(-at[i]), ranks[i]);
    }
    CUDPP_UNROLL
    for (u32 i = 0; i < Count; ++i) at[i] = -at[i] - (1U << depth_);
    return at;
  }

 private:
  CUDPP_DEVICE static Rank& node(u32 number) { return launch_memory<Rank>(0)[number]; }

  u64 stride_;
  u32 depth_;
};

}  // namespace cudpp::kernels
