#include <thrust/execution_policy.h>
#include <thrust/fill.h>

#include "bench/problems.hpp"

namespace bench {

template <size_t Words>
std::vector<Job> FillProblem<Words>::gpu_peers() const {
  return {{"thrust::fill",
           [*this] { thrust::fill_n(thrust::cuda::par_nosync, out.data(), out.size(), *item); }}};
}

template std::vector<Job> FillProblem<1>::gpu_peers() const;
template std::vector<Job> FillProblem<2>::gpu_peers() const;
template std::vector<Job> FillProblem<3>::gpu_peers() const;

}  // namespace bench
