// A block's items in shared memory, on their way out in a new order.
//
// Keys that tie are alike when all their bits count and they have no values. Otherwise they are
// Tagged with their origin, the index that they had in the block. It shows whether ties have kept
// their order, and finds the value, which is never moved on chip.
#pragma once

#include "kernels/common/copy.cuh"
#include "kernels/sort/items.cuh"

namespace cudpp::kernels {

template <class Code, bool Tagged>
class Stage {
 public:
  CUDPP_DEVICE Stage(const SortJob& job, const SortLayout& layout) : job_(job), layout_(layout) {}

  // Once for each kernel.
  CUDPP_DEVICE static void prepare() {
    if constexpr (Tagged) prepare_copies();
  }

  // What has come off the staged codes.
  CUDPP_DEVICE Code base() const { return base_; }
  CUDPP_DEVICE void set_base(Code base) { base_ = base; }

  CUDPP_DEVICE static Code code(int place) { return codes()[place]; }

  CUDPP_DEVICE u32 origin(int place) const {
    return Tagged ? origins()[place] : static_cast<u32>(place);
  }

  CUDPP_DEVICE static void put_code(u32 place, Code code) { codes()[place] = code; }

  CUDPP_DEVICE void put(u32 place, Code code, u32 origin) const {
    put_code(place, code);
    if constexpr (Tagged) origins()[place] = static_cast<u16>(origin);
  }

  // Puts a lowest item before the first and a few highest ones after the last, so that a reader
  // need not test for the ends.
  CUDPP_DEVICE void post_guards(u32 count) const {
    if (thread_index() < kStageGuards) put(count + thread_index(), ~Code{0}, ~0U);
    if (thread_index() != 0) return;
    codes()[-1] = 0;
    if constexpr (Tagged) origins()[-1] = 0;
  }

  // They are there after await_values() and a barrier. They lie as far past a vector
  // boundary as they did in memory, so that all but the ends are copied as vectors.
  CUDPP_DEVICE void fetch_values(const void* values, u64 first, u32 count) {
    if constexpr (!Tagged) return;
    constexpr u32 kVector = sizeof(Vector);
    const u8* from = static_cast<const u8*>(values) + first * job_.value_bytes;
    const auto skew = static_cast<u32>(reinterpret_cast<std::uintptr_t>(from) % kVector);
    values_ = layout_.values + skew;
    const u32 bytes = count * job_.value_bytes;
    const u32 head = std::min((kVector - skew) % kVector, bytes);
    const u32 vectors = (bytes - head) / kVector;
    start_block_copy(launch_memory<u8>(values_ + head), from + head, vectors * kVector);
    const u32 end = 4 * thread_index();
    if (end < bytes - vectors * kVector) {
      const u32 offset = end + (end < head ? 0 : vectors * kVector);
      start_copy(launch_memory<u32>(values_ + offset), reinterpret_cast<const u32*>(from + offset));
    }
  }

  CUDPP_DEVICE static void await_values() {
    if constexpr (Tagged) finish_copies();
  }

  // Hands `use` a function that, given an offset into `to`, returns write(index, code, origin).
  template <class Use>
  CUDPP_DEVICE void with_writer(SortArrays to, Use use) const {
    // The usual sizes get a loop of their own, free of branches.
    if (job_.key_bytes == sizeof(Code) && (!Tagged || job_.value_bytes == sizeof(u32))) {
      return use([&](u64 offset) {
        Code* keys = global_array<Code>(to.keys, offset);
        u32* values = Tagged ? global_array<u32>(to.values, offset) : nullptr;
        return [=, this](u32 index, Code code, u32 origin) {
          keys[index] = key_of(code);
          if constexpr (Tagged) values[index] = value<u32>(origin);
        };
      });
    }
    use([&](u64 offset) {
      return [this, to, offset](u32 index, Code code, u32 origin) {
        with_key_type<Code>(job_, [&]<class Key>(Key /*key*/) {
          global_array<Key>(to.keys)[offset + index] = static_cast<Key>(key_of(code));
        });
        if constexpr (!Tagged) return;
        with_value_type(job_, [&]<class Value>(Value /*value*/) {
          global_array<Value>(to.values)[offset + index] = value<Value>(origin);
        });
      };
    });
  }

 private:
  CUDPP_DEVICE static Code* codes() { return launch_memory<Code>(kLayoutGapBytes); }
  CUDPP_DEVICE u16* origins() const { return launch_memory<u16>(layout_.origins); }

  template <class Value>
  CUDPP_DEVICE Value value(u32 origin) const {
    return launch_memory<Value>(values_)[origin];
  }

  CUDPP_DEVICE Code key_of(Code code) const {
    return job_.order.decode(static_cast<Code>(code + base_));
  }

  const SortJob& job_;
  const SortLayout& layout_;
  Code base_ = 0;
  u32 values_ = 0;
};

}  // namespace cudpp::kernels
