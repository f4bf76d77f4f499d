// Stable merge, in one launch and with no scratch. Each block makes one stretch of the output, and
// searches the inputs only for where that starts. It keeps the next keys of each input in a ring
// in shared memory, and merges a tile from the two rings while later keys arrive.
#include "job/merge.hpp"

#include "kernels/common/any_block.cuh"
#include "kernels/common/bisect.cuh"
#include "kernels/common/copy.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/tuning/merge.hpp"

namespace cudpp::kernels {
namespace {

template <class Word>
class Merger {
 public:
  CUDPP_DEVICE static void run(const MergeJob& job) {
    const u64 a_count = uniform(job.a.n.get());
    const u64 b_count = uniform(job.b.n.get());
    const u64 stretch = round_up(ceil_div(a_count + b_count, block_count()), kThreads);
    u64 first = uniform(block_index() * stretch);
    if (first >= a_count + b_count) return;
    u32 left = uniform(static_cast<u32>(std::min(a_count + b_count - first, stretch)));

    const u64 from_a = find_start(job, first, a_count, b_count);
    Merger merger(job, Input::from(from_a, a_count), Input::from(first - from_a, b_count));
    merger.refill(std::min(left, u32{kTile}));
    CUDPP_NO_UNROLL
    for (; left != 0; first += kTile) {
      const u32 count = std::min(left, u32{kTile});
      finish_copies();
      sync_block();
      merger.refill(left);
      job.ranks.with_order<Word>([&](auto order) { merger.find_origins(count, order); });
      sync_block();
      const u32 taken = uniform(storage().from_a);
      job.bounds.items != nullptr ? merger.write_bounds(first, count) : merger.write(first, count);
      merger.a_.next += taken;
      merger.b_.next += count - taken;
      left -= count;
    }
    finish_copies();
  }

 private:
  static constexpr TileShape kShape = merge_shape(sizeof(Word));
  static constexpr u32 kThreads = kShape.threads;
  static constexpr u32 kTile = kShape.items();
  static constexpr u32 kOwn = kShape.items_per_thread;
  static constexpr u32 kRing = 2 * (kTile + kThreads);
  static_assert(std::has_single_bit(kRing));

  // A key's cell is its index modulo kRing, plus kRing in the second input. Cells count in bytes,
  // which saves an instruction at each step of the merge.
  static constexpr u32 kLineKeys = kWarpSize;
  static constexpr u32 kCell = sizeof(Word);
  static constexpr u32 kRingBytes = kRing * kCell;

  struct Storage {
    alignas(kWidestAccess) std::array<Word, std::size_t{2} * kRing> rings;
    std::array<u16, kTile> origins;  // Each output's cell.
    u64 start;
    u32 from_a;
  };

  // The ring has the keys from `next` up to `loaded`, or soon will. The counts start at `base`.
  struct Input {
    u64 base;
    u32 next;
    u32 loaded;
    u32 end;

    CUDPP_DEVICE static Input from(u64 start, u64 count) {
      const auto next = static_cast<u32>(start % kLineKeys);
      return {start - next, next, 0, static_cast<u32>(std::min<u64>(count - (start - next), ~0U))};
    }

    CUDPP_DEVICE u64 index() const { return base + next; }
  };

  CUDPP_DEVICE Merger(const MergeJob& job, Input a, Input b) : job_(job), a_(a), b_(b) {}

  CUDPP_DEVICE static Storage& storage() { return shared_memory<Storage>(); }

  CUDPP_DEVICE static Word& key_in(u32 cell) {
    return *reinterpret_cast<Word*>(reinterpret_cast<u8*>(storage().rings.data()) + cell);
  }

  CUDPP_DEVICE static u32 cell_after(u32 cell, u32 keys) {
    return ((cell + keys * kCell) & (kRingBytes - 1)) | (cell & kRingBytes);
  }

  // How many of the first outputs come from the first input. Has a barrier.
  CUDPP_DEVICE static u64 find_start(const MergeJob& job, u64 outputs, u64 a_count, u64 b_count) {
    if (uniform(warp_index()) == 0) {
      const auto rank = [&](const MergeInput& input, u64 index) {
        return job.ranks(load_sized<Word>(input.keys, job.key_bytes, index));
      };
      const u64 from_a = taken_from_first(
          outputs, a_count, b_count, [&](u64 i, u64 j) { return rank(job.a, i) <= rank(job.b, j); },
          WarpBisect<kMergeProbes>{});
      if (lane_index() == 0) storage().start = from_a;
    }
    sync_block();
    return uniform(storage().start);
  }

  // Starts to load the keys that so many more outputs may need, as far as the rings have room.
  CUDPP_DEVICE void refill(u32 outputs) {
    const u32 ahead = std::min(outputs, 2 * kTile) + kLineKeys;
    refill_ring(job_.a, a_, 0, ahead);
    refill_ring(job_.b, b_, kRingBytes, ahead);
  }

  CUDPP_DEVICE void refill_ring(const MergeInput& arrays, Input& input, u32 ring, u32 ahead) const {
    using Piece = Vector<Word, kFullWidth<Word>>;
    u32 first = input.loaded;
    const u32 end =
        std::max(std::min((input.next + ahead) / kLineKeys * kLineKeys, input.end), first);
    input.loaded = end;
    if (job_.key_bytes == sizeof(Word) && is_aligned_for<Piece>(arrays.keys)) {
      const Word* keys = global_array<const Word>(arrays.keys, input.base);
      const u32 whole = end / kFullWidth<Word> * kFullWidth<Word>;
      CUDPP_NO_UNROLL
      for (u32 i = first + thread_index() * kFullWidth<Word>; i < whole;
           i += kThreads * kFullWidth<Word>) {
        start_copy_once(reinterpret_cast<Piece*>(&key_in(cell_after(ring, i))),
                        reinterpret_cast<const Piece*>(keys + i));
      }
      first = std::max(first, whole);
    }
    if (first == end) return;
    with_width<Word>(job_.key_bytes, [&]<class Key>(Key /*key*/) {
      const Key* keys = global_array<const Key>(arrays.keys, input.base);
      CUDPP_UNROLL_4
      for (u32 i = first + thread_index(); i < end; i += kThreads) {
        if constexpr (sizeof(Key) == sizeof(Word)) {
          start_copy(&key_in(cell_after(ring, i)), keys + i);
        } else {
          key_in(cell_after(ring, i)) = load_constant(keys + i);
        }
      }
    });
  }

  // As Bisect, in steps that are powers of two. Neighbouring threads then probe the same keys of
  // the first input for as long as they can, and so seldom meet in a bank.
  struct StepDown {
    template <class Holds>
    CUDPP_DEVICE u32 operator()(u32 low, u32 high, Holds holds) const {
      CUDPP_UNROLL
      for (u32 step = kRing / 4; step != 0; step /= 2) {
        if (low + step <= high && holds(low + step - 1)) low += step;
      }
      return low;
    }
  };

  // Each thread finds where its outputs start, and merges from there.
  template <class InOrder>
  CUDPP_DEVICE void find_origins(u32 count, InOrder in_order) const {
    const u32 a_count = std::min(a_.end - a_.next, count);
    const u32 b_count = std::min(b_.end - b_.next, count);
    const u32 a_start = cell_after(0, a_.next);
    const u32 b_start = cell_after(kRingBytes, b_.next);
    const u32 first = std::min(thread_index() * kOwn, count);
    const u32 from_a = taken_from_first(
        first, a_count, b_count,
        [&](u32 i, u32 j) {
          return in_order(key_in(cell_after(a_start, i)), key_in(cell_after(b_start, j)));
        },
        StepDown{});

    const u32 a_end = cell_after(a_start, a_count);
    const u32 b_end = cell_after(b_start, b_count);
    u32 in_a = cell_after(a_start, from_a);
    u32 in_b = cell_after(b_start, first - from_a);
    Word a = key_in(in_a);
    Word b = key_in(in_b);
    CUDPP_UNROLL
    for (u32 step = 0; step < kOwn; ++step) {
      const bool takes_a = (in_b == b_end) | ((in_a != a_end) & in_order(a, b));
      const u32 origin = takes_a ? in_a : in_b;
      storage().origins[thread_index() * kOwn + step] = static_cast<u16>(origin);
      const u32 next = cell_after(origin, 1);
      (takes_a ? in_a : in_b) = next;
      (takes_a ? a : b) = key_in(next);
    }
    if (thread_index() == kThreads - 1) storage().from_a = (in_a - a_start) % kRingBytes / kCell;
  }

  // Neighbouring threads take neighbouring outputs. Without `opaque` the compiler would keep a flag
  // for each, which costs more than comparing again.
  template <class Visit>
  CUDPP_DEVICE static void for_outputs(u32 count, Visit visit) {
    const auto left = static_cast<int>(opaque(count - thread_index()));
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kOwn; ++slot) {
      if (static_cast<int>(slot * kThreads) < left) visit(slot);
    }
  }

  CUDPP_DEVICE static std::array<u32, kOwn> own_origins() {
    std::array<u32, kOwn> cells;
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kOwn; ++slot)
      cells[slot] = storage().origins[slot * kThreads + thread_index()];
    return cells;
  }

  // How far a cell's key is past the next of its input.
  CUDPP_DEVICE static u32 steps_to(u32 cell, u32 next) { return (cell / kCell - next) % kRing; }

  CUDPP_DEVICE void write(u64 first, u32 count) const {
    const auto cells = own_origins();
    const auto store = [&]<class Item>(Item /*item*/, void* out, const auto& items) {
      Item* to = global_array<Item>(out, first + thread_index());
      for_outputs(count, [&](u32 slot) {
        store_once(to + u64{slot} * kThreads, static_cast<Item>(items[slot]));
      });
    };
    std::array<Word, kOwn> keys;
    CUDPP_UNROLL
    for (u32 slot = 0; slot < kOwn; ++slot) keys[slot] = key_in(cells[slot]);
    with_width<Word>(job_.key_bytes, [&](auto key) { store(key, job_.keys_out, keys); });

    const auto move_values = [&]<class Value>(Value value) {
      const auto* of_a = global_array<const Value>(job_.a.values, a_.index());
      const auto* of_b = global_array<const Value>(job_.b.values, b_.index());
      std::array<Value, kOwn> values{};
      for_outputs(count, [&](u32 slot) {
        const bool is_of_a = cells[slot] < kRingBytes;
        values[slot] = load_constant(global_item<const Value>(
            is_of_a ? of_a : of_b, steps_to(cells[slot], is_of_a ? a_.next : b_.next),
            sizeof(Value)));
      });
      store(value, job_.values_out, values);
    };
    if (job_.value_bytes == sizeof(u32)) move_values(u32{});
    if (job_.value_bytes == sizeof(u64)) move_values(u64{});
  }

  // An item's place in the output, less its own index, counts the other input's keys before it.
  CUDPP_DEVICE void write_bounds(u64 first, u32 count) const {
    const auto cells = own_origins();
    const Input input = job_.bounds_second ? b_ : a_;
    const u32 ring = job_.bounds_second ? kRingBytes : 0;
    const auto write_as = [&]<class Index>(Index /*index*/) {
      auto* bounds = global_array<Index>(job_.bounds.items, input.index());
      const auto own = static_cast<Index>(first - input.index() + thread_index());
      for_outputs(count, [&](u32 slot) {
        const u32 steps = steps_to(cells[slot], input.next);
        if ((cells[slot] & kRingBytes) == ring)
          *global_item<Index>(bounds, steps, sizeof(Index)) = own + slot * kThreads - steps;
      });
    };
    with_index_type(job_.bounds.bytes, write_as);
  }

  const MergeJob& job_;
  Input a_;
  Input b_;
};

}  // namespace

CUDPP_KERNEL(merge_u32, merge_shape(sizeof(u32)), MergeJob, Merger<u32>::run)
CUDPP_KERNEL(merge_u64, merge_shape(sizeof(u64)), MergeJob, Merger<u64>::run)

}  // namespace cudpp::kernels
