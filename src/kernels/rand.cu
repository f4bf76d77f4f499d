// Random streams. Philox is bound by the writes, and MD5 by its 60 or so operations a word.
#include "kernels/rand.hpp"

#include "kernels/common/tile.cuh"

namespace cudpp::kernels {
namespace {

template <class Stream>
CUDPP_DEVICE void generate(const RandParams<Stream>& params) {
  using Words = Vector<u32, kGroupWords>;
  const u64 stride = u64{block_count()} * kRandShape.threads;
  for (u64 group = u64{block_index()} * kRandShape.threads + thread_index();
       group < params.groups(); group += stride) {
    const RandomGroup words = params.stream.group(group);
    if (params.wants_all_of(group) && is_aligned_for<Words>(params.place_of(group))) {
      store_once(reinterpret_cast<Words*>(params.place_of(group)), Words{words});
    } else {
      params.store_wanted(group, words);
    }
  }
}

}  // namespace

#define CUDPP_RAND_KERNEL(name, Stream) \
  CUDPP_KERNEL(rand_##name, kRandShape, RandParams<Stream>, generate)
CUDPP_RAND_KERNEL(md5, Md5Stream)
CUDPP_RAND_KERNEL(philox_words, PhiloxStream<PhiloxItems::kWords>)
CUDPP_RAND_KERNEL(philox_floats, PhiloxStream<PhiloxItems::kFloats>)
CUDPP_RAND_KERNEL(philox_doubles, PhiloxStream<PhiloxItems::kDoubles>)

}  // namespace cudpp::kernels
