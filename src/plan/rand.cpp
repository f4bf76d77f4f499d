#include "plan/rand.hpp"

#include "cpu/rand.hpp"
#include "kernels/rand.hpp"
#include "plan/checks.hpp"
#include "plan/tiled_kernel.hpp"

namespace cudpp::plan {
namespace {

template <class Stream>
class StreamPlan : public Rand {
 protected:
  explicit StreamPlan(std::string_view variant)
      : tiled_(context().get(), "rand", variant, kernels::kRandShape) {}

  void generate(Stream source, u32 skipped_words, void* out, u64 n, u32 item_bytes) const {
    if (within_memory("n", n) == 0) return;
    check_array("out", out, item_bytes);
    const RandomWords<Stream> request{source, static_cast<u32*>(out), n * item_bytes / sizeof(u32),
                                      skipped_words};
    if (!on_gpu()) return cpu::rand(request);
    stream().launch(tiled_.kernel(), tiled_.looping_blocks(request.count, kernels::kRandWaves),
                    request);
  }

 private:
  TiledKernel<kernels::RandParams<Stream>> tiled_;
};

class Md5 : public StreamPlan<Md5Stream> {
 public:
  Md5() : StreamPlan("md5") {}

  void set_seed(u32 seed) override { seed_ = seed; }
  void set_offset(u64 /*offset*/) override {
    refuse("the MD5 stream has no offset; use CUDPP_RAND_PHILOX");
  }
  void run(void* out, u64 n) override { generate(Md5Stream(seed_, n), 0, out, n, sizeof(u32)); }

 private:
  u32 seed_ = 0;
};

template <PhiloxItems Items>
class Philox : public StreamPlan<PhiloxStream<Items>> {
 public:
  Philox(std::string_view variant, u32 item_bytes)
      : StreamPlan<PhiloxStream<Items>>(variant), item_bytes_(item_bytes) {}

  void set_seed(u32 seed) override {
    seed_ = seed;
    offset_ = 0;
  }

  void set_offset(u64 offset) override { offset_ = offset; }

  void run(void* out, u64 n) override {
    if (n > ~offset_) refuse("n = ", n, " items from offset ", offset_, " pass the stream's end");
    const u32 item_words = item_bytes_ / u32{sizeof(u32)};
    const u32 group_items = kGroupWords / item_words;
    this->generate({seed_, offset_ / group_items},
                   static_cast<u32>(offset_ % group_items) * item_words, out, n, item_bytes_);
    offset_ += n;
  }

 private:
  u32 item_bytes_;
  u32 seed_ = 0;
  u64 offset_ = 0;
};

}  // namespace

std::shared_ptr<Rand> Rand::md5() { return std::make_shared<Md5>(); }

std::shared_ptr<Rand> Rand::philox(Datatype type) {
  if (type.bytes < sizeof(u32)) refuse("Philox makes items of 4 or 8 bytes, not ", type.bytes);
  if (!type.is_float())
    return std::make_shared<Philox<PhiloxItems::kWords>>("philox_words", type.bytes);
  if (type.bytes == sizeof(float))
    return std::make_shared<Philox<PhiloxItems::kFloats>>("philox_floats", type.bytes);
  return std::make_shared<Philox<PhiloxItems::kDoubles>>("philox_doubles", type.bytes);
}

}  // namespace cudpp::plan
