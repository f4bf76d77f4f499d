#include "step/search.hpp"

#include "core/bits.hpp"
#include "kernels/tuning/search.hpp"

namespace cudpp::step {

using kernels::SearchIndex;

namespace {

// The first input wins ties.
MergeJob as_merge(const SearchJob& job) {
  const MergeInput keys{job.sorted, nullptr, job.n};
  const MergeInput queries{job.queries, nullptr, job.query_count};
  return {.keys_out = nullptr,
          .values_out = nullptr,
          .a = job.counts_ties ? keys : queries,
          .b = job.counts_ties ? queries : keys,
          .ranks = job.ranks,
          .key_bytes = job.key_bytes,
          .value_bytes = 0,
          .bounds = {job.indices, job.index_bytes},
          .bounds_second = job.counts_ties};
}

}  // namespace

Search::Search(Site site, const SearchRoom& room, const SearchLimits& limits)
    : rank_bytes_(std::max(room.key_bytes, 4U)),
      tree_depth_(std::min(lowest_bit(kernels::kSearchTreeBytes / rank_bytes_), limits.tree_depth)),
      always_indexes_(limits.always_indexes),
      indexer_(site.context(), "search", concat("index_u", 8 * rank_bytes_),
               kernels::kSearchIndexShape) {
  if (!site.on_gpu()) return;
  search_ = {site.context()->function("search", concat("search_any_u", 8 * rank_bytes_),
                                      kernels::kSearchTreeBytes)};
  if (room.has_sorted_queries) merge_.emplace(Merge(site.phase(), room.key_bytes));
  const u64 keys = std::min(room.keys, most_indexed_for(room.queries));
  const u32 height = room.has_sorted_queries ? 0 : height_for(keys);
  u64 bytes = 0;
  for (u32 level = 0; height != 0 && level <= height; ++level) bytes += level_bytes(level, keys);
  index_ = site.reserve(bytes);
}

// The index's places have 32 bits.
u64 Search::most_indexed_for(u64 queries) const {
  constexpr u64 kMost = ~0U;
  if (always_indexes_) return kMost;
  if (queries < kernels::kSearchLeastIndexedQueries) return 0;
  return std::min(queries * kernels::kSearchMostKeysPerIndexedQuery, kMost);
}

u32 Search::height_for(u64 n) const {
  u32 height = 0;
  while (SearchIndex::ranks_in(height, n, rank_bytes_) >> tree_depth_ != 0) ++height;
  return height;
}

u64 Search::level_bytes(u32 level, u64 n) const {
  return round_up((SearchIndex::ranks_in(level, n, rank_bytes_) + 1) * rank_bytes_,
                  SearchIndex::kNodeBytes);
}

SearchIndex Search::build_index(const Workspace& space, const SearchJob& job) const {
  const u64 n = job.n.most;
  SearchIndex index{{}, n <= most_indexed_for(job.query_count.most) ? height_for(n) : 0};
  if (index.height == 0) return index;
  u8* next = space.at<u8>(index_);
  for (u32 level = 0; level <= index.height; next += level_bytes(level++, n))
    index.levels.at(level) = next;
  space.stream().launch(indexer_.kernel(), indexer_.tiles(n), {job, 0, 0, index});
  return index;
}

void Search::run(const Workspace& space, const SearchJob& job) const {
  const u64 queries = job.query_count.most;
  if (queries == 0) return;
  if (!space.on_gpu()) return cpu::search(job);

  // A merge reads queries past its block's own, which their answers may have replaced.
  if (job.has_sorted_queries && job.indices != job.queries &&
      job.n.most <= queries * kernels::kSearchMostKeysPerMergedQuery)
    return merge_->run(space, as_merge(job));

  constexpr kernels::TileShape kShape = kernels::kSearchShape;
  // Few queries are spread over all the SMs, since each reads only a sector at a time.
  const u64 resident = u64{space.multiprocessors()} * kShape.blocks_per_sm;
  const u64 tile =
      std::min<u64>(round_up(ceil_div(queries, resident), kernels::kWarpSize), kShape.items());
  const u64 blocks = std::min(ceil_div(queries, tile), resident);
  kernels::SearchParams params{job, tree_depth_, static_cast<u32>(tile),
                               job.has_sorted_queries ? SearchIndex{} : build_index(space, job)};
  // A tree with more nodes than a block has queries or threads would take longer to fill than it
  // saves.
  if (params.index.height == 0) {
    const u32 useful = bit_width(
        std::min(std::max<u64>(ceil_div(queries, blocks), kShape.threads - 1), job.n.most));
    params.tree_depth = std::min(tree_depth_, useful);
  }
  space.stream().launch(
      search_, {static_cast<u32>(blocks), kShape.threads, rank_bytes_ << params.tree_depth},
      params);
}

}  // namespace cudpp::step
