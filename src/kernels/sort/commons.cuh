// The shared memory that comes before a block's keys, and has the same layout in every launch.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "kernels/common/warp.cuh"
#include "kernels/sort/params.hpp"

namespace cudpp::kernels {

struct Task {
  enum class Kind : u32 { kRoot, kTile, kBucket, kRest, kNone };

  TileTask tile;  // Only for a tile that gathers.
  BucketTask bucket;
  Kind kind;
  u32 level;
  u32 index;        // Among the roots, or among the tiles or the buckets of its level.
  u32 later_index;  // Of a bucket whose items should be fetched now, or 0 for none.
  Part part;
  Part later_part;
};

// The roots are the buckets of level 0. A level with no buckets is the last.
struct Level {
  u32 first_ticket;
  u32 tiles;
  u32 buckets;
  u32 number;

  CUDPP_DEVICE u32 first_bucket() const { return first_ticket + tiles; }
  CUDPP_DEVICE u32 end() const { return first_bucket() + buckets; }
};

// What a block knows of the launch.
struct Ledger {
  Level level;  // The latest that is known.
  u32 ticket;
  u32 launch;
  u32 phase_end;      // Tickets below this may start.
  u32 unreported;     // Tasks that the board does not count as done yet.
  u32 uneven_streak;  // How many of the latest buckets had their bins levelled.
  bool has_next;
};

// Maps the places of a block to the caller's rows. With all zeros, the block has one row.
struct RowMap {
  u32 length;
  u32 gap;
  u32 reciprocal;

  CUDPP_DEVICE static RowMap of(const Segments& rows) {
    const auto length = static_cast<u32>(rows.length.most);
    return {length, static_cast<u32>(rows.pitch) - length, (1U << 31) / length + 1};
  }

  // Exact, since a block has fewer than 2^15 places.
  CUDPP_DEVICE u32 row(u32 place) const { return multiply_high(2 * place, reciprocal); }
  CUDPP_DEVICE u32 offset(u32 place) const { return place + row(place) * gap; }
  CUDPP_DEVICE u32 column(u32 place) const { return place - row(place) * length; }
};

struct Commons {
  static constexpr u32 kLookupWords = 2 * (kMostBuckets + kMostBuckets / kWarpSize);

  template <class T>
  using OfEachWarp = std::array<T, kWarpSize>;

  // A table that each kind of task fills in its own way.
  alignas(16) std::array<u32, kLookupWords> lookup;

  // Through these the warps exchange values of 4, 16 and 32 bytes.
  OfEachWarp<u32> totals;
  OfEachWarp<std::array<u64, 2>> sums;
  OfEachWarp<std::array<u64, 4>> ranges;

  std::array<Task, 2> tasks;  // The present one and the next.
  Ledger ledger;

  // These wait here to spare the registers.
  Items target;
  RowMap target_rows;
  Bucket being_split;
  LevelCounts claimed;
  std::array<u64, 2> root_segments;
};

// A warp may read a row of keys that starts before the first.
static_assert(sizeof(Commons) + kWarpSize * sizeof(u64) <= kKeysOffset);

CUDPP_DEVICE Commons& commons() { return *sole_memory<Commons>(0); }

template <class T>
CUDPP_DEVICE T* lookup() {
  return sole_memory<T>(offsetof(Commons, lookup));
}

}  // namespace cudpp::kernels
