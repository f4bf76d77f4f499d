#include <climits>

#include "fixtures.hpp"

namespace tests {
namespace {

using cudpp::kernels::kSortKeysTuning;
using cudpp::kernels::kSortPairsTuning;
constexpr unsigned kPairs = CUDPP_OPTION_KEY_VALUE_PAIRS;
constexpr unsigned kKeys = CUDPP_OPTION_KEYS_ONLY;

template <class T>
CUDPPConfiguration sort_config(unsigned options) {
  return {CUDPP_SORT_RADIX, CUDPP_ADD, datatype_of<T>(), options};
}

struct Bits {
  int passed = 32;
  int effective = 32;
};

template <class T>
void expect_sorted(const Plan& plan, const std::vector<T>& items, bool values_move, Bits bits = {},
                   Placement at = {}) {
  const size_t n = items.size();
  const auto words = Random().bits<unsigned>(n);
  const Output<T> keys(items, at.in);
  const Output<unsigned> values(words, at.out);
  check(cudppSort(plan.handle(), keys.data(), values.data(), bits.passed, n));

  const auto order = reference::sort_order(items, bits.effective);
  SCOPED_TRACE(describe(n, CUDPP_ADD, 0, at) + ", keybits " + std::to_string(bits.passed));
  EXPECT_TRUE(same_bits(keys.read(), reference::gather(items, order)));
  EXPECT_TRUE(same_bits(values.read(), values_move ? reference::gather(words, order) : words));
}

template <class T>
void expect_sorted(const std::vector<T>& items, unsigned options, Bits bits = {},
                   Placement at = {}) {
  expect_sorted(Plan(sort_config<T>(options), items.size()), items, options != kKeys, bits, at);
}

// Keys drawn from a few values, so that an unstable sort shows.
template <class T>
std::vector<T> repeating_keys(Random& random, size_t n) {
  const auto pool = random.bits<T>(random.size(n));
  std::vector<T> keys(n);
  for (T& key : keys) key = random.pick(pool);
  return keys;
}

template <class T>
class Sort : public testing::Test {};
using KeyTypes = testing::Types<signed char, unsigned char, int, unsigned, float>;
TYPED_TEST_SUITE(Sort, KeyTypes, );

TYPED_TEST(Sort, KeysAndPairsAroundSmallTiles) {
  Random random;
  for (const size_t n : small_sizes(kSortKeysTuning))
    expect_sorted(random.bits<TypeParam>(n), kKeys);
  for (const size_t n : small_sizes(kSortPairsTuning)) {
    expect_sorted(repeating_keys<TypeParam>(random, n), kPairs);
  }
}

TYPED_TEST(Sort, RandomSizesBitsAndPlacements) {
  Random random;
  for (size_t i = 0; i < scaled(6, 30); ++i) {
    const size_t n = 1024 + random.size(scaled(30'000, 1'500'000));
    const int bits = 4 + 4 * static_cast<int>(random.below(8));
    expect_sorted(repeating_keys<TypeParam>(random, n), random.one_in(3) ? kKeys : kPairs,
                  {bits, bits}, Placement::draw(random));
  }
}

TEST(SortRules, AroundLargeTiles) {
  Random random;
  const int bits = is_emulated() ? 12 : 32;
  for (const unsigned options : {kKeys, kPairs}) {
    const auto sizes = large_sizes(options == kKeys ? kSortKeysTuning : kSortPairsTuning);
    for (size_t i = scaled(sizes.size() - 1, 0); i < sizes.size(); ++i) {
      expect_sorted(random.bits<unsigned>(sizes[i]), options, {bits, bits});
      expect_sorted(random.bits<signed char>(sizes[i]), options);
    }
  }
}

TEST(SortRules, OrderedAndConstantInputs) {
  std::vector<unsigned> keys(10'001);
  std::iota(keys.begin(), keys.end(), 0U);
  expect_sorted(keys, kPairs);
  std::reverse(keys.begin(), keys.end());
  expect_sorted(keys, kPairs);
  for (const unsigned constant : {0U, UINT_MAX}) {
    expect_sorted(std::vector(keys.size(), constant), kPairs);
  }
}

TEST(SortRules, KeybitsAreRoundedUpToFourAndHeldToTheWidth) {
  const auto keys = Random().bits<unsigned>(1025);
  for (const Bits bits : {Bits{INT_MIN, 4}, Bits{0, 4}, Bits{1, 4}, Bits{5, 8}, Bits{17, 20},
                          Bits{24, 24}, Bits{29, 32}, Bits{33, 32}, Bits{INT_MAX, 32}}) {
    expect_sorted(keys, kPairs, bits);
  }
}

TEST(SortRules, KeybitsAreIgnoredUpTo1024Keys) {
  expect_sorted(Random().bits<unsigned>(1024), kPairs, {4, 32});
}

TEST(SortRules, OneBitTooFewStillSorts) {
  std::vector<unsigned> keys;
  for (int i = 0; i < 500; ++i) keys.insert(keys.end(), {4, 1, 0, 3});
  expect_sorted(keys, kKeys, {2, 32});
}

TEST(SortRules, FloatsAreOrderedByTheirBitsAndKeepTheirPayloads) {
  // -NaN, -infinity, -1, -0, +0, the least denormal, +infinity, a signalling NaN, a quiet one.
  const std::vector<unsigned> sorted{0xFFC00001, 0xFF800000, 0xBF800000, 0x80000000, 0,
                                     1,          0x7F800000, 0x7F800001, 0x7FC00002};
  const Output<unsigned> keys(reference::gather(sorted, {4, 8, 3, 0, 7, 2, 6, 1, 5}));
  check(cudppSort(Plan(sort_config<float>(kKeys), 9).handle(), keys.data(), nullptr, 32, 9));
  EXPECT_EQ(keys.read(), sorted);
}

TEST(SortRules, ValuesMoveUnlessTheOptionsAreExactlyKeysOnly) {
  const auto keys = Random().bits<int>(100);
  for (const unsigned options :
       {0U, kKeys | CUDPP_OPTION_FORWARD, kKeys | kPairs, kPairs | CUDPP_OPTION_BACKWARD, kKeys}) {
    expect_sorted(keys, options);
  }
}

TEST(SortRules, NullValuesMeanKeysAloneWhenThatBitIsSet) {
  const Output<int> keys({3, -1, 2});
  const Plan plan(sort_config<int>(kKeys | CUDPP_OPTION_FORWARD), 3);
  check(cudppSort(plan.handle(), keys.data(), nullptr, 32, 3));
  EXPECT_EQ(keys.read(), (std::vector{-1, 2, 3}));
}

TEST(SortRules, OnePlanServesManySmallerCalls) {
  Random random;
  const size_t most = scaled(20'000, 1'000'000);
  const Plan plan(sort_config<unsigned>(kPairs), most);
  for (size_t i = 0; i < 10; ++i) {
    expect_sorted(plan, random.bits<unsigned>(i % 5 == 0 ? most : random.size(most)), true);
  }
}

}  // namespace
}  // namespace tests
