#include <thrust/execution_policy.h>
#include <thrust/gather.h>

#include "bench/problems.hpp"

namespace bench {

template <class T>
std::vector<Job> GatherProblem<T>::gpu_peers() const {
  return {{"thrust::gather", [*this] {
             thrust::gather(thrust::cuda::par_nosync, indices.data(),
                            indices.data() + indices.size(), this->in.data(), this->out.data());
           }}};
}

template std::vector<Job> GatherProblem<unsigned>::gpu_peers() const;
template std::vector<Job> GatherProblem<Record>::gpu_peers() const;

}  // namespace bench
