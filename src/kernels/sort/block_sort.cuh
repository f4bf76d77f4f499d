// Sorts the keys that one block holds, as a whole or in segments. It uses bins where the keys allow
// that, and radix passes where they do not.
#pragma once

#include "kernels/sort/bins.cuh"
#include "kernels/sort/digit_sort.cuh"
#include "kernels/tuning/sort.hpp"

namespace cudpp::kernels {

// What is known of a block's keys beforehand.
struct BlockKeys {
  u32 shortest;  // Of the segments. If there are several, the Marks have them.
  u32 longest;
  bool is_slice;  // A narrow range of a larger set, in which keys are mostly spread evenly.
};

template <class Code, bool Tagged, class Rows>
class BlockSort {
 public:
  // The rows have at least one code. Only a tagged sort takes segments or has ties.
  CUDPP_DEVICE BlockSort(const SortParams& params, Rows& rows, BlockKeys keys)
      : params_(params), stage_(params), marks_(params.layout), rows_(rows), keys_(keys) {}

  // Calls write(placed), and again if that was wrong. It passes a barrier and then visits all
  // places. For each of those, placed(visited) gives some key and where that belongs.
  template <class Write>
  CUDPP_DEVICE void run(Write write) const {
    const bool has_short_segments = is_segmented() && keys_.longest <= kSortMostCompared;
    KeyRange<Code> range;
    bool by_ranks = false;
    u32 repeats = 0;
    if (!has_short_segments || !params_.ranks_are_codes) {
      stage_.post_guards(rows_.count());
      Bins<Code>::clear(params_.layout);
      range = block_range<Code>(
          rows_, [&](u32 first) { return rows_.batch(first); }, [&] { repeats = count_repeats(); });
      by_ranks = has_unlike_ties(range);
    }
    if (by_ranks) {
      sync_block();
      range = block_range<Code>(rows_,
                                [&](u32 first) { return ranks_of(params_, rows_.batch(first)); });
    } else if (has_short_segments) {
      return sort_by_comparing(write);
    }

    const DigitPlan<Code> plan = DigitPlan<Code>::of(range);
    const u32 bits = count_ones(plan.bits) + (is_segmented() ? kDigitBits : 0);
    // Equal keys share a bin. If a few hundred pairs show any, then some bin would be crowded.
    const bool has_repeats = repeats >= 3;
    if (!by_ranks && !has_repeats && bits > kDigitBits && sort_by_bins(range, bits, write)) return;
    // A try that fails costs two passes. It pays where keys are long, or nearly all are repeats.
    const u32 voters = std::min(rows_.count() / kTileStep, warp_count()) * (kWarpSize / 2);
    const bool may_try_fewer = has_repeats && keys_.is_slice && bits > 2 * kDigitBits &&
                               (bits > 4 * kDigitBits || 8 * repeats >= 7 * voters);
    DigitSort<Code, Tagged, Rows>(
        params_, rows_, {plan, by_ranks, is_segmented() ? bits_of_begins() : 0, may_try_fewer})
        .run(write);
  }

 private:
  static constexpr u32 kUsualRivals = kStageGuards;

  CUDPP_DEVICE const KeyTies& ties() const { return params_.job.ties; }
  CUDPP_DEVICE bool is_segmented() const { return Tagged && keys_.longest != rows_.count(); }

  CUDPP_DEVICE u32 bits_of_begins() const {
    return static_cast<u32>(bits_between(bit_width(keys_.shortest) - 1, bit_width(rows_.count())));
  }

  // Whether the codes could be in another order than the ranks.
  CUDPP_DEVICE bool has_unlike_ties(const KeyRange<Code>& range) const {
    if (!Tagged || params_.ranks_are_codes) return false;
    if (!ties().are_numbers) return (range.varying_bits() & ~static_cast<Code>(ties().field)) != 0;
    if (!ties().is_number(range.least) || !ties().is_number(range.most())) return true;
    const auto minus_zero = static_cast<Code>(ties().minus_zero);
    if (minus_zero - range.least > range.span()) return false;
    bool is_unlike = false;
    rows_.for_each_key([&](u32 row) { is_unlike |= rows_[row] == minus_zero; });
    return any_thread(is_unlike);
  }

  // Half of the lanes compare a batch with that of another. Gives how many find a key twice, or 0
  // for segments. This is a barrier.
  CUDPP_DEVICE u32 count_repeats() const {
    if (is_segmented()) return count_threads(false);
    bool is_repeat = false;
    in_batch([&](u32 i) {
      const u32 row = Rows::kTail + i;
      const Code other = shuffle(rows_[row], lane_index() % (kWarpSize / 2));
      is_repeat |= rows_.holds(row) && rows_[row] == other;
    });
    return count_threads(is_repeat && rows_.warp_batches() != 0 && lane_index() >= kWarpSize / 2);
  }

  // A key's place is the begin of its rivals plus those that precede it. compare(countdown, i, k)
  // takes 1 off if rival k of key i does. The first few are compared whether they are rivals or
  // not, and count unless `is_tested` rules them out.
  template <class Compare>
  CUDPP_DEVICE static Batch<int> places_among(const Batch<Span>& rivals, u32 few, bool is_tested,
                                              Compare compare) {
    Batch<u32> countdowns{};
    CUDPP_UNROLL_4
    for (u32 k = 0; k < few; ++k) {
      in_batch([&](u32 i) {
        const u32 next = compare(countdowns[i], i, k);
        countdowns[i] = !is_tested || k < rivals[i].size ? next : countdowns[i];
      });
    }
    u32 most = 0;
    in_batch([&](u32 i) { most = std::max(most, rivals[i].size); });
    CUDPP_NO_UNROLL
    for (u32 k = few; k < most; ++k) {
      in_batch([&](u32 i) {
        const u32 next = compare(countdowns[i], i, k);
        countdowns[i] = k < rivals[i].size ? next : countdowns[i];
      });
    }
    return batch_of([&](u32 i) { return static_cast<int>(rivals[i].begin - countdowns[i]); });
  }

  template <class Write>
  CUDPP_DEVICE void sort_by_comparing(Write write) const {
    rows_.for_each_key([&](u32 row) { stage_.codes()[rows_.index(row)] = rows_[row]; });
    write([&](Visited visited) {
      const auto codes = batch_of([&](u32 i) { return stage_.codes()[visited.inside(i)]; });
      const auto rivals = batch_of([&](u32 i) { return marks_.segment_at(visited.inside(i)); });
      const auto places = places_among(rivals, keys_.shortest, false, [&](u32 left, u32 i, u32 k) {
        return decrement_if_less(left, (stage_.codes() + rivals[i].begin)[k], k, codes[i],
                                 visited.inside(i) - rivals[i].begin);
      });
      return batch_of([&](u32 i) { return Placed<Code>{places[i], codes[i], visited.inside(i)}; });
    });
  }

  // A segment has a bin for each of its places.
  template <class PlaceOf>
  CUDPP_DEVICE Batch<u32> bins_of(const Bins<Code>& bins, const Batch<Code>& codes,
                                  bool in_segments, PlaceOf place_of) const {
    const Batch<u32> fractions = bins.fractions(codes);
    if (!in_segments)
      return batch_of([&](u32 i) { return Ruler<Code>::interval(fractions[i], bins.size()); });
    return batch_of([&](u32 i) {
      const Span segment = marks_.segment_at(place_of(i));
      return segment.begin + Ruler<Code>::interval(fractions[i], segment.size);
    });
  }

  // Over several powers of two, the codes of floats are never even. After two uneven slices, only
  // every eighth tries even bins.
  CUDPP_DEVICE bool seems_uneven(u32 streak) const {
    return keys_.is_slice ? streak >= 2 && streak % 8 != 0
                          : params_.job.order.flip_if_negative != 0;
  }

  // False if the keys crowd into some bin, so that comparing them would cost more than the passes.
  template <class Write>
  CUDPP_DEVICE bool sort_by_bins(const KeyRange<Code>& range, u32 bits, Write write) const {
    Bins<Code> bins(params_.layout, range);
    typename Rows::Numbers numbers;
    const u32 streak = uniform(commons().ledger.uneven_streak);
    bool levels = seems_uneven(streak);
    CUDPP_NO_UNROLL
    for (;; levels = true) {
      rows_.forget_indices();
      if (levels) bins.level(rows_, range);
      rows_.for_each_batch([&](u32 first) {
        const auto codes = batch_of(
            [&](u32 i) { return rows_.holds(first + i) ? rows_[first + i] : range.least; });
        numbers.set(first, bins_of(bins, codes, is_segmented(),
                                   [&](u32 i) { return rows_.index(first + i); }));
      });
      if (bins.count(rows_, numbers)) break;
      const u32 affordable = levels ? bits * kSortComparisonsPerPass / kDigitBits : kUsualRivals;
      if (bins.comparisons(rows_.count()) <= affordable * rows_.count()) break;
      if (levels || bits <= 2 * kDigitBits) return false;
      Bins<Code>::clear(params_.layout);
    }
    if (thread_index() == 0) commons().ledger.uneven_streak = levels ? streak + 1 : 0;
    rows_.number(numbers,
                 [&](u32 row) { return rows_.holds(row) ? bins.take_place(numbers[row]) : 0; });
    const bool packs = Tagged && !is_segmented() &&
                       bit_width(range.span()) + bit_width(rows_.count()) <= 8 * sizeof(Code);
    if (packs) {
      order_bins_packed(bins, numbers, range.least, write);
    } else {
      rows_.for_each_key([&](u32 row) { stage_.put(numbers[row], rows_[row], rows_.index(row)); });
      order_any_bins(bins, write);
    }
    return true;
  }

  template <class Write>
  CUDPP_DEVICE void order_any_bins(const Bins<Code>& bins, Write write) const {
    is_segmented() ? order_bins<true>(bins, write) : order_bins<false>(bins, write);
  }

  // Within a segment, the keys of a later bin are greater.
  template <bool InSegments, class Write>
  CUDPP_DEVICE void order_bins(const Bins<Code>& bins, Write write) const {
    write([&](Visited visited) {
      auto items = batch_of([&](u32 i) { return stage_.in_place(visited.inside(i)); });
      const Batch<Span> rivals =
          bins.places_of(bins_of(bins, batch_of([&](u32 i) { return items[i].code; }), InSegments,
                                 [&](u32 i) { return visited.inside(i); }));
      const auto places =
          places_among(rivals, kUsualRivals, InSegments, [&](u32 left, u32 i, u32 k) {
            // Without tags, ties go by place, which is cheapest counted from the bin's start.
            const u32 begin = rivals[i].begin;
            return decrement_if_less(left, (stage_.codes() + begin)[k],
                                     Tagged ? (stage_.origins() + begin)[k] : k, items[i].code,
                                     Tagged ? items[i].origin : visited.inside(i) - begin);
          });
      in_batch([&](u32 i) { items[i].place = places[i]; });
      return items;
    });
  }

  // With the origin below the code in one word, there is half as much to move and no tie to break.
  template <class Write>
  CUDPP_DEVICE void order_bins_packed(const Bins<Code>& bins, const typename Rows::Numbers& places,
                                      Code least, Write write) const {
    const u32 origin_bits = bit_width(rows_.count());
    rows_.for_each_key([&](u32 row) {
      stage_.codes()[places[row]] = ((rows_[row] - least) << origin_bits) + rows_.index(row);
    });
    write([&](Visited visited) {
      const auto words = batch_of([&](u32 i) { return stage_.codes()[visited.inside(i)]; });
      const auto codes = batch_of([&](u32 i) -> Code { return (words[i] >> origin_bits) + least; });
      const Batch<Span> rivals =
          bins.places_of(bins_of(bins, codes, false, [](u32 i) { return i; }));
      const auto sorted = places_among(rivals, kUsualRivals, false, [&](u32 left, u32 i, u32 k) {
        return decrement_if_less(left, (stage_.codes() + rivals[i].begin)[k], words[i]);
      });
      return batch_of([&](u32 i) {
        return Placed<Code>{sorted[i], codes[i],
                            static_cast<u32>(words[i]) & ((1U << origin_bits) - 1)};
      });
    });
  }

  const SortParams& params_;
  Stage<Code, Tagged> stage_;
  Marks marks_;
  Rows& rows_;
  BlockKeys keys_;
};

}  // namespace cudpp::kernels
