// Reading a matrix's values, and updating y.
#pragma once

#include <cmath>

#include "kernels/common/tile.cuh"
#include "kernels/spmv/params.hpp"

namespace cudpp::kernels {

template <class T>
CUDPP_DEVICE T multiply_add(T left, T right, T sum) {
  if constexpr (std::is_floating_point_v<T>) {
    return std::fma(left, right, sum);
  } else {
    return left * right + sum;
  }
}

// One lane's items, of those that `lanes` lanes have from `first` on.
template <u32 Items, class T>
CUDPP_DEVICE std::array<T, Items> load_interleaved(const T* first, u32 lanes, u32 lane) {
  constexpr u32 kWidth = interleaved_width<Items>(sizeof(T));
  std::array<T, Items> items;
  CUDPP_UNROLL
  for (u32 item = 0; item < Items; item += kWidth) {
    const auto vector = load_and_evict(reinterpret_cast<const Vector<T, kWidth>*>(
        first + interleaved_index<Items>(sizeof(T), lanes, lane, item)));
    CUDPP_UNROLL
    for (u32 i = 0; i < kWidth; ++i) items[item + i] = vector.items[i];
  }
  return items;
}

// A choice at run time would put a copy after each load, and so a wait for it.
template <u32 Items, class T, bool Shared>
CUDPP_DEVICE std::array<T, Items> load_values(const StoredValues& values, u64 first, u32 lanes,
                                              u32 lane) {
  if constexpr (Shared) {
    std::array<T, Items> items;
    CUDPP_UNROLL
    for (u32 item = 0; item < Items; ++item) items[item] = from_bits<T>(values.shared_bits);
    return items;
  } else {
    return load_interleaved<Items>(static_cast<const T*>(values.array) + first, lanes, lane);
  }
}

template <class T>
class Output {
 public:
  CUDPP_DEVICE explicit Output(const Product& product)
      : y_(static_cast<T*>(product.y)),
        alpha_(from_bits<T>(product.alpha)),
        beta_(from_bits<T>(product.beta)) {}

  CUDPP_DEVICE bool is_read() const { return beta_ != 0; }

  // Apart from `store`, so that the load can start early.
  CUDPP_DEVICE T load(u64 row) const { return is_read() ? load_once(y_ + row) : T{0}; }

  // A sum of 0 adds nothing even for an infinite alpha, since another launch may have the row.
  CUDPP_DEVICE void store(u64 row, T loaded, T sum) const {
    y_[row] = sum != 0 ? multiply_add(alpha_, sum, beta_ * loaded) : beta_ * loaded;
  }

  CUDPP_DEVICE void prefetch(u64 first_row, u32 rows) const {
    if (is_read()) prefetch_items(y_ + first_row, rows);
  }

 private:
  T* y_;
  T alpha_;
  T beta_;
};

// y = beta y, for the rows that nothing else will visit.
template <class T>
CUDPP_DEVICE void scale(const ScaleParams& params) {
  const Output<T> y(params.product);
  const u64 first = u64{block_index()} * kSpmvScaleShape.items() + thread_index();
  std::array<T, kSpmvScaleShape.items_per_thread> loaded;
  CUDPP_UNROLL
  for (u32 item = 0; item < loaded.size(); ++item) {
    const u64 row = first + u64{item} * kSpmvScaleShape.threads;
    if (row < params.rows) loaded[item] = y.load(row);
  }
  CUDPP_UNROLL
  for (u32 item = 0; item < loaded.size(); ++item) {
    const u64 row = first + u64{item} * kSpmvScaleShape.threads;
    if (row < params.rows) y.store(row, loaded[item], T{0});
  }
}

}  // namespace cudpp::kernels
