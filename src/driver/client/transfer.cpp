#include "driver/client/transfer.hpp"

#include <cstring>

#include "core/overlap.hpp"
#include "driver/client/memory.hpp"
#include "driver/client/stream.hpp"
#include "driver/context/reach.hpp"
#include "driver/cuda/api.hpp"

namespace cudpp::driver {
namespace {

constexpr u64 kMostRows = kMostPitch;  // That rules out overflow.
constexpr u64 kPitchStep = 512;
constexpr std::string_view kCopying = "copying memory";

void check_at_most(std::string_view name, u64 value, u64 limit) {
  if (value > limit) refuse(name, " = ", value, " exceeds the limit of ", limit);
}

// The bytes from the first row's start to the last row's end, on the side with that pitch.
u64 extent_of(const RowCopy& copy, std::string_view name, u64 pitch) {
  if (pitch < copy.row_bytes)
    refuse(name, " = ", pitch, " is less than rowBytes = ", copy.row_bytes);
  check_at_most(name, pitch, kMostPitch);
  return u64{copy.rows - 1} * pitch + copy.row_bytes;
}

cuda::Copy2D::Side side(const void* start, std::size_t pitch) {
  return {0, 0, cuda::MemoryType::kUnified, nullptr, address_of(start), nullptr, pitch};
}

}  // namespace

void copy(void* to, const void* from, u64 bytes, std::optional<cuda::Stream> stream) {
  if (bytes == 0) return;
  const auto context = context_for_new_work();
  const Stream checked = client_stream(context.get(), stream.value_or(nullptr));
  check_range("to", to, bytes, context.get());
  check_range("from", from, bytes, context.get());
  check_same_or_apart({"to", to, bytes}, {"from", from, bytes});
  if (to == from) return;
  if (!context) {
    std::memcpy(to, from, bytes);
  } else if (stream) {
    checked.copy(to, from, bytes);
  } else {
    // The driver counts managed memory as the device's, and does not wait for such a copy.
    const bool must_wait = is_managed(to) || is_managed(from);
    check(api().cuMemcpy(address_of(to), address_of(from), bytes), kCopying);
    if (must_wait) checked.wait();
  }
}

void copy_rows(const RowCopy& copy, std::optional<cuda::Stream> stream) {
  if (copy.row_bytes == 0 || copy.rows == 0) return;
  check_at_most("rows", copy.rows, kMostRows);
  const auto context = context_for_new_work();
  const Stream checked = client_stream(context.get(), stream.value_or(nullptr));
  check_range("to", copy.to, extent_of(copy, "toPitch", copy.to_pitch), context.get());
  check_range("from", copy.from, extent_of(copy, "fromPitch", copy.from_pitch), context.get());
  check_same_or_apart({"to", copy.to, copy.row_bytes, copy.rows, copy.to_pitch},
                      {"from", copy.from, copy.row_bytes, copy.rows, copy.from_pitch});
  if (copy.to == copy.from) return;
  if (!context) {
    for (u64 row = 0; row < copy.rows; ++row) {
      std::memcpy(static_cast<u8*>(copy.to) + row * copy.to_pitch,
                  static_cast<const u8*>(copy.from) + row * copy.from_pitch, copy.row_bytes);
    }
    return;
  }
  const cuda::Copy2D request{side(copy.from, copy.from_pitch), side(copy.to, copy.to_pitch),
                             copy.row_bytes, copy.rows};
  check(api().cuMemcpy2DAsync(&request, checked.handle()), kCopying);
  if (!stream) checked.wait();
}

u64 pitch_for(u64 row_bytes, u64 rows) {
  check_at_most("rowBytes", row_bytes, kMostPitch / kPitchStep * kPitchStep);
  check_at_most("rows", rows, kMostRows);
  return round_up(row_bytes, kPitchStep);
}

}  // namespace cudpp::driver
