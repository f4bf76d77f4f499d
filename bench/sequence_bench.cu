#include <thrust/execution_policy.h>
#include <thrust/sequence.h>

#include "bench/problems.hpp"

namespace bench {

std::vector<Job> SequenceProblem::gpu_peers() const {
  return {{"thrust::sequence", [*this] {
             thrust::sequence(thrust::cuda::par_nosync, out.data(), out.data() + out.size());
           }}};
}

}  // namespace bench
