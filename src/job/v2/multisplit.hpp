#pragma once

#include "core/bits.hpp"
#include "core/pass.hpp"

namespace cudpp::v2 {

// Divides by multiplying, exactly for all words.
struct Divisor {
  u32 value;
  u64 reciprocal = ~u64{0} / value;

  CUDPP_INLINE u32 quotient(u32 word) const {
    const u64 low = reciprocal & ~0U;
    const u64 high = reciprocal >> 32;
    return static_cast<u32>((((word * low + low) >> 32) + word * high + high) >> 32);
  }

  CUDPP_INLINE u32 remainder(u32 word) const { return word - quotient(word) * value; }
};

// CUDPP's three ways from a key to its bucket.
struct BucketMapper {
  u32 shift;
  u32 mask;
  Divisor modulus;
  Divisor width;

  static BucketMapper by_low_bits(u32 buckets) {
    return {0, static_cast<u32>(low_bits(bit_width(buckets - 1))), {buckets}, {1}};
  }
  static BucketMapper by_high_bits(u32 buckets) {
    return {32 - bit_width(buckets - 1), ~0U, {buckets}, {1}};
  }
  static BucketMapper by_ranges(u32 buckets, u32 n) {
    return {0, ~0U, {n}, {static_cast<u32>(ceil_div(n, buckets))}};
  }

  CUDPP_INLINE u32 operator()(u32 key) const {
    return width.quotient(modulus.remainder(key >> shift & mask));
  }

  // Calls use(map), where map(key) is the same but leaves out any division that changes nothing.
  template <class Use>
  CUDPP_INLINE void simplified(Use use) const {
    if (width.value == 1 && (~0U >> shift & mask) < modulus.value)
      return use([by = shift, bits = mask](u32 key) { return key >> by & bits; });
    use(*this);
  }
};

// A request for a stable sort by bucket, in place, into at least two buckets.
struct MultisplitJob {
  u32* keys;
  u32* values;  // May be null.
  u32 n;
  u32 buckets;
  BucketMapper mapper;
  u32 (*custom)(u32);  // In the mapper's place, if it is not null. Only for the CPU.
};

struct ListBuckets {
  static constexpr const char* kName = "list_buckets";

  u32* buckets;
  const u32* keys;
  BucketMapper mapper;

  CUDPP_INLINE void operator()(u64 i) const { buckets[i] = mapper(keys[i]); }
};

}  // namespace cudpp::v2
