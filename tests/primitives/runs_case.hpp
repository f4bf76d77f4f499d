// One run of cudppRunRuns or cudppRunHistogram, with random options, checked against serial loops.
#pragma once

#include "primitives/number_case.hpp"

namespace tests {

void expect_runs_found(Random& random, const NumberType& keys, size_t n, size_t longest);
void expect_runs_found(Random& random, const NumberType& keys, size_t n, size_t longest,
                       const Fold& fold);
void expect_histogram_right(Random& random, const NumberType& items, size_t n, size_t bins);

}  // namespace tests
