// cudpp-plan-bench: times the first plan of each kind for an operator of the client's. Run it with
// an empty cache to time compiling, and again to time loading.
#include <fmt/core.h>

#include <chrono>
#include <iostream>

#include "bench/primitives/user_operators.hpp"

namespace {

template <class Definition>
void time_plan(const char* name, CUDPPAlgorithm algorithm, CUDPPShape shape) {
  const auto start = std::chrono::steady_clock::now();
  const auto op = cudpp::np::make_operator<Definition>({});  // No plan runs, so any item will do.
  CUDPPPlanInfo info = support::plan_info(algorithm, CUDPP_TYPE_DEFAULT, 1U << 24);
  info.shape = shape;
  const support::Plan plan(op.set_in(info));
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  fmt::print("{:<32}{:>8.1f} ms\n", name, taken.count());
}

}  // namespace

int main() try {
  support::check(cudppSynchronize());  // Starting CUDA does not count.
  time_plan<bench::WordSum>("Scan of words", CUDPP_SCAN, CUDPP_SHAPE_WHOLE);
  time_plan<bench::MatrixProduct>("Scan of matrices", CUDPP_SCAN, CUDPP_SHAPE_WHOLE);
  time_plan<bench::BoxUnion>("Reduce of boxes", CUDPP_REDUCE, CUDPP_SHAPE_WHOLE);
  time_plan<bench::BoxUnion>("Scan of boxes in segments", CUDPP_SCAN, CUDPP_SHAPE_SEGMENTS);
  time_plan<bench::BoxUnion>("Scan of boxes down columns", CUDPP_SCAN, CUDPP_SHAPE_AXIS);
} catch (const std::exception& error) {
  std::cerr << "cudpp-plan-bench: " << error.what() << '\n';
  return 1;
}
