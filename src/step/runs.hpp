#pragma once

#include "kernels/runs/params.hpp"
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

  Runs(Site site, u32 key_bytes, const std::optional<Monoid>& of_values, u64 most_keys,
       const std::shared_ptr<const UserOperator>& user = nullptr);

  void run(const Workspace& space, const Request& request) const;

 private:
  // One of the kernels.
  class Finder {
   public:
    Finder(Site& site, u32 key_bytes, const std::string& variant, kernels::TileShape shape,
           u32 states_per_tile, u64 most_keys);

    void launch(const Workspace& space, const RunsJob& job, const kernels::RunValues& values) const;

   private:
    u64 states_of(u64 blocks) const { return blocks > 1 ? blocks * states_per_tile_ : 0; }

    TiledKernel<kernels::RunsParams> tiled_;
    u32 states_per_tile_;
  };

  // With room for offsets and a count that the caller does not want.
  struct Reducer {
    Reducer(Site& site, const Groups::Kind& kind, u64 most_keys);

    u32 offset_bytes;
    Slice offsets;
    Slice count;
    Groups groups;
  };

  void find(const Workspace& space, const RunsJob& job) const;

  std::optional<Monoid> of_values_;
  kernels::Tuning tuning_;
  Finder small_;
  Finder large_;
  std::optional<Finder> huge_;
  std::optional<Finder> adder_;
  std::optional<Reducer> reducer_;
};

}  // namespace cudpp::step
