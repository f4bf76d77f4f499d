// What the sort's step and kernel agree on. docs/internals/sort.md explains the terms.
#pragma once

#include <array>

#include "job/sort.hpp"
#include "job/sort/digits.hpp"
#include "kernels/common/shape.hpp"
#include "kernels/common/task_board.hpp"

namespace cudpp::kernels {

inline constexpr u32 kDigitBits = 8;
inline constexpr u32 kMostBuckets = 1U << kDigitBits;  // A block has at least as many threads.
inline constexpr u32 kBinsPerThread = 20;
inline constexpr u32 kBatch = 4;                      // The keys that a thread treats together.
inline constexpr u32 kTileStep = kBatch * kWarpSize;  // Tiles and capacities are multiples of this.

// Where the arrays of a block lie in its shared memory. The keys come first, at kKeysOffset. Each
// array has a gap before it, and the keys and the origins have guards after them.
struct SortLayout {
  u32 warp_bits;  // The block has 2^warp_bits warps.
  u32 capacity;   // In items.
  u32 origins;
  u32 values;
  u32 counters;
  u32 marks;
  u32 most_samples;  // Twice as many codes fit from the keys' start to the counters.
};

inline constexpr u32 kLayoutGapBytes = 16;
inline constexpr u32 kStageGuards = 4;
inline constexpr u32 kMarkBytesPerRow = 8;

inline constexpr u32 kKeysOffset = 4864;

// The result is the output once it is sorted.
enum class Side : u8 { kInput, kOutput, kSpare, kResult };

// The arrays of one side. Their items have no bytes if they are not read or written there.
struct Items {
  u8* keys;
  u8* values;
  u32 key_bytes;
  u32 value_bytes;
  bool pads_keys;  // As the caller pads rows.
  bool pads_values;
};

// Where some items lie. In the input they are adjacent. Elsewhere they are a run in each tile.
struct Runs {
  u64 first;   // Of the first tile, without any padding of rows.
  u32 starts;  // Where a table has each run's start in its tile. The ends follow those.
  u32 tiles;
  u16 tile_items;
  Side side;
};

// Items that belong together in the output.
struct Bucket {
  Runs from;
  u64 begin;    // Their place, without the padding of earlier rows,
  u64 padding;  // which is this much.
  u64 size;
  u64 least;  // No rank is outside these two.
  u64 most;
};

// How a part finds a key's bucket.
enum class SplitBy : u8 {
  kNothing,   // It has one bucket, or none if its tiles are final.
  kValue,     // A bucket for each rank from `low` to `high`.
  kInterval,  // Equal intervals from `low` to `high`.
  kSearch,    // Among the buckets' floors.
};

// A bucket that cannot be sorted on chip yet, and so is being split into smaller ones.
struct alignas(16) Part {
  Bucket items;
  u64 low;
  u64 high;
  u32 first_tile;  // Among those of its level, as is the first bucket.
  u32 first_bucket;
  u32 starts;  // Where its table begins. That has a row for each bucket, and one more.
  u32 tiles;
  u16 tile_items;
  u16 buckets;
  SplitBy method;
  Side to;
};

struct alignas(16) TileTask {
  u32 part;
  u32 first_run;
  u32 skipped;  // The items of that run that belong to the tile before.
  u32 last_run;
};

// A common key leaves the buckets after its own empty, so each of them takes a portion of that one.
struct Portion {
  u16 number = 0;
  u16 count = 1;
};

struct alignas(16) BucketTask {
  u64 floor;  // No rank in it is less.
  u32 part;
  Portion portion;
};

// So many of each thing in a level.
struct LevelCounts {
  u32 parts;
  u32 tiles;
  u32 buckets;
  u32 starts;
};

// A level reads those of the level before while it writes its own, so there are two sets.
struct LevelTables {
  Part* parts;
  BucketTask* buckets;
  u16* starts;
  LevelCounts limits;
  u32 most_buckets;  // Of one part.
};

// The tables have room for so many buckets for each block of items.
inline constexpr u32 kMostBucketsInBlock = 3;

// The sizes that suit a sort of n items.
struct Grain {
  u32 tile_items;
  u32 bucket_items;  // Few enough that every block gets a bucket, if that many fit in one.
  u32 least_bucket;  // No part has more buckets than this would give it.

  CUDPP_INLINE static Grain of(u64 n, u32 workers, u32 capacity, u32 least_tile) {
    const auto within = [&](u64 items) {
      return static_cast<u32>(items < least_tile ? least_tile
                              : items < capacity ? items
                                                 : capacity);
    };
    // Tiles are cut so that each block gets the same number.
    const u64 waves = ceil_div(n, u64{workers} * capacity);
    const u32 share = within(ceil_div(n, workers));
    return {within(round_up(ceil_div(n, workers * (waves != 0 ? waves : 1)), kTileStep)), share,
            share / kMostBucketsInBlock};
  }
};

struct SortParams {
  SortJob job;
  std::array<Items, 4> sides;
  bool ranks_are_codes;
  SortLayout layout;
  Grain grain;     // For the most items that the job may have.
  u32 roots;       // The tasks of the first level.
  u32 root_share;  // The rows that each takes, or the places at which its ragged segments start.
  u32 workers;     // The blocks that can be counted on to run at once.
  u32 least_tile;
  u32 buckets_ahead;   // Of the one to fetch into L2.
  u32 sampled_levels;  // After these, a part is cut without regard to its keys.
  u32 widest_span;     // Items that are further apart than this are gathered the slow way.
  TaskBoard* board;    // Null if every root fits in a block. Then there is a block for each.
  TileTask* tiles;
  std::array<LevelTables, 2> tables;  // For even and odd levels.
};

}  // namespace cudpp::kernels
