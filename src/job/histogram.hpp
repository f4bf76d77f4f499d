#pragma once

#include "core/item_count.hpp"
#include "job/groups/numbers.hpp"

namespace cudpp {

// The size of the floats that the edges of even bins are rounded to.
constexpr u32 edge_bytes(Datatype items) {
  return items.is_float() && items.bytes < sizeof(f64) ? sizeof(f32) : sizeof(f64);
}

// Says which bin an item belongs to.
struct Binning {
  Datatype::Kind kind;
  NumberFormat format;
  u32 bins;        // This number stands for none of them.
  bool has_range;  // If not, the items are integers, and each is its own bin's number.
  f64 low;
  f64 high;
  f64 width;  // Of a bin.
  f64 bins_per_unit;

  // Calls use(read, bin_of), where bin_of(read(array, index)) is that item's bin.
  template <class Use>
  CUDPP_INLINE void with_bins(Use use) const {
    const auto in_range = [*this](auto number) { return this->bin_in_range(number); };
    if (kind >= Datatype::Kind::kFloat) {
      if (format.bytes == sizeof(f64))
        return format.with_reader<f64>([&](auto read) { use(read, in_range); });
      return format.with_reader<f32>([&](auto read) { use(read, in_range); });
    }
    format.with_reader<u64>([&](auto read) {
      if (!has_range)
        return use(read,
                   [none = bins](u64 item) { return static_cast<u32>(item < none ? item : none); });
      use(read, [*this](u64 item) {
        return bin_in_range(kind == Datatype::Kind::kSigned
                                ? static_cast<f64>(static_cast<std::int64_t>(item))
                                : static_cast<f64>(item));
      });
    });
  }

  // Of those from 0 to `bins`.
  CUDPP_INLINE void store_edge(void* edges, u64 index) const {
    const f64 edge = index == bins ? high : edge_after(static_cast<f64>(index));
    kind >= Datatype::Kind::kFloat&& format.bytes < sizeof(f64)
        ? store_raw(edges, index, static_cast<f32>(edge))
        : store_raw(edges, index, edge);
  }

 private:
  CUDPP_INLINE f64 edge_after(f64 steps) const { return steps * width + low; }

  // As NumPy does, it rounds the edges to the items' precision and corrects its estimate by them.
  template <class Number>
  CUDPP_INLINE u32 bin_in_range(Number number) const {
    const bool is_inside =
        number >= static_cast<Number>(low) && number <= static_cast<Number>(high);
    if (!is_inside) return bins;
    const f64 estimate = (number - low) * bins_per_unit;
    const u32 last = bins - 1;
    const u32 bin = estimate < 1 ? 0 : estimate < last ? static_cast<u32>(estimate) : last;
    const f64 steps = bin;
    if (number < static_cast<Number>(edge_after(steps))) return bin - 1;
    return bin != last && number >= static_cast<Number>(edge_after(steps + 1)) ? bin + 1 : bin;
  }
};

// Adds 1, or an integer weight, to each item's bin. The sums may wrap.
struct HistogramJob {
  void* sums;
  void* edges;  // May be null.
  const void* in;
  const void* weights;
  ItemCount n;
  Binning binning;
  NumberFormat weight_format;
  u32 sum_bytes;
};

// Lists each item's bin, and the numbers from 0 to `bins`.
struct BinListJob {
  u32* of_items;
  u32* numbers;
  void* edges;  // May be null.
  const void* in;
  ItemCount n;
  Binning binning;
};

namespace cpu {

// The size of `tallies`.
u64 histogram_tally_bytes(u64 most_items, u64 most_bins);

void histogram(const HistogramJob& job, void* tallies);
void list_bins(const BinListJob& job);

}  // namespace cpu

}  // namespace cudpp
