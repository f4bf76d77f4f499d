// Each thread counts its share of the items apart, and the shares are then added up.
#include "job/histogram.hpp"

#include <numeric>

#include "cpu/parallel.hpp"

namespace cudpp::cpu {
namespace {

// A share must repay clearing and adding up its bins.
u64 histogram_shares(u64 n, u64 bins) {
  return std::clamp<u64>(n / std::max(kChunkItems, bins), 1, thread_count());
}

[[gnu::noinline]] void find_bins(const Binning binning, const void* in, Range range, u32* bins) {
  binning.with_bins([&](auto read, auto bin_of) {
    for (u64 i = 0; i < range.size(); ++i) bins[i] = bin_of(read(in, range.begin + i));
  });
}

void store_edges(const Binning& binning, void* edges) {
  if (edges == nullptr) return;
  for (u64 i = 0; i <= binning.bins; ++i) binning.store_edge(edges, i);
}

void add_up(const HistogramJob& job, Range range, u64* tallies) {
  constexpr u64 kAtOnce = 1024;
  std::array<u32, kAtOnce> bins;
  std::fill_n(tallies, job.binning.bins, 0);
  u64 of_no_bin = 0;
  const auto tally_of = [&, none = job.binning.bins](u32 bin) -> u64& {
    return *(bin != none ? tallies + bin : &of_no_bin);
  };
  for (u64 first = range.begin; first < range.end; first += kAtOnce) {
    const u64 count = std::min(range.end - first, kAtOnce);
    find_bins(job.binning, job.in, {first, first + count}, bins.data());
    if (job.weights == nullptr) {
      for (u64 i = 0; i < count; ++i) ++tally_of(bins[i]);
    } else {
      job.weight_format.with_reader<u64>([&](auto read) {
        for (u64 i = 0; i < count; ++i) tally_of(bins[i]) += read(job.weights, first + i);
      });
    }
  }
}

}  // namespace

// Fewer bins may take more shares, but no more tallies than there are items.
u64 histogram_tally_bytes(u64 most_items, u64 most_bins) {
  return std::min(thread_count() * most_bins, std::max(most_items, most_bins)) * sizeof(u64);
}

void histogram(const HistogramJob& job, void* tallies) {
  const u64 n = job.n.get();
  const u64 bins = job.binning.bins;
  const u64 shares = histogram_shares(n, bins);
  store_edges(job.binning, job.edges);
  // With many bins, copying them would take longer than counting.
  if (shares == 1 && job.sum_bytes == sizeof(u64))
    return add_up(job, {0, n}, static_cast<u64*>(job.sums));
  const auto of_share = [&](u64 share) { return static_cast<u64*>(tallies) + share * bins; };
  parallel_for(shares, [&](u64 share) {
    add_up(job, {n * share / shares, n * (share + 1) / shares}, of_share(share));
  });
  for_each_chunk(bins, [&](Range some) {
    for (u64 bin = some.begin; bin < some.end; ++bin) {
      u64 sum = 0;
      for (u64 share = 0; share < shares; ++share) sum += of_share(share)[bin];
      store_sized(job.sums, job.sum_bytes, bin, sum);
    }
  });
}

void list_bins(const BinListJob& job) {
  for_each_chunk(job.n.get(), [&](Range range) {
    find_bins(job.binning, job.in, range, job.of_items + range.begin);
  });
  std::iota(job.numbers, job.numbers + job.binning.bins + 1, 0U);
  store_edges(job.binning, job.edges);
}

}  // namespace cudpp::cpu
