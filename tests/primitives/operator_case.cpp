#include "primitives/operator_case.hpp"

#include "harness/verbs.hpp"

namespace tests {
namespace {

// A running result, with room for an operator to read and write it as words.
class Product {
 public:
  Product(const AffineMaps& maps, const Bytes& start) : maps_(maps) {
    std::memcpy(words_.data(), start.data(), start.size());
  }

  void take(const Bytes& items, size_t index) {
    const Product left = *this;
    Product right = *this;
    std::memcpy(right.words_.data(), &items[index * maps_.bytes()], maps_.bytes());
    maps_.on_cpu(words_.data(), left.words_.data(), right.words_.data());
  }

  void put(Bytes& items, size_t index) const {
    std::memcpy(&items[index * maps_.bytes()], words_.data(), maps_.bytes());
  }

 private:
  const AffineMaps& maps_;
  std::array<std::uint64_t, 4> words_{};
};

// It starts a few items past an aligned address.
PaddedArray placed(Random& random, const AffineMaps& maps, const Bytes& items) {
  return {
      items.data(), items.size() / maps.bytes(), {Bytes(maps.bytes(), 113), random.below(4), 4}};
}

CUDPPPlanInfo info_with(CUDPPHandle op, CUDPPAlgorithm algorithm) {
  CUDPPPlanInfo info = plan_info(algorithm, CUDPP_TYPE_DEFAULT, 0);
  info.userOperator = op;
  return info;
}

}  // namespace

std::vector<AffineMaps> AffineMaps::assorted() {
  return {of<std::uint8_t, 2>(),  of<std::uint8_t, 3>(),  of<std::uint16_t, 2>(),
          of<std::uint16_t, 3>(), of<std::uint32_t, 2>(), of<std::uint32_t, 3>(),
          of<std::uint64_t, 2>(), of<std::uint32_t, 5>(), of<std::uint64_t, 3>(),
          of<std::uint32_t, 8>()};
}

std::string AffineMaps::source() const {
  return "#include <cstdint>\nusing Word = std::uint" + std::to_string(8 * word_bytes) + "_t;\n" +
         "constexpr int kWords = " + std::to_string(words) + R"(;
struct Map { Word words[kWords]; };
Map combine(const Map& first, const Map& second) {
  Map both;
  for (int i = 0; i < kWords; ++i)
    both.words[i] = 1U * first.words[i] * second.words[0] + (i != 0 ? second.words[i] : 0);
  return both;
})";
}

Bytes AffineMaps::identity() const {
  Bytes item(bytes());
  item.at(0) = 1;
  return item;
}

Bytes AffineMaps::draw(Random& random, size_t n) const {
  Bytes items = random.bits<unsigned char>(n * bytes());
  for (size_t i = 0; i < n; ++i) items[i * bytes()] |= 1;
  return items;
}

std::shared_ptr<const CUDPPHandle> AffineMaps::create() const {
  const std::string text = source();
  const Bytes one = identity();
  const CUDPPOperatorInfo info{sizeof info, bytes(), one.data(), text.c_str(), on_cpu};
  CUDPPHandle op = 0;
  check(cudppCreateOperator(&op, &info));
  return {new CUDPPHandle(op), [](const CUDPPHandle* made) {
            cudppDestroyOperator(*made);
            delete made;
          }};
}

void expect_maps_scanned(Random& random, const AffineMaps& maps, const Grouping& grouping) {
  const auto op = maps.create();
  CUDPPPlanInfo info = info_with(*op, CUDPP_SCAN);
  if (random.one_in(2)) info.direction = CUDPP_DIRECTION_BACKWARD;
  if (random.one_in(2)) info.mode = CUDPP_MODE_EXCLUSIVE;
  const bool has_initial = random.one_in(2);
  const bool in_place = random.one_in(3);
  SCOPED_TRACE(describe(grouping, "direction " + std::to_string(info.direction) + ", mode " +
                                      std::to_string(info.mode)));
  const Bytes start = has_initial ? maps.draw(random, 1) : maps.identity();
  const Bytes items = maps.draw(random, grouping.items);
  Bytes expected = in_place ? items : Bytes(items.size(), 7);
  const PaddedArray in = placed(random, maps, items);
  const PaddedArray out = placed(random, maps, expected);
  run_over(random, grouping, info,
           [&](CUDPPHandle plan, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
             return cudppRunScan(plan, out.data(), (in_place ? out : in).data(),
                                 has_initial ? start.data() : nullptr, extent, lent);
           });

  for (const Grouping::Group& group : grouping.groups()) {
    Product product(maps, start);
    for (size_t i = 0; i < group.count; ++i) {
      const size_t index =
          group.first + (info.direction != 0 ? group.count - 1 - i : i) * group.step;
      if (info.mode != 0) product.put(expected, index);
      product.take(items, index);
      if (info.mode == 0) product.put(expected, index);
    }
  }
  EXPECT_TRUE(same_bits(out.read(), expected));
}

void expect_maps_reduced(Random& random, const AffineMaps& maps, const Grouping& grouping) {
  SCOPED_TRACE(describe(grouping, "a reduce"));
  const bool has_initial = random.one_in(2);
  const Bytes start = has_initial ? maps.draw(random, 1) : maps.identity();
  const Bytes items = maps.draw(random, grouping.items);
  Bytes expected(grouping.most_results() * maps.bytes(), 7);
  const PaddedArray in = placed(random, maps, items);
  const PaddedArray out = placed(random, maps, expected);
  const auto op = maps.create();
  run_over(random, grouping, info_with(*op, CUDPP_REDUCE),
           [&](CUDPPHandle plan, const CUDPPExtent* extent, const CUDPPCallInfo* lent) {
             return cudppRunReduce(plan, out.data(), in.data(),
                                   has_initial ? start.data() : nullptr, extent, lent);
           });

  for (size_t number = 0; const Grouping::Group& group : grouping.groups()) {
    Product product(maps, start);
    for (size_t i = 0; i < group.count; ++i) product.take(items, group.first + i * group.step);
    product.put(expected, number++);
  }
  EXPECT_TRUE(same_bits(out.read(), expected));
}

void expect_maps_reduced_by_key(Random& random, const AffineMaps& maps, size_t n) {
  const Bytes items = maps.draw(random, n);
  Bytes expected(items.size(), 7);
  const PaddedArray values = placed(random, maps, items);
  const PaddedArray results = placed(random, maps, expected);
  Words keys;
  size_t runs = 0;
  for (; keys.size() < n; ++runs) {
    Product product(maps, maps.identity());
    for (size_t left = std::min(random.size(random.size(n)), n - keys.size()); left != 0; --left) {
      product.take(items, keys.size());
      keys.push_back(static_cast<unsigned>(runs % 3));
    }
    product.put(expected, runs);
  }

  const auto op = maps.create();
  CUDPPPlanInfo info = plan_info(CUDPP_RUNS, CUDPP_UINT32, n);
  info.userOperator = *op;
  const Input<unsigned> in(keys);
  const Output<size_t> count(1);
  const CUDPPRunOutputs out{sizeof out, nullptr,        nullptr,     nullptr,
                            nullptr,    results.data(), count.data()};
  const CUDPPExtent extent = whole(n);
  check(cudppRunRuns(Plan(info).handle(), &out, in.data(), values.data(), &extent, nullptr));
  EXPECT_EQ(count.read()[0], runs);
  EXPECT_TRUE(same_bits(results.read(), expected));
}

}  // namespace tests
