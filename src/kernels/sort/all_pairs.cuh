// Sorts a few thousand keys by comparing each with all the others, on every SM at once. That takes
// a little longer than one block needs for even keys, and far less than it needs for skewed ones.
#pragma once

#include "kernels/common/grid.cuh"
#include "kernels/sort/items.cuh"

namespace cudpp::kernels {

// A block owns a row of 32 keys, and each of its warps compares them with some of their rivals.
template <class Code>
class AllPairsSort {
 public:
  CUDPP_DEVICE static void run(const AllPairsParams& params) {
    const SortJob& job = params.job;
    const auto n = static_cast<u32>(job.n.get());
    if (n == 0) return;
    const u32 own = block_index() * kWarpSize + lane_index();
    const bool owns_key = warp_index() == 0 && own < n;
    Code key = 0;
    u64 value = 0;
    if (owns_key) {
      key = load_key(job, own);
      with_value_type(job, [&]<class Value>(Value /*value*/) {
        value = static_cast<const Value*>(job.data.values)[own];
      });
    }
    load_rivals(job, n);
    count_lesser_rivals(n);
    sync_grid();  // Every block has read the input.
    if (!owns_key) return;
    const u32 rank = ranks()[thread_index()];
    with_key_type<Code>(job, [&]<class Key>(Key /*key*/) {
      static_cast<Key*>(job.data.keys)[rank] = static_cast<Key>(key);
    });
    with_value_type(job, [&]<class Value>(Value /*value*/) {
      static_cast<Value*>(job.data.values)[rank] = static_cast<Value>(value);
    });
  }

 private:
  struct alignas(16) Rivals {
    std::array<Code, kAllPairsStep> codes;
  };

  CUDPP_DEVICE static auto& ranks() { return shared_memory<std::array<u32, kWarpSize>>(); }

  CUDPP_DEVICE static Code load_key(const SortJob& job, u32 index) {
    Code key = 0;
    with_key_type<Code>(
        job, [&]<class Key>(Key /*key*/) { key = static_cast<const Key*>(job.data.keys)[index]; });
    return key;
  }

  // Padded to a whole step with codes that precede no key.
  CUDPP_DEVICE static void load_rivals(const SortJob& job, u32 n) {
    constexpr u32 kAtOnce = 4;
    const auto padded = static_cast<u32>(round_up(n, kAllPairsStep));
    if (thread_index() < ranks().size()) ranks()[thread_index()] = 0;
    CUDPP_NO_UNROLL
    for (u32 first = thread_index(); first < padded; first += kAtOnce * thread_count()) {
      std::array<Code, kAtOnce> keys;
      with_key_type<Code>(job, [&]<class Key>(Key /*key*/) {
        CUDPP_UNROLL
        for (u32 i = 0; i < kAtOnce; ++i)
          keys[i] =
              static_cast<const Key*>(job.data.keys)[std::min(first + i * thread_count(), n - 1)];
      });
      CUDPP_UNROLL
      for (u32 i = 0; i < kAtOnce; ++i) {
        const u32 index = first + i * thread_count();
        const Code code =
            index < n ? job.order.encode(keys[i]) & static_cast<Code>(job.field) : ~Code{0};
        if (index < padded) launch_memory<Code>(0)[index] = code;
      }
    }
    sync_block();
  }

  CUDPP_DEVICE static void count_lesser_rivals(u32 n) {
    const u32 row = block_index() * kWarpSize;
    const u32 index = std::min(row + lane_index(), n - 1);
    const Code code = launch_memory<Code>(0)[index];
    const u32 stride = warp_count() * kAllPairsStep;
    // Both count down. Rivals before the row win a tie, and those after it lose one.
    u32 lesser = 0;
    u32 greater = 0;
    CUDPP_NO_UNROLL
    for (u32 first = warp_index() * kAllPairsStep; first < n; first += stride) {
      const Rivals rivals = *launch_memory<Rivals>(first * u32{sizeof(Code)});
      if (first >= row + kWarpSize) {
        CUDPP_UNROLL
        for (u32 i = 0; i < kAllPairsStep; ++i)
          lesser = decrement_if_less(lesser, rivals.codes[i], code);
      } else if (first < row) {
        lesser -= kAllPairsStep;
        CUDPP_UNROLL
        for (u32 i = 0; i < kAllPairsStep; ++i)
          greater = decrement_if_less(greater, code, rivals.codes[i]);
      } else {
        const u32 ahead = index - std::min(index, first);
        CUDPP_UNROLL
        for (u32 i = 0; i < kAllPairsStep; ++i)
          lesser = decrement_if_less(lesser, rivals.codes[i], i, code, ahead);
      }
    }
    atomic_add(&ranks()[lane_index()], greater - lesser);
  }
};

}  // namespace cudpp::kernels
