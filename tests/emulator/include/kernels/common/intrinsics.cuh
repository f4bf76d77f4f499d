// The emulator's version of src/kernels/common/intrinsics.cuh, found first on the include path.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <numeric>
#include <utility>

#include "core/portable.hpp"
#include "emulator/kernel_registry.hpp"
#include "emulator/scheduler.hpp"
#include "kernels/common/tile_states.hpp"

#define CUDPP_DEVICE inline

// In two steps, since the name may be a macro.
#define CUDPP_KERNEL(name, shape, ...) CUDPP_NAMED_KERNEL(name, (shape), __VA_ARGS__)
#define CUDPP_NAMED_KERNEL(name, shape, Params, ...)                                         \
  static void name(const void* params) { __VA_ARGS__(*static_cast<const Params*>(params)); } \
  constexpr ::emulator::Kernel name##_kernel{(shape).threads, sizeof(Params), name};         \
  static const bool name##_is_registered =                                                   \
      ::emulator::register_kernel(__FILE__, #name, name##_kernel);

namespace cudpp::kernels {

inline u32 thread_index() { return emulator::thread_index(); }
inline u32 thread_count() { return emulator::thread_count(); }
inline u32 block_index() { return emulator::block_index(); }
inline u32 block_count() { return emulator::block_count(); }

template <class Storage>
Storage& shared_memory() {
  static char identity;
  return *static_cast<Storage*>(emulator::shared_memory(&identity, sizeof(Storage)));
}

template <class T>
T* launch_memory(u32 offset) {
  return reinterpret_cast<T*>(emulator::launch_memory() + offset);
}

template <class T>
T* sole_memory(u32 offset) {
  return launch_memory<T>(offset);
}

inline void check_sole_memory() {}

template <class T>
T* global_item(const void* array, u32 index, u32 stride) {
  return reinterpret_cast<T*>(static_cast<char*>(const_cast<void*>(array)) + u64{index} * stride);
}

template <class T, class Void>
T* global_array(Void* address, u64 offset = 0) {
  return reinterpret_cast<T*>(address) + static_cast<std::ptrdiff_t>(offset);
}

inline void sync_block() { emulator::sync_block(false); }
inline void sync_block_anywhere() { sync_block(); }
inline bool any_in_block(bool vote) { return emulator::sync_block(vote) != 0; }
inline u32 count_in_block(bool vote) { return emulator::sync_block(vote); }
inline void expect_lockstep() { emulator::exchange(0); }
inline void sync_warp() { emulator::exchange(0); }
inline u32 ballot(bool vote) { return emulator::exchange(vote ? 1 : 0).nonzero; }

inline u32 shuffle_word(u32 word, u32 lane) {
  return emulator::exchange(word).words[lane % emulator::kLanes];
}

inline u32 shuffle_word_up(u32 word, u32 distance) {
  const u32 lane = thread_index() % emulator::kLanes;
  return shuffle_word(word, lane >= distance ? lane - distance : lane);
}

inline u32 lanes_agreeing_in(u32 word, u32 bit_mask) {
  const u32 set = ballot((word & bit_mask) != 0);
  return (word & bit_mask) != 0 ? set : ~set;
}

inline u32 warp_sum(u32 word) {
  const auto& words = emulator::exchange(word).words;
  return std::accumulate(words.begin(), words.end(), 0U);
}

inline u32 warp_min(u32 word) {
  const auto& words = emulator::exchange(word).words;
  return *std::min_element(words.begin(), words.end());
}

inline u32 warp_or(u32 word) {
  const auto& words = emulator::exchange(word).words;
  return std::accumulate(words.begin(), words.end(), 0U, std::bit_or<>());
}

inline u32 opaque(u32 word) { return word; }
template <class T>
u32 decrement_if_less(u32 count, T word, T other) {
  return word < other ? count - 1 : count;
}

template <class T>
u32 decrement_if_less(u32 count, T high, u32 low, T other_high, u32 other_low) {
  return std::pair(high, low) < std::pair(other_high, other_low) ? count - 1 : count;
}

inline u32 leading_zeros(u32 bits) { return static_cast<u32>(std::countl_zero(bits)); }
inline u32 trailing_zeros(u32 bits) { return static_cast<u32>(std::countr_zero(bits)); }
inline u32 count_ones(u32 bits) { return static_cast<u32>(std::popcount(bits)); }
inline u32 multiply_high(u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); }
inline u32 highest_bit(u32 bits) { return 31 - leading_zeros(bits); }
inline f32 rough_quotient(f32 dividend, f32 divisor) { return dividend / divisor; }
inline f32 rough_root(f32 number) { return std::sqrt(number); }

inline u32 pick_bytes(u32 low, u32 high, u32 which) {
  const auto byte = [&](u32 i) {
    return static_cast<u32>((u64{high} << 32 | low) >> 8 * (which >> 4 * i & 7) & 0xFF) << 8 * i;
  };
  return byte(0) | byte(1) | byte(2) | byte(3);
}

// Fibers switch only at the calls in this file, so plain accesses are indivisible.
inline u32 atomic_add(u32* counter, u32 amount) {
  return std::exchange(*counter, *counter + amount);
}

// Only counters that blocks share are this wide.
inline u64 atomic_add(u64* counter, u64 amount) {
  emulator::yield();
  emulator::note_progress();
  return std::exchange(*counter, *counter + amount);
}

inline void send_add(u32* counter, u32 amount) { atomic_add(counter, amount); }
inline void send_add(u64* counter, u64 amount) { atomic_add(counter, amount); }

inline u32 atomic_exchange(u32* slot, u32 word) { return std::exchange(*slot, word); }

inline u32 compare_and_swap(u32* slot, u32 expected, u32 word) {
  return std::exchange(*slot, *slot == expected ? word : *slot);
}

inline u32 claim_if(u32* slot, u32 free, u32 owner) {
  return *slot = *slot == free ? owner : *slot;
}

inline void order_memory() {}

inline u32 atomic_increment(u32* counter, u32 last) {
  emulator::yield();
  return std::exchange(*counter, *counter >= last ? 0 : *counter + 1);
}

template <class T>
T load_relaxed(const T* address) {
  emulator::yield();
  return *address;
}

template <class T>
void store_relaxed(T* address, T word) {
  emulator::yield();
  *address = word;
  emulator::note_progress();
}

inline void require_multiple(std::uintptr_t value, std::size_t of) {
  if (value % of != 0) emulator::fault("a misaligned access");
}

template <class T>
T load_once(const T* address) {
  require_multiple(reinterpret_cast<std::uintptr_t>(address), sizeof(T));
  T value;
  std::memcpy(&value, address, sizeof value);
  return value;
}

template <class T>
T load_and_evict(const T* address) {
  return load_once(address);
}

template <class T>
T load_constant(const T* address) {
  return load_once(address);
}

template <class T>
void store_once(T* address, T value) {
  require_multiple(reinterpret_cast<std::uintptr_t>(address), sizeof(T));
  std::memcpy(address, &value, sizeof value);
}

template <class T>
void store_item(T* address, T value) {
  store_once(address, value);
}

inline void prefetch_sector(const void* address) {
  [[maybe_unused]] const int first = *static_cast<const volatile u8*>(address);
}

// Touches both ends, so that ASan sees a range that leaves its array.
inline void prefetch_to_l2(const void* address, u32 bytes) {
  require_multiple(reinterpret_cast<std::uintptr_t>(address) | bytes, 16);
  const auto* range = static_cast<const volatile u8*>(address);
  [[maybe_unused]] const int ends = range[0] + range[bytes - 1];
}

}  // namespace cudpp::kernels
