// cudpp-bounding-box: the box around a million points, as one reduce with an operator of its own.
#include <algorithm>
#include <cudpp/cudpp.hpp>
#include <iostream>
#include <limits>
#include <random>

CUDPP_OPERATOR(
    Bounds,

    struct Item {
      std::array<float, 3> low;
      std::array<float, 3> high;
    };

    static Item combine(Item a, Item b) {
      for (unsigned axis = 0; axis < 3; ++axis) {
        a.low[axis] = std::min(a.low[axis], b.low[axis]);
        a.high[axis] = std::max(a.high[axis], b.high[axis]);
      }
      return a;
    });

int main() try {
  constexpr float kFar = std::numeric_limits<float>::infinity();
  const Bounds::Item nothing{{kFar, kFar, kFar}, {-kFar, -kFar, -kFar}};

  std::mt19937 random;  // NOLINT(cert-msc32-c,cert-msc51-cpp): each run has the same points.
  std::normal_distribution<float> normal;
  std::vector<Bounds::Item> points(1'000'000);  // A point is a box of no size.
  for (Bounds::Item& point : points)
    point.low = point.high = {normal(random), 2 * normal(random), 10 + normal(random)};

  const auto bounds = cudpp::np::make_operator<Bounds>(nothing);
  const Bounds::Item box = cudpp::np::reduce(cudpp::Buffer(points), bounds);

  Bounds::Item expected = nothing;
  for (const Bounds::Item& point : points) expected = Bounds::combine(expected, point);
  for (unsigned axis = 0; axis < 3; ++axis)
    std::cout << "xyz"[axis] << " runs from " << box.low[axis] << " to " << box.high[axis] << '\n';
  return box.low == expected.low && box.high == expected.high ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "cudpp-bounding-box: " << error.what() << '\n';
  return 1;
}
