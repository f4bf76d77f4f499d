// The list of what the benchmark measures.
#pragma once

#include "bench/trial.hpp"

namespace bench {

struct Case {
  std::string name;
  size_t bytes_per_item;  // Of every array that the trial holds at once, rounded up.
  std::function<Trial(size_t)> make_trial;
  std::vector<size_t> sizes;
  bool is_main;  // Or else it varies a main case's type, direction or shape.
};

// For the back end in use.
std::vector<Case> standard_cases();

}  // namespace bench
