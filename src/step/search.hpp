#pragma once

#include <optional>

#include "kernels/search/params.hpp"
#include "step/merge.hpp"

namespace cudpp::step {

// The most that one call has.
struct SearchRoom {
  u32 key_bytes;
  u64 keys;
  u64 queries;
  bool has_sorted_queries;
};

// Tests lower these, so that few keys take many levels.
struct SearchLimits {
  u32 tree_depth = ~0U;
  bool always_indexes = false;
};

class Search {
 public:
  Search(Site site, const SearchRoom& room, const SearchLimits& limits = {});

  void run(const Workspace& space, const SearchJob& job) const;

 private:
  // The most keys that are worth an index.
  u64 most_indexed_for(u64 queries) const;

  // Of an index of n keys, which is 0 if they fit in the tree.
  u32 height_for(u64 n) const;
  u64 level_bytes(u32 level, u64 n) const;
  kernels::SearchIndex build_index(const Workspace& space, const SearchJob& job) const;

  u32 rank_bytes_;
  u32 tree_depth_;
  bool always_indexes_;
  driver::Kernel<kernels::SearchParams> search_;
  TiledKernel<kernels::SearchParams> indexer_;
  std::optional<Merge> merge_;
  Slice index_;
};

}  // namespace cudpp::step
