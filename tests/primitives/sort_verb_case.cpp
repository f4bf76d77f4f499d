#include "primitives/sort_verb_case.hpp"

#include <cmath>
#include <numeric>

namespace tests {
namespace {

using Carries = SortVerbCase::Carries;

bool has_indices(const SortVerbCase& sort) { return sort.carries >= Carries::kIndices; }

struct Expected {
  Keys keys;
  Keys carried;
};

// Given what the outputs hold at first.
Expected serial_sort(const SortVerbCase& sort, const Keys& values, Expected outputs) {
  const Keys ranks = ranks_of(sort);
  std::vector<size_t> order;
  for (const auto& [begin, end] : segments_of(sort)) {
    order.resize(end - begin);
    std::iota(order.begin(), order.end(), begin);
    std::ranges::stable_sort(order, {}, [&](size_t i) { return ranks[i]; });
    const size_t first = sort.shape == CUDPP_SHAPE_ROWS ? begin : 0;
    for (size_t i = begin; i < end; ++i) {
      const size_t from = order[i - begin];
      if (sort.carries != Carries::kIndicesAlone) outputs.keys[i] = sort.keys[from];
      if (sort.carries != Carries::kNothing)
        outputs.carried[i] = has_indices(sort) ? from - first : values[from];
    }
  }
  return outputs;
}

}  // namespace

std::vector<Stretch> segments_of(const SortVerbCase& sort) {
  const size_t most = sort.counted.value_or(~size_t{0});
  if (sort.shape == CUDPP_SHAPE_WHOLE) return {{0, std::min(most, sort.keys.size())}};
  std::vector<Stretch> segments;
  for (size_t i = 0; i < sort.rows; ++i)
    segments.emplace_back(i * sort.pitch, i * sort.pitch + sort.length);
  for (size_t i = 0; i + 1 < sort.offsets.size() && i < most; ++i)
    segments.emplace_back(sort.offsets[i], sort.offsets[i + 1]);
  return segments;
}

Keys ranks_of(const SortVerbCase& sort) {
  const NumberType& type = *sort.type;
  const std::uint64_t sign = std::uint64_t{1} << (8 * type.bytes - 1);
  const std::uint64_t infinity = sign - (std::uint64_t{1} << type.fraction_bits);
  Keys ranks = sort.keys;
  for (std::uint64_t& rank : ranks) {
    const std::uint64_t magnitude = rank & (sign - 1);
    const bool is_negative = (rank & sign) != 0;
    if (!type.is_float()) {
      rank = magnitude + (is_negative == (type.kind == NumberType::Kind::kSigned) ? 0 : sign);
    } else if (sort.bits) {
      rank = is_negative ? sign - 1 - magnitude : sign + magnitude;
    } else {
      rank = magnitude > infinity ? ~std::uint64_t{0}
             : is_negative        ? sign - magnitude
                                  : sign + magnitude;
    }
    if (sort.bits) rank = rank << (64 - sort.bits->end) >> (64 - sort.bits->end + sort.bits->begin);
    if (sort.descending) rank = ~rank;
  }
  return ranks;
}

std::string describe(const SortVerbCase& sort) {
  return (testing::Message() << sort.type->name << ", n " << sort.keys.size() << ", carries "
                             << static_cast<int>(sort.carries) << " of " << sort.carried_bytes
                             << ", by bits " << sort.bits.has_value() << ", descending "
                             << sort.descending << ", rows " << sort.rows << " x " << sort.length
                             << ", pitch " << sort.pitch << ", offsets " << sort.offsets.size()
                             << ", in place " << sort.at.in_place)
      .GetString();
}

CUDPPType integer_of(size_t bytes) { return bytes == 4 ? CUDPP_INT32 : CUDPP_INT64; }

CoveredKeys::CoveredKeys(const SortVerbCase& sort)
    : keys_(packed(sort.keys, sort.type->bytes), sort.at.in * sort.type->bytes),
      offsets_(packed(sort.offsets, sort.offset_bytes)),
      count_({sort.counted.value_or(0)}) {
  const size_t n = sort.keys.size();
  const size_t* on_device = sort.counted ? count_.data() : nullptr;
  extent_ = whole(n, on_device);
  if (sort.shape == CUDPP_SHAPE_ROWS)
    extent_ = {sizeof extent_, sort.length, nullptr, sort.rows, sort.pitch, nullptr, nullptr, 0};
  if (sort.shape == CUDPP_SHAPE_SEGMENTS)
    extent_ = {sizeof extent_,  n,         nullptr, sort.offsets.size() - 1, 0,
               offsets_.data(), on_device, 0};
}

CUDPPScratch any_scratch(Random& random) {
  return random.pick(
      std::array{CUDPP_SCRATCH_OWNED, CUDPP_SCRATCH_BORROWED, CUDPP_SCRATCH_MOSTLY_BORROWED});
}

void with_plan(const CUDPPPlanInfo& info,
               const std::function<void(CUDPPHandle, const CUDPPCallInfo*)>& use) {
  const Plan plan(info);
  const bool borrows = info.scratch != CUDPP_SCRATCH_OWNED;
  const size_t lent_bytes = borrows ? required_scratch(plan) : 0;
  const Output<unsigned char> scratch(lent_bytes, 3);
  const CUDPPCallInfo lent{sizeof lent, borrows ? scratch.data() : nullptr, lent_bytes};
  use(plan.handle(), &lent);
  static_cast<void>(scratch.read());  // For its guards.
}

CUDPPPlanInfo SortVerbCase::info() const {
  CUDPPPlanInfo info = plan_info(CUDPP_SORT_RADIX, type->type,
                                 shape == CUDPP_SHAPE_ROWS ? rows * length : keys.size());
  if (carries != Carries::kNothing)
    (has_indices(*this) ? info.indexType : info.valueType) = integer_of(carried_bytes);
  if (carries == Carries::kIndices && !borrows) info.promise = CUDPP_WITH_KEY_OUTPUT;
  if (descending) info.order = CUDPP_LARGEST_FIRST;
  if (bits) {
    info.keyOrder = CUDPP_BY_BITS;
    info.beginBit = bits->begin;
    info.endBit = bits->end;
  }
  info.shape = shape;
  info.maxSegments = offsets.empty() ? rows : offsets.size() - 1;
  if (shape == CUDPP_SHAPE_SEGMENTS) info.offsetType = integer_of(offset_bytes);
  if (borrows) info.scratch = CUDPP_SCRATCH_BORROWED;
  return info;
}

void expect_sorted(const SortVerbCase& sort, const std::function<void(const SortArguments&)>& run,
                   bool is_specified) {
  SCOPED_TRACE(describe(sort));
  const size_t n = sort.keys.size();
  const size_t key_bytes = sort.type->bytes;
  const bool has_values = sort.carries == Carries::kValues;
  Keys values(n);
  for (std::uint64_t i = 0; i < n; ++i) values[i] = ~i << 32 | (i + 5);
  const Expected before{sort.at.in_place ? sort.keys : Keys(n, 77),
                        sort.at.in_place && has_values ? values : Keys(n, 77)};

  const CoveredKeys keys_in(sort);
  const Input<unsigned char> values_in(packed(values, sort.carried_bytes));
  const Output<unsigned char> keys(packed(before.keys, key_bytes), sort.at.out * key_bytes);
  const Output<unsigned char> carried(packed(before.carried, sort.carried_bytes),
                                      sort.at.flags * sort.carried_bytes);
  run({sort.carries != Carries::kIndicesAlone ? keys.data() : nullptr,
       sort.carries != Carries::kNothing ? carried.data() : nullptr,
       sort.at.in_place ? keys.data() : keys_in.data(),
       !has_values        ? nullptr
       : sort.at.in_place ? carried.data()
                          : values_in.data(),
       keys_in.extent()});

  const Bytes sorted_keys = keys.read();
  const Bytes sorted_carried = carried.read();
  if (!is_specified) return;
  const Expected expected = serial_sort(sort, values, before);
  EXPECT_TRUE(same_bits(sorted_keys, packed(expected.keys, key_bytes)));
  EXPECT_TRUE(same_bits(sorted_carried, packed(expected.carried, sort.carried_bytes)));
}

void expect_sorted(const SortVerbCase& sort, bool is_specified) {
  with_plan(sort.info(), [&](CUDPPHandle plan, const CUDPPCallInfo* lent) {
    const auto run = [&](const SortArguments& at) {
      check(cudppRunSort(plan, at.keys_out, has_indices(sort) ? nullptr : at.carried_out,
                         has_indices(sort) ? at.carried_out : nullptr, at.keys, at.values,
                         &at.extent, lent));
    };
    expect_sorted(sort, run, is_specified);
  });
}

SortVerbCase random_sort(Random& random, const NumberType& type, size_t n) {
  const SortCase plain = random_sort(random, {CUDPP_UINT, type.bytes, nullptr}, n);
  SortVerbCase sort{&type, plain.keys, static_cast<Carries>(random.below(4)),
                    4 + 4 * random.below(2), plain.bits.descending};
  if (random.one_in(3)) {
    for (std::uint64_t& key : sort.keys) key >>= random.below(8 * type.bytes);
  }
  if (type.is_float() && random.one_in(2)) {
    const std::uint64_t sign = std::uint64_t{1} << (8 * type.bytes - 1);
    const std::uint64_t infinity = sign - (std::uint64_t{1} << type.fraction_bits);
    const std::array special{std::uint64_t{0}, std::uint64_t{1}, infinity, infinity + 1, sign - 1};
    const size_t odds = random.size(1000);
    for (std::uint64_t& key : sort.keys) {
      if (random.one_in(odds)) key = random.pick(special) + sign * random.below(2);
    }
  }
  const int end = std::min(plain.bits.end, static_cast<int>(8 * type.bytes));
  if (random.one_in(3) && plain.bits.begin != end) sort.bits = {plain.bits.begin, end};
  sort.at = plain.at;
  sort.borrows = random.one_in(2);
  return sort;
}

void cut_into_rows(Random& random, SortVerbCase& sort, size_t length) {
  sort.shape = CUDPP_SHAPE_ROWS;
  sort.length = length;
  sort.pitch = length + random.below(2) * random.size(40);
  sort.rows = (sort.keys.size() - length) / sort.pitch + 1;
}

void cut_into_segments(Random& random, SortVerbCase& sort,
                       const std::function<size_t()>& next_length) {
  sort.shape = CUDPP_SHAPE_SEGMENTS;
  sort.offset_bytes = 4 + 4 * random.below(2);
  const size_t n = sort.keys.size();
  const size_t end = n - random.below(2) * random.below(n / 8 + 1);
  sort.offsets = {random.below(2) * random.below(n / 8 + 1)};
  while (sort.offsets.back() != end)
    sort.offsets.push_back(std::min<size_t>(sort.offsets.back() + next_length(), end));
  if (random.one_in(4)) sort.counted = random.below(sort.offsets.size() + 1);
}

void spoil_offsets(Random& random, SortVerbCase& sort) {
  const size_t odds = random.size(50);
  for (std::uint64_t& offset : sort.offsets) {
    if (random.one_in(odds))
      offset = random.one_in(5) ? ~offset : random.below(sort.keys.size() + 100);
  }
}

void put_in_order(SortVerbCase& sort) {
  const Keys ranks = ranks_of(sort);
  std::vector<size_t> order(ranks.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t i) { return ranks[i]; });
  std::ranges::transform(order, sort.keys.begin(),
                         [keys = sort.keys](size_t i) { return keys[i]; });
}

}  // namespace tests
