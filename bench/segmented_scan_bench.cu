#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cub/device/device_scan.cuh>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

// A pair is a value in x and a flag in y.
struct ReadPair {
  const unsigned* values;
  const unsigned* flags;
  __host__ __device__ uint2 operator()(unsigned i) const { return {values[i], flags[i]}; }
};

struct AddWithinSegment {
  __host__ __device__ uint2 operator()(uint2 left, uint2 right) const {
    return {right.y != 0 ? right.x : left.x + right.x, left.y | right.y};
  }
};

struct ValueOf {
  __host__ __device__ unsigned operator()(uint2 pair) const { return pair.x; }
};

}  // namespace

std::vector<Job> SegmentedScanProblem::gpu_peers() const {
  const int n = count_of(in.size());

  // The by-key form is given its segment numbers for free.
  const Array<unsigned> keys(in.size());
  cub_job("numbering", [&](void* scratch, size_t& bytes) {
    return cub::DeviceScan::InclusiveSum(scratch, bytes, flags.data(), keys.data(), n);
  }).run();

  return {cub_job("CUB InclusiveSumByKey",
                  [*this, keys, n](void* scratch, size_t& bytes) {
                    return cub::DeviceScan::InclusiveSumByKey(scratch, bytes, keys.data(),
                                                              in.data(), out.data(), n);
                  }),
          cub_job("CUB scan of pairs", [*this, n](void* scratch, size_t& bytes) {
            return cub::DeviceScan::InclusiveScan(
                scratch, bytes,
                thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0),
                                                ReadPair{in.data(), flags.data()}),
                thrust::make_transform_output_iterator(out.data(), ValueOf{}), AddWithinSegment{},
                n);
          })};
}

}  // namespace bench
