// The library's kernels, around a client's operator. NVRTC compiles this file, then the client's
// source, and then a few lines from step/user_kernels.cpp that name what a plan needs.
#pragma once

#include "kernels/groups/columns.cuh"
#include "kernels/groups/reduce.cuh"
#include "kernels/groups/scan.cuh"
#include "kernels/scan/rows.cuh"

namespace cudpp::kernels {

template <class Item, class Left, class Right>
Item item_of(Item (*combine)(Left, Right));

template <class Word, u32 Count>
struct alignas(user_piece_bytes(sizeof(Word) * Count)) Words {
  std::array<Word, Count> words;
};

// The bytes that both have, and then zeros.
template <class To, class From>
CUDPP_DEVICE To resized(const From& from) {
  if constexpr (sizeof(To) == sizeof(From)) {
    return std::bit_cast<To>(from);
  } else {
    using Unit = BitsOf<Words<u8, user_piece_bytes((sizeof(To) | sizeof(From) | sizeof(u64)))>>;
    const auto given = std::bit_cast<std::array<Unit, sizeof(From) / sizeof(Unit)>>(from);
    std::array<Unit, sizeof(To) / sizeof(Unit)> kept{};
    unrolled<std::min(sizeof(To), sizeof(From)) / sizeof(Unit)>([&](u32 i) { kept[i] = given[i]; });
    return std::bit_cast<To>(kept);
  }
}

// An algebra as job/groups/algebras.hpp describes them.
template <auto Combine, u64... Identity>
struct UserAlgebra {
  using Item = decltype(item_of(Combine));
  static constexpr bool kCommutes = false;
  static constexpr u32 kBytes = sizeof(Item);
  static constexpr u32 kValueBytes = user_value_bytes(kBytes);
  static constexpr u32 kPieces = kBytes / user_piece_bytes(kBytes);

  using Piece = std::conditional_t<user_piece_bytes(kBytes) == 16, Words<u64, 2>,
                                   BitsOf<Words<u8, user_piece_bytes(kBytes)>>>;
  using InMemory = Words<Piece, kPieces>;
  using T = std::conditional_t<kValueBytes <= sizeof(u64), BitsOf<Words<u8, kValueBytes>>,
                               Words<u64, (kValueBytes + 7) / 8>>;

  struct Op {
    using Value = T;
    static constexpr bool kUsesFlip = false;
    CUDPP_DEVICE static T identity() { return resized<T>(UserItem{Identity...}); }
    CUDPP_DEVICE static T combine(T left, T right) {
      return resized<T>(Combine(resized<Item>(left), resized<Item>(right)));
    }
  };

  CUDPP_DEVICE static T start(const Operands& operands) { return resized<T>(operands.user_start); }

  template <bool Reduces, class Use>
  CUDPP_DEVICE static void with_reader(const Operands& operands, Use use) {
    use([in = operands.in](u64 i) { return resized<T>(load_raw<InMemory>(in, i)); });
  }

  template <class Use>
  CUDPP_DEVICE static void with_writer(const Operands& operands, Use use) {
    use([out = operands.out](u64 i, T value, Origin /*origin*/) {
      store_raw(out, i, resized<InMemory>(value));
    });
  }
};

}  // namespace cudpp::kernels

// Defines cudpp::kernels::User around the client's `combine`, given the words of its identity.
#define CUDPP_USER_ALGEBRA(bytes, ...)                              \
  namespace cudpp::kernels {                                        \
  static_assert(sizeof(item_of(::combine)) == (bytes),              \
                "combine must return an item of " #bytes " bytes"); \
  using User = UserAlgebra<::combine, __VA_ARGS__>;                 \
  }

// Each of these defines the kernel of a step, under a name that CUDPP_IN_MODULE completes.
#define CUDPP_USER_SCAN                                                                          \
  CUDPP_KERNEL(CUDPP_IN_MODULE(scan_user), groups_scan_shape(User::kValueBytes), SegmentsParams, \
               SegmentScanner<User>::run)
#define CUDPP_USER_REDUCE                                                                   \
  CUDPP_KERNEL(CUDPP_IN_MODULE(reduce_user), groups_reduce_shape(User::kValueBytes, false), \
               SegmentsParams, SegmentReducer<User>::run)
#define CUDPP_USER_COLUMNS(scans)                                                              \
  CUDPP_KERNEL(CUDPP_IN_MODULE(columns_user), columns_shape(User::kValueBytes), ColumnsParams, \
               ColumnWalker<User, scans>::run)
#define CUDPP_USER_WHOLE_SCAN(size, backward, exclusive)                        \
  CUDPP_KERNEL(                                                                 \
      CUDPP_IN_MODULE(user_##size), scan_tuning(User::kBytes).size, ScanParams, \
      scan_in_one_way<Direct<User::Op>, scan_tuning(User::kBytes).size, backward, exclusive>)
