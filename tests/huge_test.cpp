// More items than 32 bits can count, on a real GPU that has the memory.
#include "client_driver.hpp"
#include "fixtures.hpp"

namespace tests {
namespace {

constexpr size_t kItems = (size_t{1} << 32) + 12'345;
constexpr size_t kPeriod = 1'000'003;  // Odd, so that an index that wraps finds a different item.
constexpr size_t kWindow = 20'000;     // The last items, on both sides of 2^32.

template <class T>
Array<T> repeated(const std::vector<T>& period) {
  Array<T> array(kItems);
  array.write(period);
  for (size_t done = period.size(); done < kItems; done *= 2) {
    check(
        cudppMemcpy(array.data() + done, array.data(), std::min(done, kItems - done) * sizeof(T)));
  }
  return array;
}

template <class T>
std::vector<T> window(const Array<T>& array) {
  std::vector<T> items(kWindow);
  check(cudppMemcpy(items.data(), array.data() + kItems - kWindow, kWindow * sizeof(T)));
  return items;
}

class Huge : public testing::Test {
 protected:
  using Byte = unsigned char;

  void SetUp() override {
    if (!support::on_gpu() || is_emulated() || free_device_bytes() < 7 * kItems) {
      GTEST_SKIP() << "Needs a GPU with 28 GiB free";
    }
  }

  static Plan plan(CUDPPAlgorithm algorithm, unsigned options = 0) {
    return {{algorithm, CUDPP_ADD, CUDPP_UCHAR, options}, kItems};
  }

  std::vector<Byte> last_sums() const {
    const auto sums = reference::scan(period, CUDPP_ADD, 0);
    std::vector<Byte> last;
    for (size_t i = kItems - kWindow; i < kItems; ++i) {
      last.push_back(static_cast<Byte>(i / kPeriod * sums.back() + sums[i % kPeriod]));
    }
    return last;
  }

  std::vector<Byte> period = Random().bits<Byte>(kPeriod);
};

TEST_F(Huge, ScanAndReduce) {
  const auto data = repeated(period);
  const Output<Byte> total(1);
  check(cudppReduce(plan(CUDPP_REDUCE).handle(), total.data(), data.data(), kItems));
  check(cudppScan(plan(CUDPP_SCAN).handle(), data.data(), data.data(), kItems));
  EXPECT_TRUE(same_bits(window(data), last_sums()));
  EXPECT_EQ(total.read()[0], last_sums().back());
}

TEST_F(Huge, SegmentedScan) {
  const auto data = repeated(period);
  const auto flags = repeated(std::vector<unsigned>(kPeriod));
  check(cudppSegmentedScan(plan(CUDPP_SEGMENTED_SCAN).handle(), data.data(), data.data(),
                           flags.data(), kItems));
  EXPECT_TRUE(same_bits(window(data), last_sums()));
}

TEST_F(Huge, Compact) {
  const auto in = repeated(period);
  const auto valid = repeated(std::vector(kPeriod, 1U));
  const Array<Byte> out(kItems);
  const Output<size_t> count(1);
  check(cudppCompact(plan(CUDPP_COMPACT).handle(), out.data(), count.data(), in.data(),
                     valid.data(), kItems));
  EXPECT_EQ(count.read()[0], kItems);
  EXPECT_TRUE(same_bits(window(out), window(in)));
}

TEST_F(Huge, Sort) {
  std::vector<Byte> mostly_ones(kPeriod, 1);
  mostly_ones[0] = 2;
  const auto keys = repeated(mostly_ones);
  check(cudppSort(plan(CUDPP_SORT_RADIX, CUDPP_OPTION_KEYS_ONLY).handle(), keys.data(), nullptr, 8,
                  kItems));
  std::vector<Byte> expected(kWindow, 1);
  std::fill_n(expected.rbegin(), cudpp::ceil_div(kItems, kPeriod), 2);
  EXPECT_TRUE(same_bits(window(keys), expected));
}

TEST_F(Huge, Rand) {
  const Array<unsigned> words(kItems);
  check(cudppRand(plan(CUDPP_RAND_MD5).handle(), words.data(), kItems));
  std::vector<unsigned> expected;
  for (size_t i = kItems - kWindow; i < kItems; ++i) {
    expected.push_back(reference::rand_group(0, kItems, i / 4)[i % 4]);
  }
  EXPECT_TRUE(same_bits(window(words), expected));
}

}  // namespace
}  // namespace tests
