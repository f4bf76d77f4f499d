// Plain serial versions of the primitives. They share no code with the library.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <vector>

#include "support/client.hpp"

namespace support::reference {

template <class T>
T identity(CUDPPOperator op) {
  if (op == CUDPP_MIN) return std::numeric_limits<T>::max();
  if (op == CUDPP_MAX) return std::numeric_limits<T>::lowest();
  return op == CUDPP_ADD ? T{0} : T{1};
}

template <class T>
T combine(CUDPPOperator op, T running, T item) {
  using Wrapping = std::conditional_t<std::is_floating_point_v<T>, T, std::uint64_t>;
  if (op == CUDPP_MIN) return item < running ? item : running;
  if (op == CUDPP_MAX) return item > running ? item : running;
  const auto left = static_cast<Wrapping>(+running);
  const auto right = static_cast<Wrapping>(+item);
  return static_cast<T>(op == CUDPP_ADD ? left + right : left * right);
}

// Scans items[begin, end) in place.
template <class T>
void scan_range(std::vector<T>& items, std::size_t begin, std::size_t end, CUDPPOperator op,
                unsigned options) {
  T running = identity<T>(op);
  for (std::size_t step = 0; step < end - begin; ++step) {
    T& item = items[(options & CUDPP_OPTION_BACKWARD) != 0 ? end - 1 - step : begin + step];
    const T before = running;
    running = combine(op, running, item);
    item = (options & CUDPP_OPTION_EXCLUSIVE) != 0 ? before : running;
  }
}

template <class T>
std::vector<T> scan(std::vector<T> items, CUDPPOperator op, unsigned options) {
  scan_range(items, 0, items.size(), op, options);
  return items;
}

template <class T>
std::vector<T> segmented_scan(std::vector<T> items, const std::vector<unsigned>& flags,
                              CUDPPOperator op, unsigned options) {
  std::size_t begin = 0;
  for (std::size_t end = 1; end <= items.size(); ++end) {
    if (end < items.size() && flags[end] == 0) continue;
    scan_range(items, begin, end, op, options);
    begin = end;
  }
  return items;
}

template <class T>
std::vector<T> compact(const std::vector<T>& items, const std::vector<unsigned>& valid,
                       unsigned options) {
  std::vector<T> kept;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (valid[i] != 0) kept.push_back(items[i]);
  }
  if ((options & CUDPP_OPTION_BACKWARD) != 0) std::reverse(kept.begin(), kept.end());
  return kept;
}

template <class T>
T reduce(const std::vector<T>& items, CUDPPOperator op) {
  return std::accumulate(items.begin(), items.end(), identity<T>(op),
                         [op](T running, T item) { return combine(op, running, item); });
}

// An unsigned number that orders keys as the sort does.
template <class T>
std::uint64_t rank_of(T key) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto bits =
        std::bit_cast<std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>(key);
    return std::signbit(key) ? ~bits : bits | decltype(bits){1} << (8 * sizeof(T) - 1);
  } else {
    using Unsigned = std::make_unsigned_t<T>;
    return static_cast<Unsigned>(static_cast<Unsigned>(key) -
                                 static_cast<Unsigned>(std::numeric_limits<T>::min()));
  }
}

struct SortBits {
  int begin = 0;
  int end = 64;
  bool descending = false;
};

// Where each item of a stable sort by those bits of its rank comes from.
inline std::vector<unsigned> order_of_ranks(const std::vector<std::uint64_t>& ranks,
                                            SortBits bits) {
  std::vector<std::pair<std::uint64_t, unsigned>> tagged(ranks.size());
  for (unsigned i = 0; i < ranks.size(); ++i) {
    const std::uint64_t field =
        bits.begin == bits.end ? 0 : ranks[i] >> bits.begin << (64 - bits.end + bits.begin);
    tagged[i] = {bits.descending ? ~field : field, i};
  }
  std::sort(tagged.begin(), tagged.end());
  std::vector<unsigned> order(ranks.size());
  std::transform(tagged.begin(), tagged.end(), order.begin(),
                 [](auto entry) { return entry.second; });
  return order;
}

template <class T>
std::vector<unsigned> sort_order(const std::vector<T>& keys, SortBits bits = {}) {
  std::vector<std::uint64_t> ranks(keys.size());
  std::transform(keys.begin(), keys.end(), ranks.begin(), rank_of<T>);
  return order_of_ranks(ranks, bits);
}

template <class T>
std::vector<T> gather(const std::vector<T>& items, const std::vector<unsigned>& order) {
  std::vector<T> gathered(order.size());
  std::transform(order.begin(), order.end(), gathered.begin(),
                 [&](unsigned i) { return items[i]; });
  return gathered;
}

// y + A x
template <class T>
std::vector<T> multiply(const HostMatrix<T>& matrix, const std::vector<T>& x, std::vector<T> y) {
  const std::size_t rows = matrix.row_starts.size();
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t end = row + 1 < rows ? matrix.row_starts[row + 1] : matrix.values.size();
    for (std::size_t i = matrix.row_starts[row]; i < end; ++i) {
      y[row] = combine(CUDPP_ADD, y[row],
                       combine(CUDPP_MULTIPLY, matrix.values[i], x[matrix.columns[i]]));
    }
  }
  return y;
}

// Words 4 * group to 4 * group + 3 of the n that cudppRand writes.
inline std::array<unsigned, 4> rand_group(unsigned seed, std::size_t n, std::size_t group) {
  constexpr std::array<std::array<int, 4>, 4> kRotations{
      {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}}};
  constexpr std::array<unsigned, 4> kFirstWord{0, 1, 5, 0};
  constexpr std::array<unsigned, 4> kWordStep{1, 5, 3, 7};
  constexpr std::array<unsigned, 4> kInitial{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476};

  const std::size_t batch = std::min<std::size_t>((n + 3) / 4, 128);
  std::array<unsigned, 16> message{};
  message[0] = static_cast<unsigned>(group % batch);
  message[3] = 0x80000000;
  message[4] = static_cast<unsigned>(group / batch);
  message[7] = static_cast<unsigned>(batch);
  message[15] = 128;

  std::array<unsigned, 4> state = kInitial;
  for (unsigned step = 0; step < 64; ++step) {
    const auto [a, b, c, d] = state;
    const unsigned round = step / 16;
    const std::array<unsigned, 4> mixed{(b & c) | (~b & d), (b & d) | (c & ~d), b ^ c ^ d,
                                        (b & d) | (c & ~d)};
    const unsigned word = message[(kFirstWord[round] + kWordStep[round] * step) % 16] ^ seed;
    state = {b, c, d, b + std::rotl(a + mixed[round] + word, kRotations[round][step % 4])};
  }
  for (std::size_t i = 0; i < 4; ++i) state[i] += kInitial[i];
  return state;
}

inline std::vector<unsigned> rand(unsigned seed, std::size_t n) {
  std::vector<unsigned> words;
  for (std::size_t group = 0; 4 * group < n; ++group) {
    const auto four = rand_group(seed, n, group);
    words.insert(words.end(), four.begin(), four.end());
  }
  words.resize(n);
  return words;
}

// Words 4 * group to 4 * group + 3 of Philox4x32-10.
inline std::array<unsigned, 4> philox_group(unsigned seed, std::uint64_t group) {
  std::array<unsigned, 4> x{static_cast<unsigned>(group), static_cast<unsigned>(group >> 32), 0, 0};
  const auto high = [](std::uint64_t left, unsigned right) {
    return static_cast<unsigned>(left * right >> 32);
  };
  for (unsigned round = 0; round < 10; ++round) {
    x = {high(0xCD9E8D57, x[2]) ^ x[1] ^ (seed + round * 0x9E3779B9), 0xCD9E8D57 * x[2],
         high(0xD2511F53, x[0]) ^ x[3] ^ (round * 0xBB67AE85), 0xD2511F53 * x[0]};
  }
  return x;
}

template <class T>
T philox_item(unsigned seed, std::uint64_t index) {
  constexpr std::uint64_t kPerGroup = 16 / sizeof(T);
  const auto words = philox_group(seed, index / kPerGroup);
  const std::size_t first = index % kPerGroup * (4 / kPerGroup);
  std::uint64_t bits = words[first];
  if constexpr (sizeof(T) == 8) bits |= std::uint64_t{words[first + 1]} << 32;
  if constexpr (std::is_floating_point_v<T>) {
    constexpr int kDigits = std::numeric_limits<T>::digits;
    return std::ldexp(static_cast<T>(bits >> (8 * sizeof(T) - kDigits)), -kDigits);
  } else {
    return static_cast<T>(bits);
  }
}

}  // namespace support::reference
