#include "driver/transfer.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "driver/api.hpp"
#include "driver/client_stream.hpp"
#include "driver/memory.hpp"

namespace cudpp::driver {
namespace {

// The driver reports its limit on a pitch in an int. The same bound on rows rules out overflow.
constexpr u64 kMostPitch = std::numeric_limits<int>::max();
constexpr u64 kMostRows = kMostPitch;
constexpr u64 kPitchStep = 512;
constexpr u64 kMostFillItemBytes = 1024;
constexpr std::string_view kCopying = "copying memory";

// Where a client's transfer runs: on a stream of the current context, or at once on the CPU.
struct Route {
  explicit Route(cuda::Stream handle)
      : context(context_for_new_work()), stream(client_stream(context.get(), handle)) {}

  CheckedRange range(std::string_view name, const void* start, u64 bytes) const {
    return check_range(name, start, bytes, context ? Backend::kCuda : Backend::kCpu);
  }

  void queue_copy(void* to, const void* from, u64 bytes) const {
    if (context) {
      check(api().cuMemcpyAsync(address_of(to), address_of(from), bytes, stream.handle()),
            kCopying);
    } else {
      std::memcpy(to, from, bytes);
    }
  }

  std::shared_ptr<Context> context;
  Stream stream;
};

void check_at_most(std::string_view name, u64 value, u64 limit) {
  if (value > limit) refuse(name, " = ", value, " exceeds the limit of ", limit);
}

void check_rows(const Route& route, std::string_view name, const void* start, u64 pitch,
                const RowCopy& copy) {
  if (pitch < copy.row_bytes) {
    refuse(name, "Pitch = ", pitch, " is less than rowBytes = ", copy.row_bytes);
  }
  check_at_most(concat(name, "Pitch"), pitch, kMostPitch);
  route.range(name, start, (copy.rows - 1) * pitch + copy.row_bytes);
}

cuda::Copy2D::Side side(const void* start, u64 pitch) {
  return {0, 0, cuda::MemoryType::kUnified, nullptr, address_of(start), nullptr, pitch};
}

// Queues `count` copies of the first `width` bytes of `word`, where width is 1, 2 or 4.
void set_words(const Stream& stream, u8* to, const u8* word, u64 width, u64 count) {
  const auto set = [&](auto function, auto value) {
    std::memcpy(&value, word, sizeof value);
    check(function(address_of(to), value, count, stream.handle()), "filling memory");
  };
  if (width == 4) return set(api().cuMemsetD32Async, u32{});
  if (width == 2) return set(api().cuMemsetD16Async, u16{});
  set(api().cuMemsetD8Async, u8{});
}

// Fills all if the item repeats a word that the driver can set, and else only the first item. Its
// bytes travel as arguments, so the caller has it back at once. Returns the bytes filled.
u64 start_fill(const Stream& stream, u8* to, const u8* item, u64 item_bytes, u64 bytes) {
  u64 width = 4;
  while ((address_of(to) | item_bytes) % width != 0) width /= 2;
  if (std::equal(item + width, item + item_bytes, item)) {
    set_words(stream, to, item, width, bytes / width);
    return bytes;
  }
  for (u64 at = 0; at < item_bytes; at += width) set_words(stream, to + at, item + at, width, 1);
  return item_bytes;
}

}  // namespace

void copy(void* to, const void* from, u64 bytes, std::optional<cuda::Stream> stream) {
  if (bytes == 0) return;
  const Route route(stream.value_or(nullptr));
  const CheckedRange target = route.range("to", to, bytes);
  const CheckedRange source = route.range("from", from, bytes);
  if (stream || !route.context) return route.queue_copy(to, from, bytes);
  Stream::copy_and_wait(to, from, bytes);
  // The driver counts managed memory as the device's, and does not wait for such a copy.
  if (target.is_managed || source.is_managed) route.stream.wait();
}

void copy_rows(const RowCopy& copy, std::optional<cuda::Stream> stream) {
  if (copy.row_bytes == 0 || copy.rows == 0) return;
  check_at_most("rows", copy.rows, kMostRows);
  const Route route(stream.value_or(nullptr));
  check_rows(route, "to", copy.to, copy.to_pitch, copy);
  check_rows(route, "from", copy.from, copy.from_pitch, copy);
  if (!route.context) {
    for (u64 row = 0; row < copy.rows; ++row) {
      std::memcpy(static_cast<u8*>(copy.to) + row * copy.to_pitch,
                  static_cast<const u8*>(copy.from) + row * copy.from_pitch, copy.row_bytes);
    }
    return;
  }
  const cuda::Copy2D request{side(copy.from, copy.from_pitch), side(copy.to, copy.to_pitch),
                             copy.row_bytes, copy.rows};
  check(api().cuMemcpy2DAsync(&request, route.stream.handle()), kCopying);
  if (!stream) route.stream.wait();
}

void fill(void* to, const void* item, u64 item_bytes, u64 n, cuda::Stream stream) {
  if (item_bytes == 0) refuse("itemBytes is 0");
  check_at_most("itemBytes", item_bytes, kMostFillItemBytes);
  check_at_most("n", n, std::numeric_limits<std::ptrdiff_t>::max() / item_bytes);
  if (n == 0) return;
  if (item == nullptr) refuse("item is null");
  const u64 bytes = n * item_bytes;
  const Route route(stream);
  route.range("to", to, bytes);

  auto* const first = static_cast<u8*>(to);
  u64 filled = item_bytes;
  if (route.context) {
    if (!is_known_to_driver(to)) refuse("to is not device, pinned, mapped or managed memory");
    filled = start_fill(route.stream, first, static_cast<const u8*>(item), item_bytes, bytes);
  } else {
    std::memmove(to, item, item_bytes);
  }
  for (; filled < bytes; filled *= 2) {
    route.queue_copy(first + filled, first, std::min(filled, bytes - filled));
  }
}

u64 pitch_for(u64 row_bytes, u64 rows) {
  check_at_most("rowBytes", row_bytes, kMostPitch / kPitchStep * kPitchStep);
  check_at_most("rows", rows, kMostRows);
  return round_up(row_bytes, kPitchStep);
}

}  // namespace cudpp::driver
