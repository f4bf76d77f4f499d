// Passes values between the blocks of one launch, through the states of tile_states.hpp.
//
// A block only ever waits for blocks of lower index. That relies on blocks starting in index
// order, as CUB's scan does. Taking tiles by atomic ticket needs no such order, but is slower.
#pragma once

#include "kernels/common/block.cuh"
#include "kernels/common/tile_states.hpp"

namespace cudpp::kernels {

// A word is posted at most twice in a launch, in this order. The tag's lowest bit is left free.
enum class Stage : u32 { kPartial = 2, kComplete = 4 };

template <class T>
struct Encoding {
  using Word = TaggedWord;
  CUDPP_DEVICE static Word wrap(T value, u64 tag) { return {to_bits(value), tag}; }
  CUDPP_DEVICE static T unwrap(Word word) { return from_bits<T>(word.payload); }
};

template <class T>
struct WideWord {
  std::array<u64, sizeof(T) / sizeof(u64)> payloads;
  u64 tag;
};

template <class T>
concept WiderThanPayload = sizeof(T) > sizeof(u64);

template <WiderThanPayload T>
struct Encoding<T> {
  using Word = WideWord<T>;
  CUDPP_DEVICE static Word wrap(T value, u64 tag) {
    return {std::bit_cast<decltype(Word::payloads)>(value), tag};
  }
  CUDPP_DEVICE static T unwrap(Word word) { return std::bit_cast<T>(word.payloads); }
};

// A value may fill the payload, so the boundary takes the free bit.
template <class T>
struct Encoding<SegmentCarry<T>> {
  using Word = typename Encoding<T>::Word;
  CUDPP_DEVICE static Word wrap(SegmentCarry<T> carry, u64 tag) {
    Word word = Encoding<T>::wrap(carry.value, tag);
    word.tag |= carry.boundary != 0 ? 1U : 0U;
    return word;
  }
  CUDPP_DEVICE static SegmentCarry<T> unwrap(Word word) {
    return {Encoding<T>::unwrap(word), static_cast<u32>(word.tag & 1)};
  }
};

template <class T>
class Mailbox {
 public:
  using Word = typename Encoding<T>::Word;

  // Thread 0 reads the counter, early so that the latency hides behind the tile's loads, and hands
  // it to the block through shared memory.
  CUDPP_DEVICE static u64 read_counter(const TileStates& states) {
    return thread_index() == 0 && states.counter != nullptr
               ? load_relaxed(&states.counter->spent_tags)
               : 0;
  }

  // Those that post are blocks, unless they are numbered in another way.
  CUDPP_DEVICE Mailbox(const TileStates& states, u64 spent_tags, u32 own = block_index())
      : states_(states), spent_tags_(spent_tags), own_(own) {}

  // Called once a launch, by a thread that knows that every block has read the counter.
  CUDPP_DEVICE void advance_counter() const {
    store_relaxed(&states_.counter->spent_tags, spent_tags_ + kTagsPerLaunch);
  }

  // Where no block knows that, one thread of each checks in and the last one advances the counter.
  // The address of the increment depends on the value read, so it cannot overtake the read.
  CUDPP_DEVICE void check_in() const {
    u32* readers = &states_.counter->readers[spent_tags_ / kTagsPerLaunch % 2];
    const u32 last = block_count() - 1;
    if (atomic_increment(readers, last) == last) advance_counter();
  }

  // All that a block does if it has no place in a chain.
  CUDPP_DEVICE static void sit_out(const TileStates& states) {
    if (thread_index() == 0) Mailbox(states, read_counter(states)).check_in();
  }

  CUDPP_DEVICE Word wrap(T value, Stage stage) const {
    return Encoding<T>::wrap(value, spent_tags_ + static_cast<u32>(stage));
  }

  // By the sign of the difference, so that the counter may wrap.
  CUDPP_DEVICE bool has_reached(Word word, Stage stage) const {
    return static_cast<std::int64_t>(word.tag - (spent_tags_ + static_cast<u32>(stage))) >= 0;
  }

  CUDPP_DEVICE void post(T value) const {
    write(&states_.tiles()[u64{own_} * kStates].tile, wrap(value, Stage::kPartial));
  }

  CUDPP_DEVICE T wait_for(u32 block) const {
    for (;;) {
      const Word word = read(&states_.tiles()[u64{block} * kStates].tile);
      if (has_reached(word, Stage::kPartial)) return Encoding<T>::unwrap(word);
    }
  }

  CUDPP_DEVICE void post_group(T value, Stage stage) const {
    write(&states_.tiles()[u64{own_} * kStates].group, wrap(value, stage));
  }

  CUDPP_DEVICE Word peek_group(u32 block) const {
    return read(&states_.tiles()[u64{block} * kStates].group);
  }

  CUDPP_DEVICE T wait_for_group(u32 block) const {
    for (;;) {
      const Word word = peek_group(block);
      if (has_reached(word, Stage::kComplete)) return Encoding<T>::unwrap(word);
    }
  }

  // One thread combines so many posts in order, from that of `first` on and `stride` apart.
  template <class Op, u32 ReadsAtOnce>
  CUDPP_DEVICE T combine_posts(u32 first, u32 count, u32 stride) const {
    constexpr u32 kAtOnce = (ReadsAtOnce + kStates - 1) / kStates;
    T total = Op::identity();
    CUDPP_NO_UNROLL
    for (u32 done = 0; done < count;) {
      std::array<Word, kAtOnce> words;
      unrolled<kAtOnce>([&](u32 i) {
        const u64 poster = first + std::min(done + i, count - 1) * stride;
        words[i] = read(&states_.tiles()[poster * kStates].tile);
      });
      bool has_all = true;
      unrolled<kAtOnce>([&](u32 i) { has_all &= has_reached(words[i], Stage::kPartial); });
      if (!has_all) continue;
      unrolled<kAtOnce>([&](u32 i) {
        if (done + i < count) total = Op::combine(total, Encoding<T>::unwrap(words[i]));
      });
      done += kAtOnce;
    }
    return total;
  }

  // The whole block combines what blocks [first, end) post, in a fixed order. Op must commute.
  template <class Op, std::size_t Warps>
  CUDPP_DEVICE T gather(u32 first, u32 end, std::array<T, Warps>& totals) const {
    T mine = Op::identity();
    for (u32 block = first + thread_index(); block < end; block += u32{Warps} * kWarpSize) {
      mine = Op::combine(mine, wait_for(block));
    }
    return block_reduce<Op>(mine, totals);
  }

 private:
  static constexpr u32 kTagsPerLaunch = static_cast<u32>(Stage::kComplete);

  // A wide value has a part in each of several states, which all carry its tag.
  static constexpr u32 kStates = sizeof(Word) / sizeof(u64) - 1;
  static constexpr u64 kStride = sizeof(TileState) / sizeof(TaggedWord);

  CUDPP_DEVICE static void write(TaggedWord* first, Word word) {
    if constexpr (kStates == 1) {
      store_relaxed(first, word);
    } else {
      CUDPP_UNROLL
      for (u32 i = 0; i < kStates; ++i)
        store_relaxed(first + i * kStride, TaggedWord{word.payloads[i], word.tag});
    }
  }

  // Parts whose tags differ were read in the middle of a post, and count as not posted.
  CUDPP_DEVICE Word read(const TaggedWord* first) const {
    if constexpr (kStates == 1) {
      return load_relaxed(first);
    } else {
      Word word{};
      CUDPP_UNROLL
      for (u32 i = 0; i < kStates; ++i) {
        const TaggedWord part = load_relaxed(first + i * kStride);
        word.payloads[i] = part.payload;
        word.tag = i == 0 || part.tag == word.tag ? part.tag : spent_tags_;
      }
      return word;
    }
  }

  TileStates states_;
  u64 spent_tags_;
  u32 own_;
};

}  // namespace cudpp::kernels
