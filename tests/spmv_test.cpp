#include <cmath>

#include "fixtures.hpp"

namespace tests {
namespace {

using support::HostMatrix;

constexpr size_t kTile = cudpp::kernels::kSpmvShape.items();

template <class T>
std::vector<T> multiply(const Plan& matrix, const std::vector<T>& x, const std::vector<T>& y,
                        Placement at = {}) {
  const Input<T> in(x, at.in);
  const Output<T> out(y, at.out);
  check(cudppSparseMatrixVectorMultiply(matrix.handle(), out.data(), in.data()));
  return out.read();
}

// Columns are unsorted and repeat.
template <class T>
HostMatrix<T> matrix_of(Random& random, const std::vector<size_t>& row_lengths, size_t width) {
  HostMatrix<T> matrix;
  for (const size_t length : row_lengths) {
    matrix.row_starts.push_back(static_cast<unsigned>(matrix.columns.size()));
    for (size_t i = 0; i < length; ++i) {
      matrix.columns.push_back(static_cast<unsigned>(random.below(width)));
    }
  }
  matrix.values = random.items<T>(matrix.columns.size(), CUDPP_ADD);
  return matrix;
}

template <class T>
void expect_right(Random& random, const std::vector<size_t>& row_lengths) {
  const auto matrix = matrix_of<T>(random, row_lengths, random.size(5000));
  // No longer than the largest column needs.
  const size_t width = size_t{1} + *std::max_element(matrix.columns.begin(), matrix.columns.end());
  const Plan plan(matrix);
  auto y = random.items<T>(row_lengths.size(), CUDPP_ADD);
  for (int call = 0; call < 2; ++call) {
    const auto x = random.items<T>(width, CUDPP_ADD);
    const auto expected = reference::multiply(matrix, x, y);
    y = multiply(plan, x, y, Placement::draw(random));
    EXPECT_TRUE(same_bits(y, expected)) << "the first row has " << row_lengths[0];
  }
}

template <class T>
class Spmv : public testing::Test {};
using MatrixTypes = testing::Types<int, unsigned, float>;
TYPED_TEST_SUITE(Spmv, MatrixTypes, );

TYPED_TEST(Spmv, RowsAroundTheTileSize) {
  Random random;
  for (const size_t edge : {kTile / 2, 3 * kTile / 4, kTile, 2 * kTile}) {
    for (size_t length = edge - 2; length <= edge + 2; ++length) {
      expect_right<TypeParam>(random, {length});
      expect_right<TypeParam>(random, {length, 0, length, length, 1, 0});
    }
  }
}

TYPED_TEST(Spmv, LongRunsOfEmptyRows) {
  Random random;
  std::vector<size_t> lengths(5 * kTile);
  lengths[2 * kTile + 1] = 3;
  expect_right<TypeParam>(random, lengths);
}

TYPED_TEST(Spmv, ARowOfMoreTilesThanABlockHasThreads) {
  Random random;
  expect_right<TypeParam>(random, {5, 300 * kTile, 7});
}

TYPED_TEST(Spmv, RandomRowLengths) {
  Random random;
  for (size_t i = 0; i < scaled(15, 60); ++i) {
    const size_t longest = random.size(20'000);
    std::vector<size_t> lengths(random.size(scaled(200'000, 5'000'000) / longest));
    for (size_t& length : lengths) length = random.size(longest + 1) - 1;
    ++lengths[random.below(lengths.size())];
    expect_right<TypeParam>(random, lengths);
  }
}

TEST(SpmvRules, AccumulatesAndCopiesTheMatrix) {
  HostMatrix<int> matrix{{1, 2, 3}, {0, 2, 2}, {3, 0, 1}};
  const Plan plan(matrix);
  matrix = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
  EXPECT_EQ(multiply<int>(plan, {10, 20, 30, 40}, {1, 2, 3}), (std::vector{61, 2, 63}));
}

TEST(SpmvRules, NonzerosBeforeTheFirstRowBelongToNone) {
  const Plan plan(HostMatrix<int>{{1, 2, 3}, {2, 3}, {0, 0, 0}});
  EXPECT_EQ(multiply<int>(plan, {10}, {0, 0}), (std::vector{30, 0}));
}

TEST(SpmvRules, ANanOrInfinityReachesOnlyTheRowsThatUseIt) {
  const Plan plan(HostMatrix<float>{{1, 1, 1, 1}, {0, 1, 2, 2, 3}, {0, 1, 2, 1}});
  const auto y = multiply<float>(plan, {NAN, 5, INFINITY}, {0, 0, 0, 0, 0});
  EXPECT_TRUE(std::isnan(y[0]));
  EXPECT_EQ(std::vector(y.begin() + 1, y.end()), (std::vector<float>{5, 0, INFINITY, 5}));
}

TEST(SpmvRules, FloatSumsRepeat) {
  Random random;
  auto matrix = matrix_of<float>(random, {40, 100'000, 3, 9000, 9000}, 1000);
  matrix.values = random.fractions(matrix.values.size());
  const auto x = random.fractions(1000);
  const std::vector<float> zeros(5);
  const auto first = multiply(Plan(matrix), x, zeros);
  for (int run = 0; run < 5; ++run) EXPECT_TRUE(same_bits(multiply(Plan(matrix), x, zeros), first));
}

}  // namespace
}  // namespace tests
