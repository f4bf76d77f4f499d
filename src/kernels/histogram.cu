// Each block adds up its items in shared memory, and then adds that to the output. Integer sums do
// not depend on the order of the atomics.
//
// With more bins than fit, the first bin to want a slot keeps it, and the others go straight to the
// output. The commonest bins tend to come first, and only they would queue up in L2.
#include "kernels/histogram.hpp"

#include "kernels/common/any_block.cuh"
#include "kernels/common/mailbox.cuh"
#include "kernels/common/tile.cuh"
#include "kernels/tuning/histogram.hpp"

namespace cudpp::kernels {
namespace {

CUDPP_DEVICE void store_edges(const Binning& binning, void* edges) {
  if (edges == nullptr) return;
  const u64 stride = u64{block_count()} * thread_count();
  CUDPP_NO_UNROLL
  for (u64 i = u64{block_index()} * thread_count() + thread_index(); i <= binning.bins; i += stride)
    binning.store_edge(edges, i);
}

template <bool Weighted>
class BlockHistogram {
 public:
  CUDPP_DEVICE static void run(const HistogramParams& params) {
    const BlockHistogram block(params);
    const Mailbox<u32> mailbox(params.states, Mailbox<u32>::read_counter(params.states));
    const bool is_messenger = thread_index() == 0 && params.states.counter != nullptr;
    if (params.clears_sums && block_index() == 0) block.clear_output();
    for_each_index(params.slots, [&](u32 slot) {
      sums()[slot] = 0;
      if (block.is_cache()) block.owners()[slot] = kFree;
    });
    sync_block();
    if (is_messenger && block_index() == 0) {
      order_memory();
      mailbox.post(0);
    }
    block.add_tiles();
    if (is_messenger) {
      mailbox.wait_for(0);
      order_memory();
    }
    sync_block();
    for_each_index(params.slots, [&](u32 slot) {
      if (sums()[slot] != 0)
        block.add_to_output(block.is_cache() ? block.owners()[slot] : slot, sums()[slot]);
    });
    if (is_messenger) mailbox.check_in();
    store_edges(params.job.binning, params.job.edges);
  }

 private:
  using Sum = std::conditional_t<Weighted, u64, u32>;
  static constexpr TileShape kShape = kHistogramShape;
  static constexpr u32 kFree = ~0U;

  template <class T>
  using Own = std::array<T, kShape.items_per_thread>;

  CUDPP_DEVICE explicit BlockHistogram(const HistogramParams& params)
      : job_(params.job), slots_(params.slots) {}

  CUDPP_DEVICE bool is_cache() const { return slots_ < job_.binning.bins; }
  CUDPP_DEVICE static Sum* sums() { return launch_memory<Sum>(0); }
  CUDPP_DEVICE u32* owners() const { return launch_memory<u32>(slots_ * u32{sizeof(Sum)}); }

  template <class Visit>
  CUDPP_DEVICE static void for_own(u64 first, Visit visit) {
    CUDPP_UNROLL
    for (u32 i = 0; i < kShape.items_per_thread; ++i)
      visit(i, first + thread_index() + u64{i} * kShape.threads);
  }

  CUDPP_DEVICE void clear_output() const {
    for_each_index(job_.binning.bins,
                   [&](u32 bin) { store_sized(job_.sums, job_.sum_bytes, bin, 0); });
  }

  CUDPP_DEVICE void add_tiles() const {
    const u64 n = job_.n.get();
    const u64 stride = u64{block_count()} * kShape.items();
    CUDPP_NO_UNROLL
    for (u64 first = u64{block_index()} * kShape.items(); first < n; first += stride) {
      const auto bins = bins_of(first, n);
      if (thread_index() == 0) prefetch(first + stride, n);
      add(bins, first);
      sync_block();  // Or the warps would drift away from the prefetch.
    }
  }

  CUDPP_DEVICE Own<u32> bins_of(u64 first, u64 n) const {
    const auto left = static_cast<int>(std::min<u64>(n - first, kShape.items()) - thread_index());
    const auto exists = [left](u32 i) { return static_cast<int>(i * kShape.threads) < left; };
    Own<u32> bins;
    job_.binning.with_bins([&](auto read, auto bin_of) {
      Own<decltype(read(nullptr, 0))> items{};
      for_own(first, [&](u32 i, u64 index) {
        if (exists(i)) items[i] = read(job_.in, index);
      });
      for_own(first, [&](u32 i, u64 /*index*/) {
        bins[i] = exists(i) ? bin_of(items[i]) : job_.binning.bins;
      });
    });
    return bins;
  }

  CUDPP_DEVICE void prefetch(u64 first, u64 n) const {
    if (first >= n) return;
    const auto count = static_cast<u32>(std::min<u64>(n - first, kShape.items()));
    const auto ask = [&](const void* array, u32 bytes) {
      prefetch_items(static_cast<const u8*>(array) + first * bytes, count * bytes);
    };
    ask(job_.in, job_.binning.format.bytes);
    if (Weighted) ask(job_.weights, job_.weight_format.bytes);
  }

  CUDPP_DEVICE void add(const Own<u32>& bins, u64 first) const {
    Own<Sum> weights;
    for_own(first, [&](u32 i, u64 /*index*/) { weights[i] = 1; });
    if constexpr (Weighted) {
      job_.weight_format.with_reader<u64>([&](auto read) {
        for_own(first, [&](u32 i, u64 index) {
          if (bins[i] != job_.binning.bins) weights[i] = read(job_.weights, index);
        });
      });
    }
    // One more slot takes the items of no bin, which spares a branch.
    if (!is_cache())
      return for_own(first,
                     [&](u32 i, u64 /*index*/) { atomic_add(&sums()[bins[i]], weights[i]); });
    for_own(first, [&](u32 i, u64 /*index*/) {
      const u32 bin = bins[i];
      const Sum weight = weights[i];
      if (bin == job_.binning.bins) return;
      const u32 slot = multiply_high(bin * 0x9E37'79B1U, slots_);
      const u32 owner = claim_if(&owners()[slot], kFree, bin);
      owner == bin ? static_cast<void>(atomic_add(&sums()[slot], weight))
                   : add_to_output(bin, weight);
    });
  }

  CUDPP_DEVICE void add_to_output(u32 bin, Sum sum) const {
    if (job_.sum_bytes == sizeof(u32)) {
      send_add(global_array<u32>(job_.sums) + bin, static_cast<u32>(sum));
    } else {
      send_add(global_array<u64>(job_.sums) + bin, u64{sum});
    }
  }

  const HistogramJob& job_;
  u32 slots_;
};

CUDPP_DEVICE void list_bins(const BinListJob& job) {
  const u64 own = u64{block_index()} * thread_count() + thread_index();
  const u64 stride = u64{block_count()} * thread_count();
  const u64 n = job.n.get();
  job.binning.with_bins([&](auto read, auto bin_of) {
    CUDPP_UNROLL_4
    for (u64 i = own; i < n; i += stride) job.of_items[i] = bin_of(read(job.in, i));
  });
  for (u64 bin = own; bin <= job.binning.bins; bin += stride)
    job.numbers[bin] = static_cast<u32>(bin);
  store_edges(job.binning, job.edges);
}

}  // namespace

CUDPP_KERNEL(histogram_counts, kHistogramShape, HistogramParams, BlockHistogram<false>::run)
CUDPP_KERNEL(histogram_weights, kHistogramShape, HistogramParams, BlockHistogram<true>::run)
CUDPP_KERNEL(histogram_list, kBinListShape, BinListJob, list_bins)

}  // namespace cudpp::kernels
