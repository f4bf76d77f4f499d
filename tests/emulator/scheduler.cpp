#include "emulator/scheduler.hpp"

#include <sys/mman.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <cstring>
#include <memory>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include "core/immortal.hpp"
#include "core/portable.hpp"
#include "emulator/junk_memory.hpp"

namespace emulator {
namespace {

using cudpp::u32;
using cudpp::u64;
using Fiber = boost::context::fiber;

constexpr u32 kAllLanes = ~0U;

struct Copy {
  void* to;
  const void* from;
  std::size_t bytes;
};

// Lanes are in exactly one of the masks, or have exited.
struct Warp {
  Warp();

  std::array<Fiber, kLanes> lanes;
  u32 ready = 0;
  u32 at_exchange = 0;
  u32 at_barrier = 0;
  // Two, because a lane may reach the next exchange before the others have read this one.
  std::array<Exchange, 2> exchanges{};
  u32 filling = 0;
  std::array<std::vector<Copy>, kLanes> copies;  // Started and not finished.
};

// It is never freed, and tests that look for leaks in the heap do not see it.
void* lasting_memory(std::size_t bytes) {
  void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return memory;
}

// Fibers are slow to make, so they are kept, each looping over one thread after another.
struct WarpPool {
  std::vector<Warp*> idle;

  Warp* take() {
    if (idle.empty()) return new (lasting_memory(sizeof(Warp))) Warp;
    Warp* warp = idle.back();
    idle.pop_back();
    return warp;
  }
};

struct Block {
  u32 index;
  bool slow;
  std::vector<Warp*> warps;
  JunkMemory launch_memory;
  std::vector<std::pair<const void*, JunkMemory>> shared{};
  std::size_t shared_bytes = 0;
  u32 voting = 0;  // For the barrier that is filling.
  u32 voted = 0;   // At the last one.
};

class Grid {
 public:
  Grid(const Kernel& kernel, Launch launch, const void* params, Schedule schedule)
      : kernel_(kernel),
        launch_(launch),
        params_(params),
        schedule_(schedule),
        random_(schedule.seed) {
    std::iota(lane_order_.begin(), lane_order_.end(), 0U);
  }

  std::optional<std::string> run();

  void run_thread() const { kernel_.entry(params_); }
  const Launch& launch() const { return launch_; }
  void note_progress() { idle_turns_ = 0; }
  void note_poll() { has_polled_ = true; }
  void fail(const char* cause) { failure_ = cause; }

 private:
  u32 draw(std::size_t choices) { return static_cast<u32>(random_() % choices); }
  Block start_block(u32 index);
  void take_turn(Block& block);
  void step(Warp& warp);
  bool settle(Block& block);

  const Kernel& kernel_;
  Launch launch_;
  const void* params_;
  Schedule schedule_;
  std::mt19937_64 random_;
  std::array<u32, kLanes> lane_order_{};
  u64 idle_turns_ = 0;  // Only those that poll, since one warp may work alone for long.
  bool has_polled_ = false;
  std::optional<std::string> failure_;
};

// Where the running fiber is.
struct Position {
  Grid* grid;
  Block* block;
  Warp* warp;
  u32 first_thread;
  u32 lane;
};

Position now;
Fiber* scheduler;

void suspend() { *scheduler = std::move(*scheduler).resume(); }

void suspend_into(u32& mask) {
  now.warp->ready &= ~(1U << now.lane);
  mask |= 1U << now.lane;
  suspend();
}

// The odd size spreads their tops over the cache's sets.
struct StackAllocator {
  static constexpr std::size_t kBytes = 64 * 1024 + 320;
  char* memory;

  boost::context::stack_context allocate() const {
    boost::context::stack_context stack;
    stack.size = kBytes;
    stack.sp = memory + kBytes;
    return stack;
  }
  void deallocate(boost::context::stack_context& /*stack*/) const {}
};

Warp::Warp() {
  void* stacks = lasting_memory(kLanes * StackAllocator::kBytes);
  for (u32 lane = 0; lane < kLanes; ++lane) {
    const StackAllocator allocator{static_cast<char*>(stacks) + lane * StackAllocator::kBytes};
    lanes[lane] = Fiber(std::allocator_arg, allocator, [](Fiber&& caller) -> Fiber {
      *scheduler = std::move(caller);
      for (;;) {
        now.grid->run_thread();
        if (!now.warp->copies[now.lane].empty()) fault("a thread ended with copies under way");
        now.grid->note_progress();
        u32 exited = 0;
        suspend_into(exited);
      }
    });
  }
}

Block Grid::start_block(u32 index) {
  Block block{index, draw(8) == 0, std::vector<Warp*>(launch_.threads / kLanes),
              allocate_junk(launch_.shared_bytes)};
  for (Warp*& warp : block.warps) {
    warp = cudpp::immortal<WarpPool>().take();
    warp->ready = kAllLanes;
  }
  return block;
}

// Runs each ready lane up to its next sync point.
void Grid::step(Warp& warp) {
  const u32 scramble = schedule_.shuffle_lanes ? draw(kLanes) : 0;
  for (const u32 place : lane_order_) {
    now.lane = place ^ scramble;
    if ((warp.ready >> now.lane & 1) == 0) continue;
    warp.lanes[now.lane] = std::move(warp.lanes[now.lane]).resume();
    if (failure_) return;
  }
  if (warp.at_exchange == kAllLanes) {
    warp.ready = std::exchange(warp.at_exchange, 0);
    warp.filling ^= 1;
  } else if (warp.ready == 0 && warp.at_exchange != 0) {
    fail("only part of a warp reached a warp operation");
  }
}

void Grid::take_turn(Block& block) {
  constexpr u32 kSlowdown = 16;
  if (block.slow && draw(kSlowdown) != 0) return;
  const u32 index = draw(block.warps.size());
  Warp& warp = *block.warps[index];
  if (warp.ready == 0) return;
  if (schedule_.shuffle_lanes) std::shuffle(lane_order_.begin(), lane_order_.end(), random_);
  now = {this, &block, &warp, index * kLanes, 0};
  for (u32 steps = 1U << draw(7); steps > 0 && warp.ready != 0 && !failure_; --steps) {
    const u32 exchange = warp.filling;
    step(warp);
    if (warp.filling == exchange) break;  // It is polling, so let the others run.
  }
}

// Opens the block's barrier once every thread is there. False when the block has ended.
bool Grid::settle(Block& block) {
  const auto all = [&](auto predicate) {
    return std::all_of(block.warps.begin(), block.warps.end(), predicate);
  };
  if (!all([](const Warp* warp) { return warp->ready == 0; })) return true;
  if (all([](const Warp* warp) { return warp->at_barrier == 0; })) return false;
  if (!all([](const Warp* warp) { return warp->at_barrier == kAllLanes; })) {
    fail("only part of a block reached a barrier");
  }
  for (Warp* warp : block.warps) warp->ready = std::exchange(warp->at_barrier, 0);
  block.voted = std::exchange(block.voting, 0);
  note_progress();
  return true;
}

std::optional<std::string> Grid::run() {
  constexpr u64 kIdleTurnsPerBlock = 50'000;
  std::vector<Block> resident;
  u32 started = 0;
  while (started < launch_.blocks || !resident.empty()) {
    while (started < launch_.blocks && resident.size() < schedule_.resident_blocks) {
      resident.push_back(start_block(started++));
    }
    Block& block = resident[draw(resident.size())];
    take_turn(block);
    if (std::exchange(has_polled_, false) && ++idle_turns_ > kIdleTurnsPerBlock * resident.size())
      fail("a deadlock");
    if (failure_) break;  // Its fibers are in mid-kernel, so they do not go back to the pool.
    if (settle(block)) continue;
    auto& idle = cudpp::immortal<WarpPool>().idle;
    idle.insert(idle.end(), block.warps.begin(), block.warps.end());
    std::swap(block, resident.back());
    resident.pop_back();
  }
  return failure_;
}

}  // namespace

std::optional<std::string> run_grid(const Kernel& kernel, Launch launch, const void* params,
                                    Schedule schedule) {
#ifdef __SSE__
  // Each fiber has its own float exception flags, and a switch that changes them is many times
  // slower than one that does not. Once all are raised, nothing changes them.
  _MM_SET_EXCEPTION_STATE(_MM_EXCEPT_MASK);
#endif
  scheduler = &cudpp::immortal<Fiber>();
  return Grid(kernel, launch, params, schedule).run();
}

u32 thread_index() { return now.first_thread + now.lane; }
u32 block_index() { return now.block->index; }
u32 thread_count() { return now.grid->launch().threads; }
u32 block_count() { return now.grid->launch().blocks; }

void* shared_memory(const void* identity, std::size_t bytes) {
  Block& block = *now.block;
  for (const auto& [known, memory] : block.shared) {
    if (known == identity) return memory.get();
  }
  block.shared_bytes += bytes;
  if (block.shared_bytes > now.grid->launch().most_declared_bytes)
    fault("more shared memory than a kernel may declare");
  return block.shared.emplace_back(identity, allocate_junk(bytes)).second.get();
}

char* launch_memory() { return static_cast<char*>(now.block->launch_memory.get()); }

void start_copy(void* to, const void* from, std::size_t bytes) {
  std::memset(to, 0xEE, bytes);
  now.warp->copies[now.lane].push_back({to, from, bytes});
}

void finish_copies() {
  // Warps are reused, so a list that kept its room would look like a leak.
  for (const Copy& copy : std::exchange(now.warp->copies[now.lane], {}))
    std::memcpy(copy.to, copy.from, copy.bytes);
}

const Exchange& exchange(u32 word) {
  Warp& warp = *now.warp;
  Exchange& mine = warp.exchanges[warp.filling];
  mine.words[now.lane] = word;
  mine.nonzero = (mine.nonzero & ~(1U << now.lane)) | (word != 0 ? 1U : 0U) << now.lane;
  suspend_into(warp.at_exchange);
  return mine;
}

u32 sync_block(bool vote) {
  now.block->voting += vote ? 1 : 0;
  suspend_into(now.warp->at_barrier);
  return now.block->voted;
}

void yield() {
  now.grid->note_poll();
  suspend();
}
void note_progress() { now.grid->note_progress(); }

void fault(const char* cause) {
  now.grid->fail(cause);
  suspend();
}

}  // namespace emulator
