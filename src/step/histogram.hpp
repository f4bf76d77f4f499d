#pragma once

#include "kernels/histogram.hpp"
#include "step/groups.hpp"
#include "step/search.hpp"
#include "step/sort.hpp"

namespace cudpp::step {

class Histogram {
 public:
  struct Kind {
    Datatype items;
    std::optional<Datatype> weights;
    Datatype sums;
  };

  struct Request {
    void* sums;
    const void* in;
    const void* weights;
    ItemCount n;
    u32 bins;
    std::optional<std::array<f64, 2>> range;
    void* edges = nullptr;
  };

  Histogram(Site site, const Kind& kind, u64 most_items, u64 most_bins);

  void run(const Workspace& space, const Request& request) const;

 private:
  // Atomics would add floats in an order that changes from run to run. So the weights are sorted by
  // their bins, a search finds where each bin's start, and those are reduced as ragged segments.
  struct FloatWeights {
    FloatWeights(Site& site, Datatype type, u64 most_items, u64 most_bins);

    void run(const Workspace& space, const Request& request, const Binning& binning) const;

    u32 weight_bytes;
    TiledKernel<BinListJob> lister;
    Slice bins_of_items;
    Slice sorted_weights;
    Slice numbers;
    Slice offsets;
    Sort sort;
    Search search;
    Groups groups;
  };

  void launch(const Workspace& space, const HistogramJob& job) const;

  Kind kind_;
  std::optional<FloatWeights> float_weights_;
  Slice cpu_tallies_;
  driver::Kernel<kernels::HistogramParams> kernel_;
  u32 shared_bytes_ = 0;
  bool has_states_ = false;
};

}  // namespace cudpp::step
