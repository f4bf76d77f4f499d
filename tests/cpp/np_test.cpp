// cudpp::np.
#include <gmock/gmock.h>

#include <cmath>
#include <limits>

#include "harness/cpp_checks.hpp"

namespace cpp_tests {
namespace {

namespace np = cudpp::np;
using cudpp::Buffer;
using cudpp::Op;

TEST(NumPyCalls, ScanAndReduceWidenAndTakeAnInitialValue) {
  const cudpp::Stream stream;
  const Buffer<std::int8_t> items{100, 100, -1};
  Buffer<std::int64_t> sums(3);
  np::inclusive_scan(items, sums);
  EXPECT_TRUE(holds(sums, {100, 200, 199}));
  np::exclusive_scan(items, sums, Op::multiply, stream, 2);
  EXPECT_TRUE(holds(sums, {2, 200, 20'000}));
  EXPECT_EQ(np::reduce(items), -57);
  EXPECT_EQ(np::reduce<std::int64_t>(items, Op::add, stream, 1), 200);
  EXPECT_EQ(np::reduce<std::int64_t>(Buffer<bool>{true, false, true}), 2);
  EXPECT_TRUE(throws([&] { np::reduce(items, Op::add, {}, 300); }, "300 does not fit"));
}

TEST(NumPyCalls, DifferFromTheReleasedOnesOnlyInTheirRules) {
  const Buffer<float> infinite{HUGE_VALF, HUGE_VALF};
  EXPECT_EQ(np::reduce(infinite, Op::min), HUGE_VALF);
  EXPECT_EQ(cudpp::reduce(infinite, Op::min), std::numeric_limits<float>::max());
}

TEST(NumPyCalls, TakeShortFloats) {
  const Buffer<np::Half> halves{{0x3C00}, {0x4000}};
  const Buffer<np::BFloat16> bfloats{{0x3F80}, {0x4000}};
  EXPECT_EQ(np::reduce<float>(halves), 3);
  EXPECT_EQ(np::reduce(bfloats, Op::add, {}, np::BFloat16{0x3F80}).bits, 0x4080);
  static_assert(np::type_of<__half>() == CUDPP_FLOAT16 &&
                np::type_of<__nv_bfloat16>() == CUDPP_BFLOAT16);
}

TEST(NumPyCalls, CompactPartitionAndFindIndices) {
  const Buffer<int> items{5, 6, 7};
  const Buffer<bool> mask{true, false, true};
  Buffer<int> kept{0, 0, 0};
  Buffer<int> rejected{0, 0, 0};
  Buffer<std::int64_t> indices{9, 9, 9};
  EXPECT_EQ(np::compact_if(items, cudpp::Compare::greater, 6, kept), 1U);
  EXPECT_TRUE(holds(kept, {7, 0, 0}));
  EXPECT_EQ(np::compact(items, mask, kept), 2U);
  EXPECT_TRUE(holds(kept, {5, 7, 0}));
  EXPECT_EQ(np::partition(items, Buffer<unsigned>{0, 1, 0}, kept, rejected), 1U);
  EXPECT_TRUE(holds(kept, {6, 7, 0}) && holds(rejected, {5, 7, 0}));
  EXPECT_EQ(np::nonzero(mask, indices), 2U);
  EXPECT_TRUE(holds(indices, {0, 2, 9}));
  EXPECT_TRUE(throws([&] { np::compact(items, mask, {}); }, "kept has 0 items, but needs 3"));
  EXPECT_TRUE(throws([&] { np::compact(items, mask.span(0, 2), kept); }, "flags has 2 items"));
  EXPECT_TRUE(throws([&] { np::compact(items.span(0, 0), mask, kept); }, "in has 0 items"));
}

TEST(NumPyCalls, RunOnHostMemoryWhereverTheThreadWorks) {
  std::vector<int> items{1, 2, 3};
  const cudpp::Span span(items.data(), items.size());
  np::inclusive_scan(span, span, Op::add, np::Place::cpu);
  EXPECT_EQ(items, (std::vector{1, 3, 6}));
  EXPECT_EQ(np::reduce(span, Op::add, np::Place::cpu), 10);
}

TEST(NumPyPlans, ShareLentScratchAndPassACountOnTheDevice) {
  constexpr std::size_t kItems = 10'000;
  Buffer<int> items(kItems);
  Buffer<int> kept(kItems);
  Buffer<std::size_t> count(1);
  Buffer<std::int64_t> total(1);
  np::CompactPlan<int> compact(kItems, cudpp::Compare::less, {}, np::Scratch::borrowed);
  np::ReducePlan<int, std::int64_t> reduce(kItems, Op::add, {}, np::Scratch::borrowed);
  Buffer<std::byte> scratch(std::max(compact.required_scratch(), reduce.required_scratch()));
  cudpp::sequence(items);
  compact.run(items, 5000, {kept, {}, {}, count}, scratch);
  reduce.run(kept, total, {np::Extent::counted(count, kItems), scratch});
  EXPECT_TRUE(holds(total, {4999 * 5000 / 2}));
}

TEST(NumPyCalls, SortAWholeArrayRowsOrSegments) {
  const Buffer<float> keys{3, 1, 2, 1, -5};
  Buffer<float> sorted(5);
  Buffer<int> values{0, 1, 2, 3, 4};
  Buffer<std::int64_t> indices(5);
  np::sort(keys, sorted, cudpp::Order::descending);
  EXPECT_TRUE(holds(sorted, {3, 2, 1, 1, -5}));
  np::sort_pairs(keys, values, sorted, values, {}, np::Extent::rows(2, 2, 3));
  EXPECT_TRUE(holds(sorted, {1, 3, 1, -5, 1}) && holds(values, {1, 0, 2, 4, 3}));
  const Buffer<int> offsets{0, 3, 3, 5};
  np::argsort(keys, indices, {}, np::Extent::segments(offsets, 5));
  EXPECT_TRUE(holds(indices, {1, 2, 0, 4, 3}));
  np::sort(values, values, {cudpp::Order::ascending, cudpp::Bits(0, 1)});
  EXPECT_TRUE(holds(values, {0, 2, 4, 1, 3}));
  EXPECT_TRUE(throws([&] { np::argsort(keys, indices.span(0, 4)); }, "indices has 4 items"));

  np::ArgsortPlan<float> plan(np::Limits::of_segments<std::int64_t>(3, 5));
  EXPECT_TRUE(throws([&] { plan.run(keys, indices); }, "needs Extent::segments"));
  EXPECT_TRUE(throws([&] { plan.run(keys, indices, {}, np::Extent::segments(offsets, 5)); },
                     "not of the type that was planned"));
}

TEST(NumPyCalls, SelectTheFirstKOrOne) {
  const Buffer<float> keys{3, 1, 7, 3, -5, 2};
  Buffer<float> best(4);
  Buffer<int> indices(4);
  np::top_k(keys, 4, best, indices, cudpp::Order::descending);
  EXPECT_TRUE(holds(best, {7, 3, 3, 2}) && holds(indices, {2, 0, 3, 5}));
  np::top_k(keys, 1, best, {}, cudpp::Order::ascending);
  EXPECT_TRUE(holds(best, {-5, 3, 3, 2}));
  np::top_k(keys, 2, best, indices, cudpp::Order::ascending, np::Extent::rows(2, 3));
  EXPECT_TRUE(holds(best, {1, 3, -5, 2}) && holds(indices, {1, 0, 1, 2}));
  EXPECT_TRUE(throws([&] { np::top_k(keys, 3, best, indices, {}, np::Extent::rows(2, 3)); },
                     "keys_out has 4 items"));

  EXPECT_EQ(np::kth_smallest(keys, 1), 1);
  EXPECT_EQ(np::kth_smallest(keys, np::Kth::median()), 2);
  EXPECT_EQ(np::kth_smallest(keys, np::Kth::quantile(0.5, 1)), 3);
  EXPECT_TRUE(throws([&] { np::kth_smallest(keys, -1); }, "-1 does not fit"));
  const Buffer<int> offsets{0, 3, 3, 4, 6};
  np::kth_smallest(keys, np::Kth::median(), best, np::Extent::segments(offsets, 6));
  EXPECT_TRUE(holds(best, {3, HUGE_VALF, 3, -5}));
}

TEST(NumPyCalls, SearchAndMerge) {
  const Buffer<int> odd{1, 3, 3};
  const Buffer<int> other{0, 3};
  Buffer<std::int64_t> places(2);
  np::search(odd, other, places);
  EXPECT_TRUE(holds(places, {0, 1}));
  np::search(odd, other, places, {np::Bound::upper, np::Queries::sorted});
  EXPECT_TRUE(holds(places, {0, 3}));
  EXPECT_TRUE(throws([&] { np::search(other, odd, places); }, "indices has 2 items"));

  Buffer<int> keys(5);
  Buffer<double> values(5);
  np::merge_pairs(odd, Buffer<double>{1, 2, 3}, other, Buffer<double>{4, 5}, keys, values);
  EXPECT_TRUE(holds(keys, {0, 1, 3, 3, 3}) && holds(values, {4, 1, 2, 3, 5}));
  np::merge(Buffer<int>{9, 2}, Buffer<int>{8, 7, 1}, keys, cudpp::Order::descending);
  EXPECT_TRUE(holds(keys, {9, 8, 7, 2, 1}));
  EXPECT_TRUE(throws([&] { np::merge(odd, odd, keys); }, "keys_out has 5 items"));

  const Buffer<std::size_t> count{1};
  np::MergePlan<int>(5).run(odd, other, keys, {np::Extent::counted(count, 3), {}});
  EXPECT_TRUE(holds(keys, {0, 1, 3, 2, 1}));
}

TEST(NumPyCalls, FoldEachRowSegmentOrColumn) {
  const Buffer<float> matrix{1, 5, 2, 4, 3, 6};
  Buffer<float> out(6);
  np::scan_each(matrix, out, np::Extent::columns(2, 3));
  EXPECT_TRUE(holds(out, {1, 5, 2, 5, 8, 8}));
  np::reduce_each(matrix, out, np::Extent::rows(2, 3), Op::max);
  EXPECT_TRUE(holds(out, {5, 6, 2, 5, 8, 8}));
  np::reduce_each(matrix, out, np::Extent::segments(Buffer<int>{0, 0, 4}, 6));
  EXPECT_TRUE(holds(out, {0, 12, 2, 5, 8, 8}));
  EXPECT_TRUE(throws([&] { np::reduce_each(matrix, out.span(0, 2), np::Extent::columns(2, 3)); },
                     "out has 2 items"));
  EXPECT_TRUE(throws([&] { np::ScanPlan<float>(6).run(matrix, out, np::Extent::columns(2, 3)); },
                     "Limits::of_columns"));

  EXPECT_EQ(np::index_of(matrix, Op::max), 5);
  EXPECT_EQ(np::dot(matrix, matrix), 91);
  EXPECT_EQ(np::dot<std::int64_t>(Buffer<std::int8_t>{-100, 100}, Buffer<std::int8_t>{100, 2}),
            -9800);
  np::recurrence(matrix, matrix, out, cudpp::Direction::backward, np::Extent::rows(3, 2));
  EXPECT_TRUE(holds(out, {6, 5, 10, 4, 21, 6}));
}

TEST(NumPyCalls, FindRunsCountAndScatter) {
  const Buffer<int> keys{2, 2, 0, 3, 3, 3};
  const Buffer<float> values{1, 2, 3, 4, 5, 6};
  Buffer<int> firsts(6);
  Buffer<float> sums(6);
  Buffer<std::int64_t> counts(6);
  EXPECT_EQ(np::unique(keys, firsts), 3U);
  EXPECT_THAT(firsts.span(0, 3).download(), testing::ElementsAreArray({2, 0, 3}));
  EXPECT_EQ(np::run_lengths(keys, firsts, counts), 3U);
  EXPECT_THAT(counts.span(0, 3).download(), testing::ElementsAreArray({2, 1, 3}));
  EXPECT_EQ(np::reduce_by_key(keys, values, firsts, sums), 3U);
  EXPECT_THAT(sums.span(0, 3).download(), testing::ElementsAreArray({3, 3, 15}));
  EXPECT_TRUE(throws([&] { np::unique(keys, firsts.span(0, 3)); }, "keys_out has 3 items"));

  np::histogram(keys, counts);
  EXPECT_TRUE(holds(counts, {1, 0, 2, 3, 0, 0}));
  np::histogram(values, counts.span(0, 2), np::Range{0, 5});
  EXPECT_THAT(counts.span(0, 2).download(), testing::ElementsAreArray({2, 3}));
  np::weighted_histogram(keys, values, sums);
  EXPECT_TRUE(holds(sums, {3, 0, 3, 15, 0, 0}));
  np::scatter(values, Buffer<int>{5, 4, -1, 2, 1, 0}, sums);
  EXPECT_TRUE(holds(sums, {6, 5, 4, 15, 2, 1}));
}

TEST(NumPyCalls, SolveSystemsAndSortSuffixes) {
  const Buffer<float> zeros{0, 0, 0, 0};
  const Buffer<float> ones{1, 1, 1, 1};
  Buffer<float> x{1, 3, 5, 7};
  np::solve_tridiagonal(ones, ones, zeros, x, x, np::Extent::rows(2, 2));
  EXPECT_TRUE(holds(x, {1, 2, 5, 2}));
  EXPECT_TRUE(
      throws([&] { np::solve_tridiagonal(ones.span(0, 3), ones, zeros, x, x); }, "below has 3"));

  Buffer<int> starts(4);
  np::suffix_array(Buffer<char>{'a', '\xE9', 'a', 'b'}, starts);
  EXPECT_TRUE(holds(starts, {2, 0, 3, 1}));
}

TEST(NumPyCalls, FindKeysInAHashTable) {
  const Buffer<int> keys{7, -1, 7};
  const Buffer<int> queries{-1, 0, 7};
  Buffer<std::int64_t> indices(3);
  np::HashTable<int>(keys).find(queries, {indices});
  EXPECT_TRUE(holds(indices, {1, -1, 0}));

  Buffer<float> values{1, 2, 3};
  Buffer<std::uint8_t> found(3);
  const np::HashTable<int, float> table(keys, values);
  table.find(queries, {values, found}, 9.F);
  EXPECT_TRUE(holds(values, {2, 9, 1}));
  EXPECT_TRUE(holds(found, {1, 0, 1}));
  EXPECT_TRUE(throws([&] { table.find(queries, {{}, found.span(0, 2)}); }, "found has 2 items"));
  EXPECT_TRUE(throws([&] { np::HashTable<int, float>{keys}; }, "must have integers"));
}

TEST(NumPyPlans, MultiplyByRowsTriplesAndTransposes) {
  const Buffer<std::int64_t> offsets{0, 2, 3};
  const Buffer<int> rows{0, 0, 1};
  const Buffer<int> columns{0, 2, 1};
  const Buffer<float> values{5, 2, 3};
  const Buffer<float> x{1, 10, 100};
  Buffer<float> y{1, 1, 1};
  np::Matrix<float>::from_rows(3, offsets, columns, values).multiply(x, y, 2, 1);
  EXPECT_TRUE(holds(y, {411, 61, 1}));

  auto turned = np::Matrix<float>::from_triples(2, 3, rows, columns, values,
                                                {np::Arrays::updatable, 0, true});
  EXPECT_EQ(std::pair(turned.rows(), turned.columns()), std::pair(size_t{3}, size_t{2}));
  turned.set_values(x);
  turned.multiply(values, y);
  EXPECT_TRUE(holds(y, {5, 200, 50}));
  EXPECT_TRUE(throws([&] { turned.multiply(x, y.span(0, 2)); }, "y has 2 items"));
  EXPECT_TRUE(throws([&] { np::Matrix<float>::from_rows(2, offsets, columns, values); }, "row 0"));
}

// The least value and its first index. Its items have padding.
CUDPP_OPERATOR(
    FirstLeast,

    struct Item {
      double value;
      int index;
    };

    static Item combine(Item a, Item b) { return b.value < a.value ? b : a; });

TEST(NumPyPlans, TakeTheCallersOwnOperator) {
  using Item = FirstLeast::Item;
  const auto indices = [](const Buffer<Item>& items) {
    std::vector<int> all;
    for (const Item& item : items.download()) all.push_back(item.index);
    return all;
  };
  const auto least = np::make_operator<FirstLeast>({std::numeric_limits<double>::infinity(), -1});
  const Buffer<Item> items{{3, 0}, {1, 1}, {2, 2}, {1, 3}};
  Buffer<Item> results(4);
  EXPECT_EQ(np::reduce(items, least).index, 1);
  np::inclusive_scan(items, results, least);
  EXPECT_EQ(indices(results), (std::vector{0, 1, 1, 1}));
  np::ScanPlan<Item>(4, least, cudpp::Mode::exclusive, cudpp::Direction::backward)
      .run(items, results);
  EXPECT_EQ(indices(results), (std::vector{3, 3, 3, -1}));
  np::RunsPlan<int, Item>(4, least).run(Buffer<int>{7, 7, 7, 8}, items, {{}, results});
  EXPECT_EQ(indices(results), (std::vector{1, 3, 3, -1}));
}

TEST(NumPyPlans, ScanRows) {
  Buffer<int> matrix{1, 2, 0, 3, 4};
  np::ScanPlan<int> plan(np::Limits::of_rows(2, 4));
  plan.run(matrix, matrix, np::Extent::rows(2, 2, 3), 10);
  EXPECT_TRUE(holds(matrix, {11, 13, 0, 13, 17}));
  EXPECT_TRUE(throws([&] { plan.run(matrix, matrix, np::Extent::rows(2, 2, 4)); }, "needs 6"));
  EXPECT_TRUE(throws([&] { plan.run(matrix, matrix); }, "needs Extent::rows"));
}

}  // namespace
}  // namespace cpp_tests
