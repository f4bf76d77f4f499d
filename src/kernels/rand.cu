// The MD5 random stream. It is bound by arithmetic, about 60 integer operations a word.
#include "kernels/rand.hpp"

#include "core/md5_stream.hpp"
#include "kernels/common/tile.cuh"

namespace cudpp::kernels {
namespace {

CUDPP_DEVICE void generate(const RandParams& params) {
  constexpr u32 kWords = Md5Stream::kGroupWords;
  using Words = Vector<u32, kWords>;
  const Md5Stream stream(params.seed, params.n);
  const u64 stride = u64{block_count()} * kRandShape.threads;

  for (u64 group = u64{block_index()} * kRandShape.threads + thread_index();
       group * kWords < params.n; group += stride) {
    const Words words{stream.group(group)};
    u32* out = params.out + group * kWords;
    const u64 words_left = params.n - group * kWords;
    if (words_left >= kWords && is_aligned_for<Words>(out)) {
      store_once(reinterpret_cast<Words*>(out), words);
    } else {
      CUDPP_UNROLL
      for (u32 i = 0; i < kWords; ++i) {
        if (i < words_left) out[i] = words.items[i];
      }
    }
  }
}

}  // namespace

CUDPP_KERNEL(rand_md5, kRandShape, RandParams, generate)

}  // namespace cudpp::kernels
