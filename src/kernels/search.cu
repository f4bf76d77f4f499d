// Lower and upper bounds of many queries. Each goes down a tree in shared memory first, and then
// down an index or by halves through the keys. See docs/internals/search.md.
#include "kernels/search/index.cuh"
#include "kernels/search/tree.cuh"

namespace cudpp::kernels {
namespace {

template <class Rank>
CUDPP_DEVICE Rank rank_at(const SearchJob& job, const void* keys, u64 index) {
  return job.ranks(load_sized<Rank>(keys, job.key_bytes, index));
}

// A thread's queries of one tile, and how many keys it has found before each.
template <class Rank>
class Queries {
 public:
  static constexpr u32 kOwn = kSearchShape.items_per_thread;

  // An upper bound is the lower bound of the next rank, if there is one.
  CUDPP_DEVICE Queries(const SearchJob& job, u64 first, u64 end)
      : job_(job),
        first_(first + thread_index()),
        left_(static_cast<int>(end - first - thread_index())) {
    with_width<Rank>(job.key_bytes, [&]<class Key>(Key /*key*/) {
      const Key* queries = global_array<const Key>(job.queries, first_);
      unrolled<kOwn>([&](u32 i) {
        ranks_[i] = exists(i) ? load_once(queries + u64{i} * kSearchShape.threads) : 0;
      });
    });
    unrolled<kOwn>([&](u32 i) { ranks_[i] = job.ranks(ranks_[i]) + (job.counts_ties ? 1 : 0); });
  }

  // The tree has every stride-th key. What is between those is searched by halves.
  CUDPP_DEVICE void search(const SearchTree<Rank>& tree, u64 n) const {
    const std::array<u32, kOwn> nodes = tree.count_lesser(ranks_);
    if (uniform(tree.stride() == 1)) return write(n, [&](u32 i) { return u64{nodes[i]}; });
    std::array<u64, kOwn> places;
    unrolled<kOwn>([&](u32 i) { places[i] = nodes[i] * tree.stride(); });
    CUDPP_NO_UNROLL
    for (u64 choices = tree.stride(); choices > 1; choices -= choices / 2) {
      std::array<Rank, kOwn> keys;
      with_width<Rank>(job_.key_bytes, [&]<class Key>(Key /*key*/) {
        unrolled<kOwn>([&](u32 i) {
          keys[i] = load_constant(static_cast<const Key*>(job_.sorted) +
                                  (std::min(places[i] + choices / 2, n) - 1));
        });
      });
      unrolled<kOwn>([&](u32 i) {
        if (job_.ranks(keys[i]) < ranks_[i]) places[i] = std::min(places[i] + choices / 2, n);
      });
    }
    write(n, [&](u32 i) { return places[i]; });
  }

  // The tree has the index's top level.
  CUDPP_DEVICE void search(const SearchTree<Rank>& tree, const SearchIndex& index, u64 n) const {
    std::array<u32, kOwn> places = tree.count_lesser(ranks_);
    NodeIndex<Rank>::descend(index, ranks_, places);
    write(n, [&](u32 i) { return u64{places[i]}; });
  }

 private:
  CUDPP_DEVICE bool exists(u32 i) const {
    return static_cast<int>(i * kSearchShape.threads) < left_;
  }

  template <class PlaceOf>
  CUDPP_DEVICE void write(u64 n, PlaceOf place_of) const {
    const auto write_as = [&]<class Index>(Index /*index*/) {
      auto* indices = global_array<Index>(job_.indices, first_);
      unrolled<kOwn>([&](u32 i) {
        const bool is_past_all = job_.counts_ties && ranks_[i] == 0;
        const auto index = static_cast<Index>(is_past_all ? n : place_of(i));
        if (exists(i)) store_once(indices + u64{i} * kSearchShape.threads, index);
      });
    };
    with_index_type(job_.index_bytes, write_as);
  }

  const SearchJob& job_;
  u64 first_;
  int left_;
  std::array<Rank, kOwn> ranks_;
};

// A block builds one tree, for all of its tiles.
template <class Rank>
CUDPP_DEVICE void search(const SearchParams& params) {
  const SearchJob& job = params.job;
  const SearchIndex& index = params.index;
  const u64 n = uniform(job.n.get());
  const u64 count = uniform(job.query_count.get());
  u64 first = u64{block_index()} * params.tile_queries;
  if (first >= count) return;

  const SearchTree<Rank> tree(
      SearchIndex::ranks_in(index.height, n, sizeof(Rank)), params.tree_depth, [&](u64 i) {
        return index.height != 0 ? NodeIndex<Rank>::ranks_of(index, index.height)[i]
                                 : rank_at<Rank>(job, job.sorted, i);
      });
  const u64 stride = u64{block_count()} * params.tile_queries;
  CUDPP_NO_UNROLL
  for (; first < count; first += stride) {
    if (thread_index() == 0 && first + stride < count) {
      const u64 ahead = std::min<u64>(count - first - stride, params.tile_queries);
      prefetch_items(static_cast<const u8*>(job.queries) + (first + stride) * job.key_bytes,
                     static_cast<u32>(ahead) * job.key_bytes);
    }
    const u64 end = std::min(first + params.tile_queries, count);
    if (uniform(first + u64{warp_index()} * kWarpSize >= end)) continue;
    const Queries<Rank> queries(job, first, end);
    index.height != 0 ? queries.search(tree, index, n) : queries.search(tree, n);
  }
}

}  // namespace

#define CUDPP_SEARCH_KERNELS(Rank)                                          \
  CUDPP_KERNEL(search_any_##Rank, kSearchShape, SearchParams, search<Rank>) \
  CUDPP_KERNEL(search_index_##Rank, kSearchIndexShape, SearchParams, NodeIndex<Rank>::build)
CUDPP_SEARCH_KERNELS(u32)
CUDPP_SEARCH_KERNELS(u64)

}  // namespace cudpp::kernels
