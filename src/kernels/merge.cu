// Stable merge, in one launch and with no scratch. Each block makes one stretch of the output, and
// searches the inputs only for where that starts. It keeps the next keys of each input in a ring
// in shared memory, merges a tile from the two rings, and replaces the keys that it has used.
#include "job/merge.hpp"

#include "core/bisect.hpp"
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
    Merger merger(job);
    const u64 total = merger.a_.end + merger.b_.end;
    const u64 stretch = round_up(ceil_div(total, block_count()), kThreads);
    const u64 begin = uniform(std::min(block_index() * stretch, total));
    const u64 end = uniform(std::min(begin + stretch, total));
    if (begin == end) return;

    merger.start_at(begin, end - begin);
    CUDPP_NO_UNROLL
    for (u64 first = begin; first < end; first += kTile) {
      const auto count = static_cast<u32>(std::min(end - first, u64{kTile}));
      merger.refill(end - first > kTile);
      job.ranks.with_order<Word>([&](auto order) { merger.find_origins(count, order); });
      sync_block();
      const u32 from_a = uniform(storage().from_a);
      job.bounds.items != nullptr ? merger.write_bounds(first, count) : merger.write(first, count);
      merger.a_.take(from_a);
      merger.b_.take(count - from_a);
      sync_block();
    }
  }

 private:
  static constexpr TileShape kShape = merge_shape(sizeof(Word));
  static constexpr u32 kThreads = kShape.threads;
  static constexpr u32 kTile = kShape.items();
  static constexpr u32 kOwn = kShape.items_per_thread;
  static constexpr u32 kRing = kTile + kThreads;
  static_assert(std::has_single_bit(kRing));

  // A key's cell is its index modulo kRing, plus kRing in the second input. Cells count in bytes,
  // which saves an instruction at each step of the merge.
  static constexpr u32 kCell = sizeof(Word);
  static constexpr u32 kRingBytes = kRing * kCell;

  struct Storage {
    std::array<Word, 2 * kRing> rings;
    std::array<u16, kTile> origins;  // Each output's cell.
    u64 start;
    u32 from_a;
  };

  // The ring has the keys from `next` up to `loaded`.
  struct Input {
    u64 next;
    u64 loaded;
    u64 end;
    u32 taken;  // By the last tile.

    CUDPP_DEVICE u32 offered(u32 most) const {
      return static_cast<u32>(std::min<u64>(end - next, most));
    }

    CUDPP_DEVICE void take(u32 count) {
      next += count;
      taken = count;
    }
  };

  CUDPP_DEVICE explicit Merger(const MergeJob& job)
      : job_(job), a_{0, 0, uniform(job.a.n.get()), 0}, b_{0, 0, uniform(job.b.n.get()), 0} {}

  CUDPP_DEVICE static Storage& storage() { return shared_memory<Storage>(); }

  CUDPP_DEVICE static Word& key_in(u32 cell) {
    return *reinterpret_cast<Word*>(reinterpret_cast<u8*>(storage().rings.data()) + cell);
  }

  CUDPP_DEVICE static u32 cell_after(u32 cell, u32 keys) {
    return ((cell + keys * kCell) & (kRingBytes - 1)) | (cell & kRingBytes);
  }

  // Has a barrier.
  CUDPP_DEVICE void start_at(u64 begin, u64 outputs) {
    if (uniform(warp_index()) == 0) {
      const auto rank = [&](const MergeInput& input, u64 index) {
        return job_.ranks(load_sized<Word>(input.keys, job_.key_bytes, index));
      };
      const u64 from_a = taken_from_first(
          begin, a_.end, b_.end, [&](u64 i, u64 j) { return rank(job_.a, i) <= rank(job_.b, j); },
          WarpBisect<kMergeProbes>{});
      if (lane_index() == 0) storage().start = from_a;
    }
    sync_block();
    const auto from = [&](u64 next, u64 end) {
      return Input{next, next, std::min(end, next + outputs), kTile / 2};
    };
    a_ = from(uniform(storage().start), a_.end);
    b_ = from(begin - a_.next, b_.end);
  }

  // Has a barrier.
  CUDPP_DEVICE void refill(bool has_next) {
    refill_ring(job_.a, a_, 0, has_next);
    refill_ring(job_.b, b_, kRingBytes, has_next);
    finish_copies();
    sync_block();
  }

  // It stops at a multiple of the block's size, so that warps read whole lines. L2 is asked for a
  // little more than the last tile took.
  CUDPP_DEVICE void refill_ring(const MergeInput& arrays, Input& input, u32 ring,
                                bool has_next) const {
    const u64 first = input.loaded;
    input.loaded = std::min((input.next + kRing - 1) / kThreads * kThreads, input.end);
    const auto count = static_cast<u32>(input.loaded - first);
    with_width<Word>(job_.key_bytes, [&]<class Key>(Key /*key*/) {
      const Key* keys = global_array<const Key>(arrays.keys, first);
      CUDPP_NO_UNROLL
      for (u32 i = thread_index(); i < count; i += kThreads) {
        Word& key = key_in(cell_after(ring, static_cast<u32>(first) + i));
        if constexpr (sizeof(Key) == sizeof(Word)) {
          start_copy(&key, keys + i);
        } else {
          key = load_constant(keys + i);
        }
      }
    });
    if (thread_index() != (ring == 0 ? 0 : kWarpSize)) return;
    const auto ask = [&](const void* array, u32 bytes, u64 from) {
      const u64 items = std::min<u64>(input.end - from, input.taken + input.taken / 4 + kThreads);
      prefetch_items(static_cast<const u8*>(array) + from * bytes, static_cast<u32>(items) * bytes);
    };
    ask(arrays.values, job_.value_bytes, input.next);
    if (has_next) ask(arrays.keys, job_.key_bytes, input.loaded);
  }

  // Each thread finds where its outputs start, and merges from there.
  template <class InOrder>
  CUDPP_DEVICE void find_origins(u32 count, InOrder in_order) const {
    const u32 a_count = a_.offered(count);
    const u32 b_count = b_.offered(count);
    const u32 a_start = cell_after(0, static_cast<u32>(a_.next));
    const u32 b_start = cell_after(kRingBytes, static_cast<u32>(b_.next));
    const u32 first = std::min(thread_index() * kOwn, count);
    const u32 from_a = taken_from_first(
        first, a_count, b_count,
        [&](u32 i, u32 j) {
          return in_order(key_in(cell_after(a_start, i)), key_in(cell_after(b_start, j)));
        },
        Bisect{});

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
  CUDPP_DEVICE static u32 steps_to(u32 cell, u64 next) {
    return (cell / kCell - static_cast<u32>(next)) % kRing;
  }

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
      const auto* of_a = global_array<const Value>(job_.a.values, a_.next);
      const auto* of_b = global_array<const Value>(job_.b.values, b_.next);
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
    const u64 next = job_.bounds_second ? b_.next : a_.next;
    const u32 ring = job_.bounds_second ? kRingBytes : 0;
    const auto write_as = [&]<class Index>(Index /*index*/) {
      auto* bounds = global_array<Index>(job_.bounds.items, next);
      const auto own = static_cast<Index>(first - next + thread_index());
      for_outputs(count, [&](u32 slot) {
        const u32 steps = steps_to(cells[slot], next);
        if ((cells[slot] & kRingBytes) == ring)
          *global_item<Index>(bounds, steps, sizeof(Index)) = own + slot * kThreads - steps;
      });
    };
    job_.bounds.bytes == sizeof(u32) ? write_as(u32{}) : write_as(u64{});
  }

  const MergeJob& job_;
  Input a_;
  Input b_;
};

}  // namespace

CUDPP_KERNEL(merge_u32, merge_shape(sizeof(u32)), MergeJob, Merger<u32>::run)
CUDPP_KERNEL(merge_u64, merge_shape(sizeof(u64)), MergeJob, Merger<u64>::run)

}  // namespace cudpp::kernels
