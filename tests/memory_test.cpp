#include "fixtures.hpp"
#include "refusal.hpp"

namespace tests {
namespace {

TEST(Memory, CopiesInEveryDirection) {
  const auto items = Random().bits<unsigned>(1001);
  const Array<unsigned> first(items);
  const Output<unsigned> second(items.size(), 1);
  EXPECT_EQ(reinterpret_cast<std::uintptr_t>(first.data()) % 256, 0U);
  check(cudppMemcpy(second.data(), first.data(), first.bytes()));
  check(cudppSynchronize());
  EXPECT_EQ(second.read(), items);
}

TEST(Memory, NoBytesAreANullPointer) {
  void* pointer = &pointer;
  EXPECT_EQ(cudppMalloc(&pointer, 0), CUDPP_SUCCESS);
  EXPECT_EQ(pointer, nullptr);
  EXPECT_EQ(cudppMemcpy(nullptr, nullptr, 0), CUDPP_SUCCESS);
  EXPECT_EQ(cudppFree(nullptr), CUDPP_SUCCESS);
}

TEST(Memory, TooManyBytesFailAndDoNotSpoilTheNextCall) {
  for (const size_t bytes : {size_t{1} << 50, ~size_t{0}}) {
    void* pointer = &pointer;
    EXPECT_TRUE(failed(cudppMalloc(&pointer, bytes), CUDPP_ERROR_UNKNOWN, std::to_string(bytes)));
    EXPECT_EQ(pointer, nullptr);
  }
  const Output<int> data(std::vector{1, 2});
  check(cudppScan(Plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0}, 2).handle(), data.data(), data.data(),
                  2));
  EXPECT_EQ(data.read(), (std::vector{1, 3}));
}

TEST(Memory, RefusesForeignFreedAndNullPointers) {
  int local = 0;
  void* pointer = nullptr;
  check(cudppMalloc(&pointer, 4));
  EXPECT_TRUE(refused(cudppMemcpy(pointer, nullptr, 4), "from is null"));
  EXPECT_TRUE(refused(cudppMemcpy(nullptr, pointer, 4), "to is null"));
  check(cudppFree(pointer));
  EXPECT_TRUE(refused(cudppFree(pointer), "already freed"));
  EXPECT_TRUE(refused(cudppFree(&local), "not from cudppMalloc"));
  EXPECT_TRUE(refused(cudppMalloc(nullptr, 4), "pointer is null"));
}

TEST(DeviceName, IsCutToFit) {
  std::array<char, 5> name{'x', 'x', 'x', 'x', 'x'};
  check(cudppGetCurrentDeviceName(name.data(), 4));
  EXPECT_EQ(name.data(), support::device_name().substr(0, 3));
  EXPECT_EQ(name[4], 'x');
  EXPECT_TRUE(refused(cudppGetCurrentDeviceName(name.data(), 0), "size is 0"));
  EXPECT_TRUE(refused(cudppGetBackend(nullptr), "backend is null"));
}

}  // namespace
}  // namespace tests
