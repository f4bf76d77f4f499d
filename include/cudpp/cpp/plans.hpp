// Typed plans, which move but do not copy. A run covers its input, which has at most the plan's n
// items. It throws if another array is too short, and otherwise only queues its work.
//
// An indirect run covers as many items as the first of `n` says when the work runs, or the plan's n
// if that is less. Its arrays have room for the plan's n.
#pragma once

#include <cstdint>
#include <optional>

#include "span.hpp"

namespace cudpp {
inline namespace v1 {

enum class Op { add = CUDPP_ADD, multiply = CUDPP_MULTIPLY, min = CUDPP_MIN, max = CUDPP_MAX };
enum class Mode { inclusive = CUDPP_OPTION_INCLUSIVE, exclusive = CUDPP_OPTION_EXCLUSIVE };
enum class Direction { forward = CUDPP_OPTION_FORWARD, backward = CUDPP_OPTION_BACKWARD };
enum class Order { ascending = CUDPP_ASCENDING, descending = CUDPP_DESCENDING };

enum class Compare {
  less = CUDPP_LESS,
  less_equal = CUDPP_LESS_EQUAL,
  equal = CUDPP_EQUAL,
  not_equal = CUDPP_NOT_EQUAL,
  greater_equal = CUDPP_GREATER_EQUAL,
  greater = CUDPP_GREATER
};

// The bits of a key that a sort looks at: all, or from begin up to, and not including, end.
class Bits {
 public:
  Bits() = default;
  Bits(int begin, int end) noexcept : begin_(begin), end_(end) {}

  int begin() const noexcept { return begin_; }

  template <class Key>
  int end() const noexcept {
    return end_.value_or(8 * sizeof(Key));
  }

 private:
  int begin_ = 0;
  std::optional<int> end_;
};

struct Rows {
  std::size_t count;
  std::size_t length;
};

namespace detail {

template <class T>
class Plan : public Planned {
 protected:
  Plan(CUDPPAlgorithm algorithm, Rows rows, Op op = Op::add, unsigned options = 0,
       std::size_t pitch = 0)
      : Planned(cudppPlan,
                CUDPPConfiguration{algorithm, static_cast<CUDPPOperator>(op), kDatatype, options},
                rows.length, rows.count, pitch),
        most_(rows.length) {}

  // For a call whose count is on the device, and so may be anything up to the plan's n.
  template <class Item>
  Item* whole(const char* name, Span<Item> array) const {
    check_size(name, array.size(), most_);
    return array.data();
  }

 private:
  static constexpr CUDPPDatatype kDatatype = datatype_of<T>();
  static_assert(kDatatype >= CUDPP_CHAR);  // Reports a wrong type where the plan is named.

  std::size_t most_;
};

template <class T>
T* first(const char* name, Span<T> array) {
  check_size(name, array.size(), 1);
  return array.data();
}

// May be negative for unsigned items too.
template <class T>
using Step = Constant<T, true>;

inline unsigned scan_options(Mode mode, Direction direction) {
  return static_cast<unsigned>(mode) | static_cast<unsigned>(direction);
}

}  // namespace detail

// As cudppScan: out[i] combines the items up to in[i], or those before it if exclusive.
template <class T>
class ScanPlan : public detail::Plan<T> {
 public:
  explicit ScanPlan(std::size_t n, Mode mode = Mode::inclusive, Op op = Op::add,
                    Direction direction = Direction::forward)
      : detail::Plan<T>(CUDPP_SCAN, {1, n}, op, detail::scan_options(mode, direction)) {}

  // out may be in.
  void run(Span<const T> in, Span<T> out) {
    detail::check_size("out", out.size(), in.size());
    cudpp::check(cudppScan(this->handle(), out.data(), in.data(), in.size()));
  }

  void run_indirect(Span<const T> in, Span<T> out, Span<const std::size_t> n) {
    cudpp::check(cudppScanIndirect(this->handle(), this->whole("out", out), this->whole("in", in),
                                   detail::first("n", n)));
  }
};

// As cudppMultiScan. Padding between rows is untouched.
template <class T>
class MultiScanPlan : public detail::Plan<T> {
 public:
  // For packed rows.
  explicit MultiScanPlan(Rows most, Mode mode = Mode::inclusive, Op op = Op::add,
                         Direction direction = Direction::forward)
      : MultiScanPlan(most, 0, mode, op, direction) {}

  // For rows that start `pitch` items apart.
  MultiScanPlan(Rows most, std::size_t pitch, Mode mode = Mode::inclusive, Op op = Op::add,
                Direction direction = Direction::forward)
      : detail::Plan<T>(CUDPP_SCAN, most, op, detail::scan_options(mode, direction), pitch),
        most_(most),
        pitch_(pitch) {}

  // Scans each row by itself: all of the plan's, or fewer. out may be in.
  void run(Span<const T> in, Span<T> out) { run(in, out, most_); }

  void run(Span<const T> in, Span<T> out, Rows rows) {
    // Past the plan's extent this could overflow, but then the library refuses the call.
    const std::size_t pitch = pitch_ != 0 ? pitch_ : rows.length;
    const std::size_t items =
        rows.count == 0 || rows.length == 0 ? 0 : (rows.count - 1) * pitch + rows.length;
    detail::check_size("in", in.size(), items);
    detail::check_size("out", out.size(), items);
    cudpp::check(cudppMultiScan(this->handle(), out.data(), in.data(), rows.length, rows.count));
  }

 private:
  Rows most_;
  std::size_t pitch_;
};

// As cudppSegmentedScan.
template <class T>
class SegmentedScanPlan : public detail::Plan<T> {
 public:
  explicit SegmentedScanPlan(std::size_t n, Mode mode = Mode::inclusive, Op op = Op::add,
                             Direction direction = Direction::forward)
      : detail::Plan<T>(CUDPP_SEGMENTED_SCAN, {1, n}, op, detail::scan_options(mode, direction)) {}

  // A nonzero flag starts a segment. out may be in.
  void run(Span<const T> in, Span<const unsigned> flags, Span<T> out) {
    detail::check_size("flags", flags.size(), in.size());
    detail::check_size("out", out.size(), in.size());
    cudpp::check(
        cudppSegmentedScan(this->handle(), out.data(), in.data(), flags.data(), in.size()));
  }

  void run_indirect(Span<const T> in, Span<const unsigned> flags, Span<T> out,
                    Span<const std::size_t> n) {
    cudpp::check(cudppSegmentedScanIndirect(this->handle(), this->whole("out", out),
                                            this->whole("in", in), this->whole("flags", flags),
                                            detail::first("n", n)));
  }
};

// out has room for all of in. The number of items kept goes to count's first item.
template <class T>
class CompactPlan : public detail::Plan<T> {
 public:
  explicit CompactPlan(std::size_t n, Direction direction = Direction::forward)
      : detail::Plan<T>(CUDPP_COMPACT, {1, n}, Op::add, static_cast<unsigned>(direction)) {}

  // Keeps the items whose flag is nonzero.
  void run(Span<const T> in, Span<const unsigned> flags, Span<T> out, Span<std::size_t> count) {
    detail::check_size("flags", flags.size(), in.size());
    check_outputs(in, out, count);
    cudpp::check(
        cudppCompact(this->handle(), out.data(), count.data(), in.data(), flags.data(), in.size()));
  }

  // Keeps the items that compare so with the constant.
  void run(Span<const T> in, Compare compare, detail::Constant<T> constant, Span<T> out,
           Span<std::size_t> count) {
    check_outputs(in, out, count);
    cudpp::check(cudppCompactIf(this->handle(), out.data(), count.data(), in.data(),
                                static_cast<CUDPPComparison>(compare), &constant.value, in.size()));
  }

  // count may be n.
  void run_indirect(Span<const T> in, Span<const unsigned> flags, Span<T> out,
                    Span<std::size_t> count, Span<const std::size_t> n) {
    cudpp::check(cudppCompactIndirect(this->handle(), this->whole("out", out),
                                      detail::first("count", count), this->whole("in", in),
                                      this->whole("flags", flags), detail::first("n", n)));
  }

  void run_indirect(Span<const T> in, Compare compare, detail::Constant<T> constant, Span<T> out,
                    Span<std::size_t> count, Span<const std::size_t> n) {
    cudpp::check(cudppCompactIfIndirect(this->handle(), this->whole("out", out),
                                        detail::first("count", count), this->whole("in", in),
                                        static_cast<CUDPPComparison>(compare), &constant.value,
                                        detail::first("n", n)));
  }

 private:
  static void check_outputs(Span<const T> in, Span<T> out, Span<std::size_t> count) {
    detail::check_size("out", out.size(), in.size());
    detail::check_size("count", count.size(), 1);
  }
};

// Combines all the items, starting from the identity.
template <class T>
class ReducePlan : public detail::Plan<T> {
 public:
  explicit ReducePlan(std::size_t n, Op op = Op::add) : detail::Plan<T>(CUDPP_REDUCE, {1, n}, op) {}

  // The result goes to out's first item.
  void run(Span<const T> in, Span<T> out) {
    cudpp::check(cudppReduce(this->handle(), detail::first("out", out), in.data(), in.size()));
  }

  void run_indirect(Span<const T> in, Span<T> out, Span<const std::size_t> n) {
    cudpp::check(cudppReduceIndirect(this->handle(), detail::first("out", out),
                                     this->whole("in", in), detail::first("n", n)));
  }
};

// Sorts in place and stably. A Value is anything of 4 or 8 bytes, aligned to its size.
template <class Key, class Value = void>
class SortPlan : public detail::Plan<Key> {
  static_assert(sizeof(Value) == 4 || sizeof(Value) == 8,
                "cudpp: values must have 4 or 8 bytes; sort indices and gather larger records");

 public:
  explicit SortPlan(std::size_t n)
      : detail::Plan<Key>(CUDPP_SORT_RADIX, {1, n}, Op::add, CUDPP_OPTION_KEYS_ONLY) {
    // Makes room for the values now, so that no run allocates.
    cudpp::check(
        cudppSortBits(this->handle(), nullptr, nullptr, sizeof(Value), 0, 0, CUDPP_ASCENDING, 0));
  }

  void run(Span<Key> keys, Span<Value> values, Order order = Order::ascending, Bits bits = {}) {
    detail::check_size("values", values.size(), keys.size());
    cudpp::check(cudppSortBits(this->handle(), keys.data(), values.data(), sizeof(Value),
                               bits.begin(), bits.end<Key>(), static_cast<CUDPPSortOrder>(order),
                               keys.size()));
  }

  void run_indirect(Span<Key> keys, Span<Value> values, Span<const std::size_t> n,
                    Order order = Order::ascending, Bits bits = {}) {
    cudpp::check(cudppSortBitsIndirect(
        this->handle(), this->whole("keys", keys), this->whole("values", values), sizeof(Value),
        bits.begin(), bits.end<Key>(), static_cast<CUDPPSortOrder>(order), detail::first("n", n)));
  }
};

// The same for keys alone.
template <class Key>
class SortPlan<Key, void> : public detail::Plan<Key> {
 public:
  explicit SortPlan(std::size_t n)
      : detail::Plan<Key>(CUDPP_SORT_RADIX, {1, n}, Op::add, CUDPP_OPTION_KEYS_ONLY) {}

  void run(Span<Key> keys, Order order = Order::ascending, Bits bits = {}) {
    cudpp::check(cudppSortBits(this->handle(), keys.data(), nullptr, 0, bits.begin(),
                               bits.end<Key>(), static_cast<CUDPPSortOrder>(order), keys.size()));
  }

  void run_indirect(Span<Key> keys, Span<const std::size_t> n, Order order = Order::ascending,
                    Bits bits = {}) {
    cudpp::check(cudppSortBitsIndirect(this->handle(), this->whole("keys", keys), nullptr, 0,
                                       bits.begin(), bits.end<Key>(),
                                       static_cast<CUDPPSortOrder>(order), detail::first("n", n)));
  }
};

// The Philox stream of a seed. Floats are uniform in [0, 1).
template <class T>
class RandomPlan : public detail::Plan<T> {
  static_assert(sizeof(T) >= 4, "cudpp: random items must have 4 or 8 bytes");

 public:
  explicit RandomPlan(unsigned seed = 0) : detail::Plan<T>(CUDPP_RAND_PHILOX, {1, 0}) {
    restart(seed);
  }

  // Goes to the first item of that seed's stream.
  void restart(unsigned seed) { cudpp::check(cudppRandSeed(this->handle(), seed)); }

  // Makes that item of the stream the next.
  void seek(std::uint64_t item) { cudpp::check(cudppRandOffset(this->handle(), item)); }

  // Goes on from where the last run ended.
  void run(Span<T> out) { cudpp::check(cudppRand(this->handle(), out.data(), out.size())); }
};

// out[i] = first + i * step. Integers wrap.
template <class T>
class SequencePlan : public detail::Plan<T> {
 public:
  SequencePlan() : detail::Plan<T>(CUDPP_SEQUENCE, {1, 0}) {}

  void run(Span<T> out, detail::Constant<T> first = 0, detail::Step<T> step = 1) {
    cudpp::check(cudppSequence(this->handle(), out.data(), &first.value, &step.value, out.size()));
  }
};

// Copies records of any size by index. out may not overlap in.
template <class Record, class Index = unsigned>
class GatherPlan : public detail::Plan<Index> {
  static_assert(std::is_integral_v<Index> && sizeof(Index) >= 4,
                "cudpp: indices must be integers of 4 or 8 bytes");

 public:
  GatherPlan() : detail::Plan<Index>(CUDPP_GATHER, {1, 0}) {}

  // out[i] = in[indices[i]]. An index that is out of range leaves its output untouched.
  void run(Span<const Record> in, Span<const Index> indices, Span<Record> out) {
    detail::check_size("out", out.size(), indices.size());
    cudpp::check(cudppGather(this->handle(), out.data(), in.data(), in.size(), sizeof(Record),
                             indices.data(), indices.size()));
  }
};

}  // namespace v1
}  // namespace cudpp
