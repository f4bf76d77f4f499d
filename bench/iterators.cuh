// Ways to hand an array, or a function of the index, to CUB.
#pragma once

#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/reverse_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include "bench/platform.hpp"

namespace bench {

struct Forward {
  template <class T>
  T* operator()(const Array<T>& array) const {
    return array.data();
  }
};

struct Backward {
  template <class T>
  auto operator()(const Array<T>& array) const {
    return thrust::make_reverse_iterator(array.data() + array.size());
  }
};

template <class Function>
auto computed(Function function) {
  return thrust::make_transform_iterator(thrust::counting_iterator<unsigned>(0), function);
}

}  // namespace bench
