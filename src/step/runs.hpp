#pragma once

#include "kernels/runs.hpp"
#include "step/groups.hpp"

namespace cudpp::step {

// Finds the runs of equal keys. A GPU adds up their values in the same pass. Otherwise the values
// are reduced afterwards, as ragged segments.
class Runs {
 public:
  // Without results the values are not read.
  struct Request {
    RunsJob job;
    const void* values = nullptr;
    void* results = nullptr;
  };

  Runs(Site site, const std::optional<Monoid>& of_values, u64 most_keys);

  void run(const Workspace& space, const Request& request) const;

 private:
  using Kernel = TiledKernel<kernels::RunsParams>;

  struct Adder {
    Kernel kernel;
    Monoid monoid;
  };

  // With room for offsets and a count that the caller does not want.
  struct Reducer {
    Reducer(Site& site, Monoid monoid, u64 most_keys);

    u32 offset_bytes;
    Slice offsets;
    Slice count;
    Groups groups;
  };

  void find(const Workspace& space, const RunsJob& job) const;

  Kernel finder_;
  std::optional<Adder> adder_;
  std::optional<Reducer> reducer_;
};

}  // namespace cudpp::step
