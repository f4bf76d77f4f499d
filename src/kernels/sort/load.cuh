// Starts to read a block's items: the codes to registers, and the values to the stage. Nothing
// waits for them until they are used.
#pragma once

#include "kernels/sort/marks.cuh"
#include "kernels/sort/rows.cuh"
#include "kernels/sort/runs.cuh"
#include "kernels/sort/stage.cuh"
#include "kernels/tuning/sort.hpp"

namespace cudpp::kernels {

template <class Code, bool Tagged>
using BlockRows = Rows<Code, sort_shape(sizeof(Code), Tagged).items_per_thread>;

template <class Code, bool Tagged>
class Loader {
 public:
  using Keys = BlockRows<Code, Tagged>;

  CUDPP_DEVICE Loader(const SortParams& params, Keys& rows)
      : params_(params), stage_(params), marks_(params.layout), rows_(rows) {}

  // From the input, where a bucket's items are adjacent but for the padding of rows. They are keys
  // until encode() is called.
  CUDPP_DEVICE void load_input(const Bucket& bucket, u64 skipped, const RowMap& map) const {
    const SortJob& job = params_.job;
    const Items from = items_at(params_, Side::kInput, bucket.begin + skipped, bucket.padding);
    if (map.gap != 0) {
      load_scattered(from, [&](u32 first) {
        return batch_of([&](u32 i) { return map.offset(rows_.index(first + i)); });
      });
    } else {
      load(from, [&](u32 first) {
        return [index = rows_.index(first)]<class T>(T /*item*/, const void* array, u32 /*stride*/,
                                                     u32 i) {
          return global_array<const T>(array) + index + i * kWarpSize;
        };
      });
    }
    if (!Tagged || !job.makes_indices) return;
    const auto first = static_cast<u32>(skipped + (job.segments.is_ragged() ? bucket.begin : 0));
    rows_.for_each_key([&](u32 row) {
      stage_.template values<u32>()[rows_.index(row)] = first + map.column(rows_.index(row));
    });
  }

  CUDPP_DEVICE void encode() const {
    const KeyOrder& order = params_.job.order;
    if (!order.is_plain()) rows_.change_each([&](Code key) { return order.encode(key); });
  }

  // From a run in each tile, from `first_tile` to `last_tile`. `place` is that of the warp's first
  // run, which is negative if another block has the start of it. The marks are clear.
  CUDPP_DEVICE void gather(const Bucket& bucket, const BucketRuns& runs, u32 first_tile,
                           u32 last_tile, int place) const {
    const u32 tile_items = bucket.from.tile_items;
    const Items from = items_at(params_, bucket.from.side,
                                bucket.from.first + u64{first_tile} * tile_items, bucket.padding);
    const bool is_wide =
        uniform(u64{last_tile - first_tile + 1} * tile_items > params_.widest_span);
    // Each run is tagged with the distance from its places in the block to those in memory.
    u32* distances = sole_memory<u32>(kKeysOffset);
    runs.for_each_run([&](u32 tile, Run run, Scanned<u32> lengths) {
      const int begin = place + static_cast<int>(lengths.before);
      const Span own = within_block(begin, run.length());
      const u64 distance =
          u64{tile - first_tile} * tile_items + run.start - static_cast<u64>(begin);
      is_wide ? copy_to_stage(from, own, distance)
              : marks_.mark_run(own, distances, static_cast<u32>(distance));
      place += static_cast<int>(lengths.total);
    });
    sync_block();
    // Another warp may already be writing the guards that follow the last key.
    if (is_wide)
      return rows_.fill([&](u32 at) { return stage_.codes()[std::min(at, rows_.count() - 1)]; });
    load_scattered(from, [&](u32 first) {
      const Batch<u32> tags = marks_.tags_at(rows_.index(first), distances);
      return batch_of([&](u32 i) { return rows_.index(first + i) + tags[i]; });
    });
  }

 private:
  CUDPP_DEVICE Span within_block(int begin, u32 length) const {
    const auto inside = [&](int place) {
      return static_cast<u32>(std::clamp(place, 0, static_cast<int>(rows_.count())));
    };
    return {inside(begin), inside(begin + static_cast<int>(length)) - inside(begin)};
  }

  // The slow way, for distances of any size. The warp copies one lane's run after another.
  CUDPP_DEVICE void copy_to_stage(const Items& from, Span own, u64 own_distance) const {
    CUDPP_NO_UNROLL
    for (u32 lanes = ballot(own.size != 0); lanes != 0; lanes &= lanes - 1) {
      const u32 lane = trailing_zeros(lanes);
      const u64 distance = shuffle(own_distance, lane);
      const u32 end = shuffle(own.end(), lane);
      CUDPP_NO_UNROLL
      for (u32 place = shuffle(own.begin, lane) + lane_index(); place < end; place += kWarpSize) {
        with_key_type<Code>(from.key_bytes, [&]<class Key>(Key /*key*/) {
          stage_.codes()[place] = global_array<const Key>(from.keys)[distance + place];
        });
        with_values(from, [&]<class Value>(Value* to) {
          to[place] =
              *global_array<const Value>(from.values + (distance + place) * from.value_bytes);
        });
      }
    }
  }

  template <class Use>
  CUDPP_DEVICE void with_values(const Items& from, Use use) const {
    if (!Tagged || from.value_bytes == 0) return;
    params_.job.value_bytes == sizeof(u32) ? use(stage_.template values<u32>())
                                           : use(stage_.template values<u64>());
  }

  template <class OffsetsOf>
  CUDPP_DEVICE void load_scattered(const Items& from, OffsetsOf offsets_of) const {
    load(from, [&](u32 first) {
      return
          [offsets = offsets_of(first)]<class T>(T /*item*/, const void* array, u32 stride, u32 i) {
            return global_item<const T>(array, offsets[i], stride);
          };
    });
  }

  // finder_for(first row) gives a function that finds the items of that batch in an array.
  template <class FinderFor>
  CUDPP_DEVICE void load(const Items& from, FinderFor finder_for) const {
    rows_.for_each_batch([&](u32 first) {
      const auto find = finder_for(first);
      with_key_type<Code>(params_.job.key_bytes, [&]<class Key>(Key key) {
        in_batch([&](u32 i) {
          if (rows_.holds(first + i)) rows_[first + i] = *find(key, from.keys, sizeof key, i);
        });
      });
      with_values(from, [&]<class Value>(Value* to) {
        in_batch([&](u32 i) {
          const Value* value = find(Value{}, from.values, from.value_bytes, i);
          if (rows_.holds(first + i)) start_copy(to + rows_.index(first) + i * kWarpSize, value);
        });
      });
    });
  }

  const SortParams& params_;
  Stage<Code, Tagged> stage_;
  Marks marks_;
  Keys& rows_;
};

}  // namespace cudpp::kernels
