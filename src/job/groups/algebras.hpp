// What can be reduced or scanned over groups of items. An algebra has:
//
//   Op                      an associative operator. kCommutes says whether it commutes.
//   start(operands)         the value that comes before each group.
//   with_reader(operands, use)    calls use(read), where read(index) is an item's value.
//   with_writer(operands, use)    calls use(write), where write(index, value, origin) stores a
//   result.
#pragma once

#include "core/key_ranks.hpp"
#include "core/user_operator.hpp"
#include "job/groups/numbers.hpp"

namespace cudpp {

struct Operands {
  void* out;
  const void* in;
  const void* factors;  // Of a dot product or a recurrence, in the format of `in`.
  NumberFormat in_format;
  NumberFormat out_format;
  u64 flip;   // Turns a maximum into a minimum; see flipped().
  u64 start;  // The bits of a number. For an extreme, those of the item that stands for none.

  // Only for extremes. Either `out` or `indices` may then be null.
  void* indices;
  u32 index_bytes;
  KeyRanks ranks;
  u64 nan_rank;  // It comes first. 0 for integers.

  // Only for a client's operator, whose items have the bytes of in_format.
  UserItem user_start{};
  UserCombine user_combine = nullptr;
};

// How the indices of a group's items count: from that one of the array, in those steps.
struct Origin {
  u64 first;
  u64 step;
};

// With factors, a reduce by a sum is a dot product.
template <class Operator>
struct Plain {
  using Op = Operator;
  using T = typename Op::Value;
  static constexpr bool kCommutes = true;

  CUDPP_INLINE static T start(const Operands& operands) { return from_bits<T>(operands.start); }

  template <bool Reduces, class Use>
  CUDPP_INLINE static void with_reader(const Operands& operands, Use use) {
    operands.in_format.with_reader<T>([&](auto read) {
      if constexpr (Reduces && kIsSum<Op>) {
        if (operands.factors != nullptr)
          return use([=, in = operands.in, factors = operands.factors](u64 i) {
            return read(in, i) * read(factors, i);
          });
      }
      use([=, in = operands.in, flip = operands.flip](u64 i) {
        return flipped<Op>(read(in, i), flip);
      });
    });
  }

  template <class Use>
  CUDPP_INLINE static void with_writer(const Operands& operands, Use use) {
    operands.out_format.with_writer<T>([&](auto write) {
      use([=, out = operands.out, flip = operands.flip](u64 i, T value, Origin /*origin*/) {
        write(out, i, flipped<Op>(value, flip));
      });
    });
  }
};

// The least rank, and among its items the lowest index. Part holds any rank and any index.
template <class Part>
struct Extreme {
  static constexpr bool kCommutes = true;

  struct alignas(2 * sizeof(Part)) T {
    Part index;
    Part rank;  // The high half, if the two are read as one integer.
  };

  struct Op {
    using Value = T;
    CUDPP_INLINE static constexpr T identity() { return {~Part{0}, ~Part{0}}; }
    CUDPP_INLINE static T combine(T left, T right) {
      if constexpr (sizeof(T) == sizeof(u64)) {
        return from_bits<T>(Min<u64>::combine(to_bits(left), to_bits(right)));
      } else {
        const bool is_lesser =
            right.rank == left.rank ? right.index < left.index : right.rank < left.rank;
        return is_lesser ? right : left;
      }
    }
  };

  CUDPP_INLINE static T start(const Operands& /*operands*/) { return Op::identity(); }

  template <bool Reduces, class Use>
  CUDPP_INLINE static void with_reader(const Operands& operands, Use use) {
    with_width<Part>(operands.in_format.bytes, [&]<class Key>(Key /*key*/) {
      use([in = operands.in, ranks = operands.ranks,
           nan = static_cast<Part>(operands.nan_rank)](u64 i) {
        const Part rank = ranks(Part{load_raw<Key>(in, i)});
        return T{static_cast<Part>(i), rank == nan ? 0 : rank};
      });
    });
  }

  template <class Use>
  CUDPP_INLINE static void with_writer(const Operands& operands, Use use) {
    use([&](u64 i, T found, Origin origin) {
      const bool exists = found.index != ~Part{0};
      const u32 bytes = operands.in_format.bytes;
      if (operands.out != nullptr)
        store_sized(operands.out, bytes, i,
                    exists ? load_sized(operands.in, bytes, found.index) : operands.start);
      if (operands.indices == nullptr) return;
      const u64 offset = found.index - origin.first;
      store_sized(operands.indices, operands.index_bytes, i,
                  !exists            ? ~u64{0}
                  : origin.step == 1 ? offset
                                     : offset / origin.step);
    });
  }
};

// Each item is the map from h to factor * h + term, and maps combine by composition.
template <class Number>
struct Recurrence {
  static constexpr bool kCommutes = false;

  struct alignas(2 * sizeof(Number)) T {
    Number factor;
    Number term;
  };

  struct Op {
    using Value = T;
    CUDPP_INLINE static constexpr T identity() { return {1, 0}; }
    CUDPP_INLINE static T combine(T first, T second) {
      return {first.factor * second.factor, second.factor * first.term + second.term};
    }
  };

  CUDPP_INLINE static T start(const Operands& operands) {
    return {1, from_bits<Number>(operands.start)};
  }

  template <bool Reduces, class Use>
  CUDPP_INLINE static void with_reader(const Operands& operands, Use use) {
    operands.in_format.with_reader<Number>([&](auto read) {
      use([=, in = operands.in, factors = operands.factors](u64 i) {
        return T{read(factors, i), read(in, i)};
      });
    });
  }

  template <class Use>
  CUDPP_INLINE static void with_writer(const Operands& operands, Use use) {
    operands.out_format.with_writer<Number>([&](auto write) {
      use([=, out = operands.out](u64 i, T map, Origin /*origin*/) { write(out, i, map.term); });
    });
  }
};

}  // namespace cudpp

// Each calls X(name, type) for some algebras.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define CUDPP_PLAIN_ALGEBRAS_ON(X, T, Minimum) \
  X(add_##T, Plain<Sum<T>>) X(multiply_##T, Plain<Multiply<T>>) X(min_##T, Plain<Minimum<T>>)
// NOLINTEND(bugprone-macro-parentheses)
#define CUDPP_FOR_EACH_PLAIN_ALGEBRA(X)  \
  CUDPP_PLAIN_ALGEBRAS_ON(X, u32, Min)   \
  CUDPP_PLAIN_ALGEBRAS_ON(X, u64, Min)   \
  CUDPP_PLAIN_ALGEBRAS_ON(X, f32, Least) \
  CUDPP_PLAIN_ALGEBRAS_ON(X, f64, Least)
#define CUDPP_FOR_EACH_EXTREME(X) X(extreme_u32, Extreme<u32>) X(extreme_u64, Extreme<u64>)
#define CUDPP_FOR_EACH_RECURRENCE(X) \
  X(recurrence_f32, Recurrence<f32>) X(recurrence_f64, Recurrence<f64>)
#define CUDPP_FOR_EACH_REDUCED_ALGEBRA(X) CUDPP_FOR_EACH_PLAIN_ALGEBRA(X) CUDPP_FOR_EACH_EXTREME(X)
#define CUDPP_FOR_EACH_SCANNED_ALGEBRA(X) \
  CUDPP_FOR_EACH_PLAIN_ALGEBRA(X) CUDPP_FOR_EACH_RECURRENCE(X)
