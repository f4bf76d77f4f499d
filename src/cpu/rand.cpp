#include "cpu/rand.hpp"

#include <algorithm>

#include "core/md5_stream.hpp"
#include "cpu/parallel.hpp"

namespace cudpp::cpu {

void rand(u32* out, u64 n, u32 seed) {
  constexpr u64 kWords = Md5Stream::kGroupWords;
  const Md5Stream stream(seed, n);
  const u64 whole_groups = n / kWords;
  parallel_for(ceil_div(n, kChunkItems), [=](u64 chunk) {
    const Range words = chunk_range(chunk, n);
    vectorised([=] {
      const Md5Stream local = stream;  // The compiler can see that `out` does not alias a local.
      for (u64 group = words.begin / kWords; group < words.end / kWords; ++group) {
        const Md5Stream::Group result = local.group(group);
        for (u64 i = 0; i < kWords; ++i) out[group * kWords + i] = result[i];
      }
    });
  });
  std::copy_n(stream.group(whole_groups).begin(), n % kWords, out + whole_groups * kWords);
}

}  // namespace cudpp::cpu
