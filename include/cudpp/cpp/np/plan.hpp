// What the plans and calls of cudpp::np share. They are those of cudppCreatePlan, and so follow
// NumPy's rules for numbers, where the names in cudpp itself follow CUDPP 1.1's.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "../algorithms.hpp"
#include "../stream.hpp"

// CUDA's own 16-bit floats serve as items too.
struct __half;         // NOLINT
struct __nv_bfloat16;  // NOLINT

namespace cudpp {
inline namespace v1 {
namespace np {

// The 16-bit floats, for programs that have no type for them.
struct Half {
  std::uint16_t bits;
};

struct BFloat16 {
  std::uint16_t bits;
};

// The C interface's name for an item type.
template <class T>
constexpr CUDPPType type_of() {
  if constexpr (std::is_same_v<T, Half> || std::is_same_v<T, __half>) {
    return CUDPP_FLOAT16;
  } else if constexpr (std::is_same_v<T, BFloat16> || std::is_same_v<T, __nv_bfloat16>) {
    return CUDPP_BFLOAT16;
  } else {
    static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8,
                  "cudpp: items must be integers or floats of up to 8 bytes");
    if (std::is_floating_point_v<T>) return sizeof(T) == 4 ? CUDPP_FLOAT32 : CUDPP_FLOAT64;
    // The integers of each sign are numbered by their width.
    constexpr int width = sizeof(T) == 8 ? 3 : static_cast<int>(sizeof(T) / 2);
    return static_cast<CUDPPType>((std::is_signed_v<T> ? CUDPP_INT8 : CUDPP_UINT8) + width);
  }
}

template <class Offset>
constexpr CUDPPType offset_type_of() {
  static_assert(std::is_integral_v<Offset> && sizeof(Offset) >= 4,
                "cudpp: offsets must be integers of 4 or 8 bytes");
  return type_of<Offset>();
}

enum class Place {
  thread_device = CUDPP_PLACE_DEFAULT,
  cpu = CUDPP_PLACE_CPU,
  gpu = CUDPP_PLACE_GPU
};
enum class Scratch {
  owned = CUDPP_SCRATCH_OWNED,
  borrowed = CUDPP_SCRATCH_BORROWED,
  mostly_borrowed = CUDPP_SCRATCH_MOSTLY_BORROWED
};

// Where work runs. A stream or a Place alone converts to it.
struct Where {
  Where(CUDPPStream on_stream = nullptr) noexcept : stream(on_stream) {}
  Where(const Stream& on_stream) : stream(on_stream) {}
  Where(const Stream&&) = delete;  // It would dangle.
  Where(Place at_place, CUDPPStream on_stream = nullptr) noexcept
      : place(at_place), stream(on_stream) {}

  Place place = Place::thread_device;
  CUDPPStream stream;
};

// The most that one run covers. A number of items converts to it.
struct Limits {
  Limits(std::size_t most_items) noexcept : items(most_items) {}

  static Limits of_rows(std::size_t most_rows, std::size_t most_items) noexcept {
    Limits most(most_items);
    most.shape = CUDPP_SHAPE_ROWS;
    most.rows = most_rows;
    return most;
  }

  static Limits of_columns(std::size_t most_columns, std::size_t most_items) noexcept {
    Limits most = of_rows(most_columns, most_items);
    most.shape = CUDPP_SHAPE_AXIS;
    return most;
  }

  // An Offset has 32 or 64 bits.
  template <class Offset>
  static Limits of_segments(std::size_t most_segments, std::size_t most_items) noexcept {
    Limits most = of_rows(most_segments, most_items);
    most.shape = CUDPP_SHAPE_SEGMENTS;
    most.offsets = offset_type_of<Offset>();
    return most;
  }

  std::size_t items;
  std::size_t rows = 0;
  CUDPPShape shape = CUDPP_SHAPE_WHOLE;
  CUDPPType offsets = CUDPP_TYPE_DEFAULT;
};

// What one run covers, if that is not simply its input.
class Extent {
 public:
  static Extent whole(std::size_t length) noexcept { return {length, length}; }

  // As many items as the first of `count` says when the work runs, and at most `most`.
  static Extent counted(Span<const std::size_t> count, std::size_t most) {
    Extent extent = whole(most);
    extent.extent_.deviceLength = cudpp::detail::first("count", count);
    return extent;
  }

  // They start `pitch` items apart, or with 0 are packed.
  static Extent rows(std::size_t count, std::size_t length, std::size_t pitch = 0) noexcept {
    // Past the plan's limits these could overflow, but then the library refuses the call.
    Extent extent(Limits::of_rows(count, count * length), length);
    extent.extent_.pitch = pitch;
    extent.items_ =
        count == 0 || length == 0 ? 0 : (count - 1) * (pitch != 0 ? pitch : length) + length;
    return extent;
  }

  // The columns of some matrices, each of `length` rows. All the rows start `pitch` items apart, or
  // with 0 are packed.
  static Extent columns(std::size_t length, std::size_t columns, std::size_t pitch = 0,
                        std::size_t matrices = 1) noexcept {
    Extent extent(Limits::of_columns(matrices * columns, matrices * columns * length), length);
    extent.extent_.rows = matrices;
    extent.extent_.inner = columns;
    extent.extent_.pitch = pitch;
    extent.items_ = rows(matrices * length, columns, pitch).items();
    return extent;
  }

  // In an array of `length` items, with one more offset than segments. If `count` is given, its
  // first item says how many of them to take when the work runs.
  template <class Offsets>
  static Extent segments(const Offsets& offsets, std::size_t length,
                         Span<const std::size_t> count = {}) {
    const Span<const ItemOf<Offsets>> all = offsets;
    cudpp::detail::check_size("offsets", all.size(), 1);
    Extent extent(Limits::of_segments<ItemOf<Offsets>>(all.size() - 1, length), length);
    extent.extent_.offsets = all.data();
    if (count.data() != nullptr) extent.extent_.deviceRows = cudpp::detail::first("count", count);
    return extent;
  }

  const CUDPPExtent* get() const noexcept { return &extent_; }

  // Those of a plan that is just large enough.
  const Limits& limits() const noexcept { return limits_; }

  // The rows, segments or columns. A whole array is one.
  std::size_t parts() const noexcept {
    return limits_.shape == CUDPP_SHAPE_WHOLE ? 1 : limits_.rows;
  }

  // What an array must have room for.
  std::size_t items() const noexcept { return items_; }

 private:
  Extent(const Limits& limits, std::size_t length) noexcept
      : extent_{sizeof(CUDPPExtent), length, nullptr, limits.rows, 0, nullptr, nullptr, 0},
        limits_(limits),
        items_(length) {}

  CUDPPExtent extent_;
  Limits limits_;
  std::size_t items_;
};

// What else comes with one run: an extent, scratch for a plan that borrows, or both.
struct Call {
  Call() = default;
  Call(const Extent& covered, Span<std::byte> lent = {}) : extent(covered), scratch(lent) {}

  template <class Bytes,
            cudpp::detail::IfViewableAs<cudpp::detail::ItemIn<Bytes>, std::byte> = true>
  Call(Bytes&& lent)
      : scratch(lent) {}  // NOLINT(bugprone-forwarding-reference-overload): this is no array.

  std::optional<Extent> extent;
  Span<std::byte> scratch;
};

// By value, unless some bits are given. An Order alone converts to it.
struct SortOrder {
  SortOrder(Order in_order = Order::ascending, std::optional<Bits> by_bits = {}) noexcept
      : order(in_order), bits(by_bits) {}

  Order order;
  std::optional<Bits> bits;
};

namespace detail {

using namespace cudpp::detail;

template <class Index>
constexpr CUDPPType index_type_of() {
  static_assert(std::is_integral_v<Index> && sizeof(Index) >= 4,
                "cudpp: indices must be integers of 4 or 8 bytes");
  return type_of<Index>();
}

template <class Value>
constexpr CUDPPType value_type_of() {
  static_assert(std::is_trivially_copyable_v<Value> && (sizeof(Value) == 4 || sizeof(Value) == 8),
                "cudpp: values must have 4 or 8 bytes");
  return sizeof(Value) == 4 ? CUDPP_UINT32 : CUDPP_UINT64;
}

template <class T>
struct Exactly {
  Exactly(T item) : value(item) {}

  T value;
};

// An item in host memory.
template <class T>
using Scalar = std::conditional_t<std::is_arithmetic_v<T>, Checked<T>, Exactly<T>>;

class VerbPlan : public Planned {
 public:
  // What each run must lend, if the plan borrows.
  std::size_t required_scratch() const {
    std::size_t bytes = 0;
    cudpp::check(cudppGetRequiredScratch(handle(), &bytes));
    return bytes;
  }

 protected:
  explicit VerbPlan(const CUDPPPlanInfo& info)
      : Planned(cudppCreatePlan, &info), shape_(info.shape), offsets_(info.offsetType) {}

  static CUDPPPlanInfo info_for(CUDPPAlgorithm algorithm, CUDPPType items, const Limits& most,
                                Where where, Scratch scratch) {
    CUDPPPlanInfo info{};
    info.size = sizeof info;
    info.algorithm = algorithm;
    info.itemType = items;
    info.shape = most.shape;
    info.offsetType = most.offsets;
    info.place = static_cast<CUDPPPlace>(where.place);
    info.scratch = static_cast<CUDPPScratch>(scratch);
    info.maxItems = most.items;
    info.maxSegments = most.rows;
    info.stream = where.stream;
    return info;
  }

  template <class Key>
  static CUDPPPlanInfo ordered_info(CUDPPAlgorithm algorithm, const Limits& most,
                                    const SortOrder& order, Where where, Scratch scratch) {
    CUDPPPlanInfo info = info_for(algorithm, type_of<Key>(), most, where, scratch);
    if (order.order == Order::descending) info.order = CUDPP_LARGEST_FIRST;
    if (!order.bits) return info;
    info.keyOrder = CUDPP_BY_BITS;
    info.beginBit = order.bits->begin();
    info.endBit = order.bits->template end<Key>();
    if (info.endBit == 0) refuse("the order has no bits to sort by");
    return info;
  }

  Extent extent_of(const Call& call, std::size_t input_items) const {
    const Extent extent = call.extent.value_or(Extent::whole(input_items));
    const Limits& given = extent.limits();
    if (given.shape == shape_) {
      if (shape_ == CUDPP_SHAPE_SEGMENTS && given.offsets != offsets_)
        refuse("the offsets are not of the type that was planned");
      return extent;
    }
    const CUDPPShape odd = shape_ != CUDPP_SHAPE_WHOLE ? shape_ : given.shape;
    const std::string parts = odd == CUDPP_SHAPE_ROWS   ? "rows"
                              : odd == CUDPP_SHAPE_AXIS ? "columns"
                                                        : "segments";
    refuse(odd == shape_ ? "the plan is for " + parts + ", so a run needs Extent::" + parts
                         : "the plan is not for " + parts + "; make it with Limits::of_" + parts);
  }

  static CUDPPCallInfo info_of(const Call& call) noexcept {
    return {sizeof(CUDPPCallInfo), call.scratch.data(), call.scratch.size()};
  }

 private:
  CUDPPShape shape_;
  CUDPPType offsets_;
};

// Calls run(room for one result), and waits for that stream alone.
template <class T, class Run>
T fetch_result(const Planned& plan, Where where, Run run) {
  if (where.place != Place::cpu) return fetch_from_slot<T>(plan, where.stream, run);
  T result{};
  run(Span<T>(&result, 1));
  return result;
}

}  // namespace detail

}  // namespace np
}  // namespace v1
}  // namespace cudpp
