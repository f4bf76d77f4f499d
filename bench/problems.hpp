// The problems of the benchmark. Each struct holds the arrays that the peers work on.
#pragma once

#include "bench/ways.hpp"
#include "support/matrix_shapes.hpp"

namespace bench {

struct Rows {
  size_t length;
  size_t count;
  size_t pitch;

  size_t span() const { return (count - 1) * pitch + length; }
};

// Exclusive sums. Several rows, and backward calls, are of unsigned items only.
template <class T>
struct ScanProblem : InAndOut<T> {
  Rows rows;
  bool backward;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// Inclusive sums.
template <class T>
struct SegmentedScanProblem : InAndOut<T> {
  Array<unsigned> flags;
  bool backward;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// With no flags, the items below this are kept.
inline constexpr unsigned kCompactLimit = 1U << 31;

template <class T>
struct CompactProblem : InAndOut<T> {
  Array<unsigned> valid;
  Array<size_t> count;
  bool backward;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

template <class T>
struct ReduceProblem {
  Array<T> in;
  Array<T> out;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

template <class T>
struct RandProblem {
  Array<T> out;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// 0, 1, 2 and so on.
struct SequenceProblem {
  Array<unsigned> out;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

template <size_t Words>
struct FillProblem {
  // As aligned as its size allows, so that a peer can store it whole.
  struct alignas(Words == 2 ? 8 : 4) Item {
    std::array<unsigned, Words> words;
  };

  Array<Item> out;
  std::shared_ptr<Item> item;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

struct alignas(16) Record {
  std::array<unsigned, 8> words;
};

template <class T>
struct GatherProblem : InAndOut<T> {
  Array<unsigned> indices;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// In place. There are no values when keys are sorted alone.
template <class Key>
struct SortProblem {
  // Each kind of peer is slow to compile.
  static constexpr bool kMayHaveValues =
      std::is_same_v<Key, unsigned> || std::is_same_v<Key, float>;

  Array<Key> keys;
  Array<unsigned> values;
  int key_bits = 8 * sizeof(Key);  // The keys have no higher ones set.

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// y += A x, for a square matrix.
template <class T>
struct SpmvProblem {
  Array<T> values;
  Array<unsigned> row_starts;  // With an entry for the end.
  Array<unsigned> columns;
  Array<T> x;
  Array<T> y;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// Signed integers share their kernels with unsigned ones.
#define CUDPP_FOR_EACH_BENCH_WIDTH(X) \
  X(unsigned char) X(unsigned short) X(unsigned) X(unsigned long long)
#define CUDPP_FOR_EACH_BENCH_TYPE(X) \
  CUDPP_FOR_EACH_BENCH_WIDTH(X)      \
  X(float) X(double)

template <class T>
Trial scan_trial(size_t n, Way way);
Trial plan_and_scan_trial(size_t n);
Trial indirect_scan_trial(size_t n);
Trial multiscan_trial(Rows rows, Way way);
template <class T>
Trial segmented_scan_trial(size_t n, Way way, unsigned mean_length);
template <class T>
Trial compact_trial(size_t n, Way way, unsigned odds_of_keeping);
Trial compact_if_trial(size_t n);
template <class T>
Trial reduce_trial(size_t n, Way way);
Trial md5_trial(size_t n);
template <class T>
Trial philox_trial(size_t n);
Trial sequence_trial(size_t n);
template <size_t Words>
Trial fill_trial(size_t n);
template <class T>
Trial gather_trial(size_t n);
Trial sort_trial(size_t n, bool pairs, support::KeyShape shape);
template <class Key>
Trial sort_width_trial(size_t n);
Trial indirect_sort_trial(size_t n);
Trial given_keys_trial(const std::vector<unsigned>& key_bits, CUDPPDatatype type);
template <class T>
Trial spmv_trial(size_t nonzeros, support::Structure (*make)(size_t));

}  // namespace bench
