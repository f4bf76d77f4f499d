#include "plan/rand.hpp"

#include "cpu/rand.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

Rand::Rand() : Plan(kKind), tiled_(context().get(), "rand", "md5", kernels::kRandShape) {}

void Rand::run(void* out, u64 n) const {
  if (within_memory("n", n) == 0) return;
  check_array("out", out, sizeof(u32));
  auto* words = static_cast<u32*>(out);
  if (!on_gpu()) return cpu::rand(words, n, seed_);
  stream().launch(tiled_.kernel(), tiled_.looping_blocks(n), {.out = words, .n = n, .seed = seed_});
}

}  // namespace cudpp::plan
