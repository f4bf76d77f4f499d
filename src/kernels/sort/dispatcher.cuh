// Hands out the sort's tasks by ticket. Each level has its tiles first, and then its buckets.
//
// A task waits until all the tasks of earlier phases are done. Their tickets were drawn by blocks
// that are running, so the launch ends however few of its blocks fit on the GPU at once.
#pragma once

#include <optional>

#include "kernels/common/copy.cuh"
#include "kernels/sort/block.cuh"
#include "kernels/tuning/sort.hpp"

namespace cudpp::kernels {

// The block's last thread is its clerk, which alone talks to the other blocks.
class Dispatcher {
 public:
  CUDPP_DEVICE explicit Dispatcher(const SortParams& params) : params_(params) {
    if (!is_clerk()) return;
    const u64 drawn = has_board() ? draw() : block_index();
    ledger() = {
        {0, 0, params.roots, 0}, low_half(drawn), high_half(drawn), params.roots, 0, 0, false};
    if (ledger().ticket < params.roots) look_up();
  }

  // Has a barrier. The task must call look_ahead().
  CUDPP_DEVICE const Task& next() {
    if (is_clerk()) finish_copies();
    if (any_thread(is_clerk() && !ledger().has_next)) {
      if (is_clerk()) {
        upcoming().kind = Task::Kind::kNone;
        if (has_board() && await_phase()) look_up();
        finish_copies();
      }
      sync_block();
    }
    const Task& task = upcoming();
    turn_ ^= 1;
    drawn_ = 0;
    as_clerk([&] {
      ledger().has_next = false;
      drawn_ = has_board() && task.kind < Task::Kind::kRest ? low_half(draw()) : ledger().ticket;
    });
    return task;
  }

  // Starts to fetch the block's next task, if that is in the same phase. The best time for it is
  // when this one has started its loads.
  CUDPP_DEVICE void look_ahead() const {
    as_clerk([&] {
      ledger().ticket = drawn_;
      if (has_board() && drawn_ < ledger().phase_end && !ledger().has_next) look_up();
    });
  }

  // Makes the rest of a root the next task, under the same ticket.
  CUDPP_DEVICE void add_rest(const Task& root) const {
    as_clerk([&] {
      upcoming().kind = Task::Kind::kRest;
      upcoming().level = 0;
      upcoming().index = root.index;
      ledger().has_next = true;
    });
  }

  // Each root and each bucket calls one of the next two. Blocks can then leave as soon as it is
  // known that there is no next level.
  CUDPP_DEVICE void add_nothing() const {
    as_clerk([&] {
      if (has_board()) atomic_add(&additions().decided, u64{1});
    });
  }

  // Returns where the part's things start among those of its level, or nothing if there is no room.
  // Only overlapping segments, from bad offsets, can use it up. The sort then ends early. Has a
  // barrier.
  CUDPP_DEVICE std::optional<LevelCounts> add_part(const LevelCounts& wanted) const {
    const bool is_alone = ledger().level.buckets == 1;
    const u64 tasks = halves(wanted.tiles, wanted.buckets);
    if (is_clerk() && !is_alone) {
      const u64 earlier_tasks = add_alone(additions().tasks, tasks);
      const u64 earlier = add_alone(additions().tables, halves(wanted.parts, wanted.starts));
      commons().claimed = {low_half(earlier), low_half(earlier_tasks), high_half(earlier_tasks),
                           high_half(earlier)};
    }
    sync_block();
    const LevelCounts first = is_alone ? LevelCounts{} : commons().claimed;
    const bool has_room = fits(first, wanted);
    const u64 decision = halves(1, has_room ? 0 : 1);
    as_clerk([&] {
      if (is_alone)
        return store_relaxed(reinterpret_cast<TaggedWord*>(&additions()), {decision, tasks});
      order_memory();
      atomic_add(&additions().decided, decision);
    });
    return has_room ? std::optional(first) : std::nullopt;
  }

  // One block readies the board for the next launch.
  CUDPP_DEVICE void leave() const {
    if (!has_board() || block_index() != block_count() - 1) return;
    TaskBoard::Progress& other = board().progress[ledger().launch % 2 ^ 1];
    if (thread_index() < TaskBoard::kMostLevels) other.of_level[thread_index()] = {};
    if (is_clerk()) other.done = 0;
  }

 private:
  CUDPP_DEVICE static u64 halves(u32 low, u32 high) { return u64{high} << 32 | low; }
  CUDPP_DEVICE static u32 low_half(u64 word) { return static_cast<u32>(word); }
  CUDPP_DEVICE static u32 high_half(u64 word) { return static_cast<u32>(word >> 32); }

  CUDPP_DEVICE static bool is_clerk() { return thread_index() == thread_count() - 1; }

  template <class Act>
  CUDPP_DEVICE static void as_clerk(Act act) {
    if (is_clerk()) act();
    sync_warp();
  }

  CUDPP_DEVICE static Ledger& ledger() { return commons().ledger; }
  CUDPP_DEVICE Task& upcoming() const { return commons().tasks[turn_]; }
  CUDPP_DEVICE bool has_board() const { return params_.board != nullptr; }
  CUDPP_DEVICE TaskBoard& board() const { return *global_array<TaskBoard>(params_.board); }
  CUDPP_DEVICE TaskBoard::Progress& progress() const {
    return board().progress[ledger().launch % 2];
  }

  CUDPP_DEVICE TaskBoard::Additions& additions() const {
    return progress().of_level[ledger().level.number];
  }

  // With an address that seems the same in all lanes, the compiler would wait for the result.
  CUDPP_DEVICE static u64 add_alone(u64& counter, u64 amount) {
    return atomic_add(&counter + (opaque(thread_index()) + 1 - thread_count()), amount);
  }

  CUDPP_DEVICE u64 draw() const { return add_alone(board().tickets, 1); }

  CUDPP_DEVICE bool fits(const LevelCounts& first, const LevelCounts& wanted) const {
    const u32 level = ledger().level.number + 1;
    const LevelCounts& limits = params_.tables[level % 2].limits;
    return level < TaskBoard::kMostLevels && first.parts < limits.parts &&
           u64{first.tiles} + wanted.tiles <= limits.tiles &&
           u64{first.buckets} + wanted.buckets <= limits.buckets &&
           u64{first.starts} + wanted.starts <= limits.starts;
  }

  CUDPP_DEVICE void look_up() const {
    const Level level = ledger().level;
    const u32 ticket = ledger().ticket;
    const bool is_tile = ticket < level.first_bucket();
    const u32 index = ticket - (is_tile ? level.first_ticket : level.first_bucket());
    Task& task = upcoming();
    ledger().has_next = true;
    ++ledger().unreported;
    task.level = level.number;
    task.index = index;
    task.kind = level.number == 0 ? Task::Kind::kRoot
                : is_tile         ? Task::Kind::kTile
                                  : Task::Kind::kBucket;
    if (level.number == 0) return;
    const LevelTables& tables = params_.tables[level.number % 2];
    const auto* buckets = global_array<const BucketTask>(tables.buckets);
    const u32 later = index + params_.buckets_ahead;
    task.later_index = !is_tile && later < level.buckets ? later : 0;
    if (!is_tile) fetch(task.bucket, buckets + index);
    u32 part = 0;
    u32 later_part = 0;
    if (level.number != 1 || params_.roots != 1) {
      if (task.later_index != 0) later_part = buckets[later].part;
      if (is_tile) task.tile = global_array<const TileTask>(params_.tiles)[index];
      part = is_tile ? task.tile.part : buckets[index].part;
    }
    fetch(task.part, tables.parts + part);
    if (task.later_index != 0) fetch(task.later_part, tables.parts + later_part);
  }

  template <class Record>
  CUDPP_DEVICE static void fetch(Record& to, const Record* from) {
    const auto* pieces = global_array<const TaggedWord>(from);
    unrolled<sizeof(Record) / sizeof(TaggedWord)>(
        [&](u32 i) { start_copy(reinterpret_cast<TaggedWord*>(&to) + i, pieces + i); });
  }

  // False if the ticket is past the last task.
  CUDPP_DEVICE bool await_phase() const {
    if (ledger().unreported != 0) {
      order_memory();
      atomic_add(&progress().done, u64{ledger().unreported});
      ledger().unreported = 0;
    }
    const u32 ticket = ledger().ticket;
    Level level = ledger().level;
    u64 done = 0;
    while (ticket >= level.end() && level.buckets != 0) {
      done = load_relaxed(&progress().done);
      level = latest_after(level);
    }
    ledger().level = level;
    if (ticket >= level.end()) {
      // Each block draws one ticket too many. The last of those starts the next launch's count.
      if (ticket == level.end() + block_count() - 1)
        store_relaxed(&board().tickets, halves(0, ledger().launch + 1));
      return false;
    }
    const bool is_tile = ticket < level.first_bucket();
    ledger().phase_end = is_tile ? level.first_bucket() : level.end();
    const u32 phase_begin = is_tile ? level.first_ticket : level.first_bucket();
    while (done < phase_begin) done = load_relaxed(&progress().done);
    order_memory();
    return true;
  }

  // The next level if all the buckets of this one have decided, and otherwise the same.
  CUDPP_DEVICE Level latest_after(const Level& level) const {
    const auto [decided, tasks] =
        load_relaxed(reinterpret_cast<const TaggedWord*>(&progress().of_level[level.number]));
    if (low_half(decided) != level.buckets) return level;
    const u64 added = high_half(decided) == 0 ? tasks : 0;
    return {level.end(), low_half(added), high_half(added), level.number + 1};
  }

  const SortParams& params_;
  u32 turn_ = 0;
  u32 drawn_ = 0;  // It stays in a register until look_ahead(), so that nothing waits for it.
};

}  // namespace cudpp::kernels
