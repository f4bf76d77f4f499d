// What kernels use of CUDA itself. The test emulator supplies its own version of this file and of
// copy.cuh, and compiles all the others as plain C++.
#pragma once

#include <algorithm>
#include <bit>
#include <type_traits>

#include "core/portable.hpp"
#include "kernels/common/tile_states.hpp"

#define CUDPP_DEVICE __device__ __forceinline__

// ptxas objects to a bound of more blocks than an SM has threads for. Only Turing has so few.
#if __CUDA_ARCH__ == 750
#define CUDPP_BLOCKS_PER_SM(shape) std::min((shape).blocks_per_sm, 1024 / (shape).threads)
#else
#define CUDPP_BLOCKS_PER_SM(shape) (shape).blocks_per_sm
#endif

// Defines the entry point `name`, which passes its one argument to the function given last.
#define CUDPP_KERNEL(name, shape, Params, ...)                                                    \
  extern "C" __global__ __launch_bounds__((shape).threads, CUDPP_BLOCKS_PER_SM(shape)) void name( \
      const __grid_constant__ Params params) {                                                    \
    __VA_ARGS__(params);                                                                          \
  }

namespace cudpp::kernels {

CUDPP_DEVICE u32 thread_index() { return threadIdx.x; }
CUDPP_DEVICE u32 thread_count() { return blockDim.x; }
CUDPP_DEVICE u32 block_index() { return blockIdx.x; }
CUDPP_DEVICE u32 block_count() { return gridDim.x; }

// The block's shared memory, uninitialised. Each type has its own.
template <class Storage>
CUDPP_DEVICE Storage& shared_memory() {
  __shared__ Storage storage;
  return storage;
}

// The shared memory that the launch asked for, from `offset` bytes on.
template <class T>
CUDPP_DEVICE T* launch_memory(u32 offset) {
  extern __shared__ __align__(16) unsigned char launch_bytes[];
  return reinterpret_cast<T*>(launch_bytes + offset);
}

// The same for a kernel that declares no shared memory, whose own then follows the 1 KiB that CUDA
// keeps. On Hopper the compiler would find that address anew for most accesses, in case the block
// is in a cluster. Such a kernel starts with check_sole_memory().
template <class T>
CUDPP_DEVICE T* sole_memory(u32 offset) {
#if __CUDA_ARCH__ == 900
  return static_cast<T*>(__cvta_shared_to_generic(1024 + offset));
#else
  return launch_memory<T>(offset);
#endif
}

CUDPP_DEVICE void check_sole_memory() {
  const auto address = [](void* shared) {
    return static_cast<u32>(__cvta_generic_to_shared(shared));
  };
  if (address(sole_memory<u8>(0)) != address(launch_memory<u8>(0))) __trap();
}

// Tells the compiler of a pointer whose address space it has lost track of.
template <class T, class Void>
CUDPP_DEVICE T* global_array(Void* address) {
  __builtin_assume(__isGlobal(address));
  return reinterpret_cast<T*>(address);
}

// The same for an item of an array, whose items are that many bytes apart.
template <class T>
CUDPP_DEVICE T* global_item(const void* array, u32 index, u32 stride) {
  T* address;
  asm("mad.wide.u32 %0, %1, %2, %3;" : "=l"(address) : "r"(index), "r"(stride), "l"(array));
  return global_array<T>(address);
}

// Adds `offset` once and for all, where the compiler would add it again to every index.
template <class T, class Void>
CUDPP_DEVICE T* global_array(Void* address, u64 offset) {
  T* start = static_cast<T*>(address) + offset;
  asm("" : "+l"(start));
  return global_array<T>(start);
}

// All 32 lanes take part in each warp operation.
inline constexpr u32 kAllLanes = ~0U;

CUDPP_DEVICE void sync_block() { __syncthreads(); }
// A barrier that warps may reach at different places in the code.
CUDPP_DEVICE void sync_block_anywhere() { asm volatile("barrier.sync 0;" ::: "memory"); }
// These two are barriers as well.
CUDPP_DEVICE bool any_in_block(bool vote) { return __syncthreads_or(vote) != 0; }
CUDPP_DEVICE u32 count_in_block(bool vote) { return __syncthreads_count(vote); }
CUDPP_DEVICE void sync_warp() { __syncwarp(); }
// Marks where a warp is likely, but not certain, to be in step. Only the emulator has work to do.
CUDPP_DEVICE void expect_lockstep() {}
CUDPP_DEVICE u32 ballot(bool vote) { return __ballot_sync(kAllLanes, vote); }
CUDPP_DEVICE u32 shuffle_word(u32 word, u32 lane) { return __shfl_sync(kAllLanes, word, lane); }
CUDPP_DEVICE u32 shuffle_word_up(u32 word, u32 distance) {
  return __shfl_up_sync(kAllLanes, word, distance);
}

// The lanes whose `word` has the same value in one bit. The same in C++ takes twice the
// instructions.
CUDPP_DEVICE u32 lanes_agreeing_in(u32 word, u32 bit_mask) {
  u32 lanes;
  asm volatile(
      "{ .reg .pred set;"
      "  and.b32 %0, %1, %2;"
      "  setp.ne.u32 set, %0, 0;"
      "  vote.sync.ballot.b32 %0, set, -1;"
      "  @!set not.b32 %0, %0; }"
      : "=r"(lanes)
      : "r"(word), "r"(bit_mask));
  return lanes;
}

// Reductions over the warp, with the result in every lane. One instruction from Ampere on.
#if __CUDA_ARCH__ >= 800
CUDPP_DEVICE u32 warp_sum(u32 word) { return __reduce_add_sync(kAllLanes, word); }
CUDPP_DEVICE u32 warp_min(u32 word) { return __reduce_min_sync(kAllLanes, word); }
CUDPP_DEVICE u32 warp_or(u32 word) { return __reduce_or_sync(kAllLanes, word); }
#else
template <class Combine>
CUDPP_DEVICE u32 butterfly(u32 word, Combine combine) {
  for (int distance = 16; distance > 0; distance /= 2)
    word = combine(word, __shfl_xor_sync(kAllLanes, word, distance));
  return word;
}
CUDPP_DEVICE u32 warp_sum(u32 word) {
  return butterfly(word, [](u32 a, u32 b) { return a + b; });
}
CUDPP_DEVICE u32 warp_min(u32 word) {
  return butterfly(word, [](u32 a, u32 b) { return min(a, b); });
}
CUDPP_DEVICE u32 warp_or(u32 word) {
  return butterfly(word, [](u32 a, u32 b) { return a | b; });
}
#endif

// Returns `word`, but hides where it came from, so the compiler lets go of what it was made of.
CUDPP_DEVICE u32 opaque(u32 word) {
  asm volatile("" : "+r"(word));
  return word;
}

// Takes 1 from `count` if a word is less than another. The same in C++ takes more instructions.
CUDPP_DEVICE u32 decrement_if_less(u32 count, u32 word, u32 other) {
  asm("{ .reg .u32 t; sub.cc.u32 t, %1, %2; subc.u32 %0, %0, 0; }"
      : "+r"(count)
      : "r"(word), "r"(other));
  return count;
}

CUDPP_DEVICE u32 decrement_if_less(u32 count, u64 word, u64 other) {
  asm("{ .reg .u64 t; sub.cc.u64 t, %1, %2; subc.u32 %0, %0, 0; }"
      : "+r"(count)
      : "l"(word), "l"(other));
  return count;
}

// The same for pairs, whose high parts count first.
CUDPP_DEVICE u32 decrement_if_less(u32 count, u32 high, u32 low, u32 other_high, u32 other_low) {
  asm("{ .reg .u32 t; sub.cc.u32 t, %2, %4; subc.cc.u32 t, %1, %3; subc.u32 %0, %0, 0; }"
      : "+r"(count)
      : "r"(high), "r"(low), "r"(other_high), "r"(other_low));
  return count;
}

CUDPP_DEVICE u32 decrement_if_less(u32 count, u64 high, u32 low, u64 other_high, u32 other_low) {
  asm("{ .reg .u32 t; .reg .u64 w; sub.cc.u32 t, %2, %4; subc.cc.u64 w, %1, %3; subc.u32 %0, %0, "
      "0; }"
      : "+r"(count)
      : "l"(high), "r"(low), "l"(other_high), "r"(other_low));
  return count;
}

CUDPP_DEVICE u32 leading_zeros(u32 bits) { return __clz(bits); }
CUDPP_DEVICE u32 trailing_zeros(u32 bits) { return __clz(__brev(bits)); }
CUDPP_DEVICE u32 count_ones(u32 bits) { return __popc(bits); }
CUDPP_DEVICE u32 multiply_high(u32 a, u32 b) { return __umulhi(a, b); }

// Its position, or ~0 if there is none.
CUDPP_DEVICE u32 highest_bit(u32 bits) {
  asm("bfind.u32 %0, %0;" : "+r"(bits));
  return bits;
}

// These two may be wrong in the last few bits.
CUDPP_DEVICE f32 rough_quotient(f32 dividend, f32 divisor) { return __fdividef(dividend, divisor); }
CUDPP_DEVICE f32 rough_root(f32 number) {
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(number));
  return number;
}

// Each hexadecimal digit of `which` picks a byte of the result: 0 to 3 from `low`, 4 to 7 from
// `high`.
CUDPP_DEVICE u32 pick_bytes(u32 low, u32 high, u32 which) { return __byte_perm(low, high, which); }

// Returns the old count. Lanes that meet at one counter are served in no documented order.
CUDPP_DEVICE u32 atomic_add(u32* counter, u32 amount) { return atomicAdd(counter, amount); }
CUDPP_DEVICE u64 atomic_add(u64* counter, u64 amount) {
  return atomicAdd(reinterpret_cast<unsigned long long*>(counter), amount);
}
// In global memory. In a kernel that has a fence, atomic_add would fetch the old count even unused.
CUDPP_DEVICE void send_add(u32* counter, u32 amount) {
  asm volatile("red.relaxed.gpu.global.add.u32 [%0], %1;" ::"l"(counter), "r"(amount) : "memory");
}
CUDPP_DEVICE void send_add(u64* counter, u64 amount) {
  asm volatile("red.relaxed.gpu.global.add.u64 [%0], %1;" ::"l"(counter), "l"(amount) : "memory");
}
CUDPP_DEVICE u32 atomic_exchange(u32* slot, u32 word) { return atomicExch(slot, word); }
// Returns what the slot held. If that was `expected`, it now holds `word`.
CUDPP_DEVICE u32 compare_and_swap(u32* slot, u32 expected, u32 word) {
  return atomicCAS(slot, expected, word);
}
// Puts `owner` in a slot of shared memory if that holds `free`. Returns what it then holds.
CUDPP_DEVICE u32 claim_if(u32* slot, u32 free, u32 owner) {
  u32 held = *static_cast<volatile u32*>(slot);
  if (held == free) held = atomicCAS(slot, free, owner);
  return held == free ? owner : held;
}
// Returns the old count, and wraps from `last` to 0.
CUDPP_DEVICE u32 atomic_increment(u32* counter, u32 last) { return atomicInc(counter, last); }

// Orders the accesses before it and after it for the whole device. Beside a barrier, that takes in
// those of the block's other threads.
CUDPP_DEVICE void order_memory() { asm volatile("fence.acq_rel.gpu;" ::: "memory"); }

// Indivisible accesses that every block of the device sees, and that order nothing else.
CUDPP_DEVICE u64 load_relaxed(const u64* address) {
  u64 word;
  asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];" : "=l"(word) : "l"(address) : "memory");
  return word;
}

CUDPP_DEVICE void store_relaxed(u64* address, u64 word) {
  asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(address), "l"(word) : "memory");
}

CUDPP_DEVICE TaggedWord load_relaxed(const TaggedWord* address) {
  TaggedWord word;
  asm volatile(
      "{ .reg .b128 both; ld.relaxed.gpu.global.b128 both, [%2]; mov.b128 {%0, %1}, both; }"
      : "=l"(word.payload), "=l"(word.tag)
      : "l"(address)
      : "memory");
  return word;
}

CUDPP_DEVICE void store_relaxed(TaggedWord* address, TaggedWord word) {
  asm volatile(
      "{ .reg .b128 both; mov.b128 both, {%1, %2}; st.relaxed.gpu.global.b128 [%0], both; }"
      :
      : "l"(address), "l"(word.payload), "l"(word.tag)
      : "memory");
}

template <class T>
using AccessWord = std::conditional_t<sizeof(T) == 16, uint4,
                                      std::conditional_t<sizeof(T) == 8, uint2, BitsOf<T>>>;

// Single accesses, aligned to their size, of data that a kernel touches once. A load skips L1, and
// what a store writes is the first to leave L2.
template <class T>
CUDPP_DEVICE T load_once(const T* address) {
  return std::bit_cast<T>(__ldcg(reinterpret_cast<const AccessWord<T>*>(address)));
}

// The same, but the first to leave L2 as well, where something else is worth keeping there.
template <class T>
CUDPP_DEVICE T load_and_evict(const T* address) {
  return std::bit_cast<T>(__ldcs(reinterpret_cast<const AccessWord<T>*>(address)));
}

template <class T>
CUDPP_DEVICE void store_once(T* address, T value) {
  __stcs(reinterpret_cast<AccessWord<T>*>(address), std::bit_cast<AccessWord<T>>(value));
}

// An ordinary store, which the compiler cannot take for one to shared memory.
template <class T>
CUDPP_DEVICE void store_item(T* address, T value) {
  __stwb(address, value);
}

// Of data that the kernel does not write, so the compiler may move the load past its stores.
template <class T>
CUDPP_DEVICE T load_constant(const T* address) {
  return std::bit_cast<T>(__ldg(reinterpret_cast<const AccessWord<T>*>(address)));
}

// A hint for one sector, which takes a single instruction.
CUDPP_DEVICE void prefetch_sector(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(address));
}

// A hint, ignored before Hopper. The address and the size are multiples of 16.
CUDPP_DEVICE void prefetch_to_l2([[maybe_unused]] const void* address, [[maybe_unused]] u32 bytes) {
#if __CUDA_ARCH__ >= 900
  asm volatile("cp.async.bulk.prefetch.L2.global [%0], %1;" ::"l"(address), "r"(bytes));
#endif
}

}  // namespace cudpp::kernels
