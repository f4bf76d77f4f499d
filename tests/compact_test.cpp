#include "fixtures.hpp"

namespace tests {
namespace {

constexpr auto kTuning = cudpp::kernels::kCompactTuning;
constexpr std::array<unsigned, 2> kDirections{CUDPP_OPTION_FORWARD, CUDPP_OPTION_BACKWARD};
constexpr std::array<size_t, 4> kOddsOfKeeping{1, 2, 50, 1'000'000'000};

// Returns the kept items, and checks that the rest of the output is untouched.
template <class T>
std::vector<T> compact(const std::vector<T>& items, const std::vector<unsigned>& flags,
                       unsigned options, Placement at = {}) {
  const Plan plan({CUDPP_COMPACT, CUDPP_ADD, datatype_of<T>(), options}, items.size());
  const Input<T> in(items, at.in);
  const Input<unsigned> valid(flags, at.flags);
  const Output<T> out(items.size(), at.out);
  const Output<size_t> count(std::vector{~size_t{0}});
  check(
      cudppCompact(plan.handle(), out.data(), count.data(), in.data(), valid.data(), items.size()));

  std::vector<T> kept = out.read();
  const size_t size = count.read()[0];
  if (size > kept.size()) throw std::runtime_error("count is " + std::to_string(size));
  EXPECT_TRUE(std::all_of(kept.data() + size, kept.data() + kept.size(),
                          [](T item) { return item == kUnwritten<T>; }));
  kept.resize(size);
  return kept;
}

template <class T>
void expect_right(Random& random, size_t n, size_t odds, unsigned options, Placement at = {}) {
  const auto items = random.bits<T>(n);
  const auto flags = random.flags(n, odds);
  EXPECT_TRUE(
      same_bits(compact(items, flags, options, at), reference::compact(items, flags, options)))
      << describe(n, CUDPP_ADD, options, at) << ", one in " << odds;
}

template <class T>
class Compact : public testing::Test {};
TYPED_TEST_SUITE(Compact, ItemTypes, );

TYPED_TEST(Compact, EveryDensityAndDirectionAroundSmallTiles) {
  Random random;
  for (const size_t odds : kOddsOfKeeping) {
    for (const unsigned options : kDirections) {
      for (const size_t n : small_sizes(kTuning)) expect_right<TypeParam>(random, n, odds, options);
    }
  }
}

TYPED_TEST(Compact, AroundGroupsAndLargeTiles) {
  Random random;
  size_t turn = 0;
  for (const size_t n : large_sizes(kTuning)) {
    expect_right<TypeParam>(random, n, 1 + random.below(3), kDirections[turn++ % 2]);
  }
}

TYPED_TEST(Compact, RandomSizesAndPlacements) {
  Random random;
  for (size_t i = 0; i < scaled(30, 100); ++i) {
    expect_right<TypeParam>(random, random.size(scaled(200'000, 3'000'000)),
                            random.pick(kOddsOfKeeping), random.pick(kDirections),
                            Placement::draw(random));
  }
}

TEST(CompactRules, BackwardReversesThePackedResult) {
  EXPECT_EQ(compact<int>({1, 2, 3, 4}, {7, 0, 1, 1}, 0), (std::vector{1, 3, 4}));
  EXPECT_EQ(compact<int>({1, 2, 3, 4}, {7, 0, 1, 1}, CUDPP_OPTION_BACKWARD),
            (std::vector{4, 3, 1}));
}

TEST(CompactRules, NoItemsStoreACountOfZero) { EXPECT_TRUE(compact<int>({}, {}, 0).empty()); }

}  // namespace
}  // namespace tests
