// Scans and reduces with a client's own operators, and CUB with the same ones.
#pragma once

#include "bench/harness/trial.hpp"
#include "cudpp/cpp/np/operator.hpp"

namespace bench {

CUDPP_OPERATOR(
    WordSum,

    using Item = unsigned;

    static constexpr Item combine(Item a, Item b) { return a + b; });

// Of integers, so that any grouping gives the same bits.
CUDPP_OPERATOR(
    MatrixProduct,

    struct alignas(16) Item { unsigned a, b, c, d; };

    static constexpr Item combine(Item l, Item r) {
      return {l.a * r.a + l.b * r.c, l.a * r.b + l.b * r.d, l.c * r.a + l.d * r.c,
              l.c * r.b + l.d * r.d};
    });

CUDPP_OPERATOR(
    BoxUnion,

    struct alignas(8) Item {
      std::array<float, 3> low;
      std::array<float, 3> high;
    };

    static constexpr Item combine(Item a, Item b) {
      for (unsigned axis = 0; axis < 3; ++axis) {
        a.low[axis] = a.low[axis] < b.low[axis] ? a.low[axis] : b.low[axis];
        a.high[axis] = a.high[axis] < b.high[axis] ? b.high[axis] : a.high[axis];
      }
      return a;
    });

template <class Definition>
struct OwnOperatorProblem {
  using Item = typename Definition::Item;

  Array<Item> in;
  Array<Item> out;  // A reduce has one.
  Item identity;
  bool scans;

  std::vector<Job> cpu_peers() const;
};

}  // namespace bench

#ifdef __CUDACC__
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "bench/harness/cccl.cuh"

namespace bench {
namespace {

template <class Definition>
struct Combines {
  using Item = typename Definition::Item;
  __device__ Item operator()(const Item& a, const Item& b) const {
    return Definition::combine(a, b);
  }
};

template <class Definition>
std::vector<Job> own_operator_peers(const OwnOperatorProblem<Definition>& of) {
  const auto scan = [=](void* scratch, size_t& bytes) {
    return cub::DeviceScan::InclusiveScan(scratch, bytes, of.in.data(), of.out.data(),
                                          Combines<Definition>{}, count_of(of.in.size()));
  };
  // CUB's reduce needs an operator that commutes.
  if constexpr (std::is_same_v<Definition, BoxUnion>) {
    const auto reduce = [=](void* scratch, size_t& bytes) {
      return cub::DeviceReduce::Reduce(scratch, bytes, of.in.data(), of.out.data(),
                                       count_of(of.in.size()), Combines<Definition>{}, of.identity);
    };
    if (!of.scans) return {cub_job("Reduce", reduce)};
  }
  return {cub_job("InclusiveScan", scan)};
}

const GpuPeers<OwnOperatorProblem<WordSum>> kWordSumPeers(own_operator_peers<WordSum>);
const GpuPeers<OwnOperatorProblem<MatrixProduct>> kMatrixPeers(own_operator_peers<MatrixProduct>);
const GpuPeers<OwnOperatorProblem<BoxUnion>> kBoxPeers(own_operator_peers<BoxUnion>);

}  // namespace
}  // namespace bench
#endif
