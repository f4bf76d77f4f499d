#include <cub/device/device_radix_sort.cuh>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

// CUB's DoubleBuffer form, its fastest, which may leave the result in either array.
template <class T>
struct Doubled {
  explicit Doubled(const Array<T>& array) : data(array), spare(array.size()) {}

  cub::DoubleBuffer<T>& restarted() { return buffer = {data.data(), spare.data()}; }

  void collect() {
    if (buffer.Current() != data.data()) {
      support::check(cudppMemcpy(data.data(), spare.data(), data.bytes()));
    }
  }

  Array<T> data;
  Array<T> spare;
  cub::DoubleBuffer<T> buffer;
};

template <class Key>
Job keys_job(const SortProblem<Key>& problem) {
  const auto keys = std::make_shared<Doubled<Key>>(problem.keys);
  Job job = cub_job("CUB SortKeys", [=](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortKeys(scratch, bytes, keys->restarted(),
                                          count_of(problem.keys.size()), 0, problem.key_bits);
  });
  job.collect = [=] { keys->collect(); };
  return job;
}

template <class Key>
Job pairs_job(const SortProblem<Key>& problem) {
  const auto keys = std::make_shared<Doubled<Key>>(problem.keys);
  const auto values = std::make_shared<Doubled<unsigned>>(problem.values);
  Job job = cub_job("CUB SortPairs", [=](void* scratch, size_t& bytes) {
    return cub::DeviceRadixSort::SortPairs(scratch, bytes, keys->restarted(), values->restarted(),
                                           count_of(problem.keys.size()), 0, problem.key_bits);
  });
  job.collect = [=] {
    keys->collect();
    values->collect();
  };
  return job;
}

}  // namespace

template <class Key>
std::vector<Job> SortProblem<Key>::gpu_peers() const {
  if constexpr (kMayHaveValues) {
    if (values.size() > 0) return {pairs_job(*this)};
  }
  return {keys_job(*this)};
}

template std::vector<Job> SortProblem<unsigned>::gpu_peers() const;
template std::vector<Job> SortProblem<unsigned char>::gpu_peers() const;
template std::vector<Job> SortProblem<unsigned short>::gpu_peers() const;
template std::vector<Job> SortProblem<std::uint64_t>::gpu_peers() const;
template std::vector<Job> SortProblem<int>::gpu_peers() const;
template std::vector<Job> SortProblem<float>::gpu_peers() const;

}  // namespace bench
