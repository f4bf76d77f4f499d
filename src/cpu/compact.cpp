#include "cpu/compact.hpp"

#include <cstddef>
#include <cstring>

#include "cpu/parallel.hpp"

namespace cudpp::cpu {
namespace {

u64 count_kept(const u32* valid, Range range) {
  return vectorised([=] {
    u32 kept = 0;
    for (u64 i = range.begin; i < range.end; ++i) kept += valid[i] != 0 ? 1 : 0;
    return kept;
  });
}

// Writes every item and advances past the kept ones, which spares a branch that cannot be
// predicted. It stops at the last kept item, so it touches nothing beyond the result.
template <u64 ItemBytes, bool Backward>
void pack(std::byte* out, const std::byte* in, const u32* valid, Range range, u64 kept) {
  u64 i = Backward ? range.end - 1 : range.begin;
  for (u64 written = 0; written < kept; Backward ? --i : ++i) {
    std::memmove(out + written * ItemBytes, in + i * ItemBytes, ItemBytes);
    written += valid[i] != 0 ? 1 : 0;
  }
}

}  // namespace

u64 compact(Datatype type, bool backward, void* out, const void* in, const u32* valid, u64 n) {
  return chain_chunks<Add<u64>>(
      n, backward, [=](Range range) { return count_kept(valid, range); },
      [=](Range range, u64 before, u64 kept) {
        type.visit_bits([=]<class T>(T /*item*/) {
          const auto pack_range = backward ? pack<sizeof(T), true> : pack<sizeof(T), false>;
          pack_range(static_cast<std::byte*>(out) + before * sizeof(T),
                     static_cast<const std::byte*>(in), valid, range, kept);
        });
      });
}

}  // namespace cudpp::cpu
