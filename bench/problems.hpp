// The problems of the benchmark. Each struct holds the arrays that the peers work on.
#pragma once

#include "bench/trial.hpp"

namespace bench {

// Exclusive sums.
template <class T>
struct ScanProblem {
  Array<T> in;
  Array<T> out;
  size_t row_length;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

struct SegmentedScanProblem {
  Array<unsigned> in;
  Array<unsigned> flags;
  Array<unsigned> out;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

struct CompactProblem {
  Array<unsigned> in;
  Array<unsigned> valid;
  Array<unsigned> out;
  Array<size_t> count;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

struct ReduceProblem {
  Array<unsigned> in;
  Array<unsigned> out;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

struct RandProblem {
  Array<unsigned> out;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// In place. There are no values when keys are sorted alone.
template <class Key>
struct SortProblem {
  Array<Key> keys;
  Array<unsigned> values;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

// y += A x, for a square matrix.
struct SpmvProblem {
  Array<float> values;
  Array<unsigned> row_starts;  // With an entry for the end.
  Array<unsigned> columns;
  Array<float> x;
  Array<float> y;

  std::vector<Job> gpu_peers() const;
  std::vector<Job> cpu_peers() const;
};

Trial uint_scan_trial(size_t n);
Trial float_scan_trial(size_t n);
Trial plan_and_scan_trial(size_t n);
Trial multiscan_trial(size_t n);
Trial segmented_scan_trial(size_t n);
Trial compact_trial(size_t n, unsigned odds_of_keeping);
Trial reduce_trial(size_t n);
Trial rand_trial(size_t n);
Trial sort_trial(size_t n, bool pairs);
Trial given_keys_trial(const std::vector<unsigned>& key_bits, CUDPPDatatype type);
Trial spmv_trial(size_t nonzeros);

}  // namespace bench
