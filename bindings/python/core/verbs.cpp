// The library's verbs on a framework's arrays. _core.pyi describes each.
#include <nanobind/stl/array.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>

#include "call.hpp"
#include "extents.hpp"

namespace cudpp::python {
namespace {

using nb::handle;

CUDPPOperator operator_of(handle name) {
  const auto wanted = nb::isinstance<nb::str>(name) ? nb::cast<std::string_view>(name) : "";
  if (wanted == "sum") return CUDPP_ADD;
  if (wanted == "prod") return CUDPP_MULTIPLY;
  if (wanted == "min") return CUDPP_MIN;
  if (wanted == "max") return CUDPP_MAX;
  raise_value_error("op must be 'sum', 'prod', 'min' or 'max', and not ", nb::repr(name).c_str());
}

// An operator on one type of item, with NumPy's type of result.
struct Fold {
  Fold(handle name, const Type& items) : op(operator_of(name)), result(items) {
    if (items.is_float() || op == CUDPP_MIN || op == CUDPP_MAX) return;
    result = items.kind == Type::Kind::UInt ? kUInt64 : kInt64;
  }

  CUDPPPlanInfo in(CUDPPPlanInfo info) const {
    info.op = op;
    info.resultType = result.in_library;
    return info;
  }

  // The library sees bools as bytes, so its least of none would be 255.
  const void* initial() const {
    static constexpr bool kTrue = true;
    return result == kBool && op == CUDPP_MIN ? &kTrue : nullptr;
  }

  CUDPPOperator op;
  Type result;
};

CUDPPDirection direction_of(handle reverse) {
  return is_true(reverse) ? CUDPP_DIRECTION_BACKWARD : CUDPP_DIRECTION_FORWARD;
}

CUDPPOrder order_of(handle largest_first) {
  return is_true(largest_first) ? CUDPP_LARGEST_FIRST : CUDPP_SMALLEST_FIRST;
}

nb::object scan(Call& call, handle x, handle op, handle axis, handle reverse, handle exclusive,
                handle segment_offsets) {
  const Array items = call.input("x", x);
  const Array offsets = call.optional_input("offsets", segment_offsets);
  const Cover cover = every_item(items, integer_of(axis), offsets);
  const Fold fold(op, items.type);
  CUDPPPlanInfo info = fold.in(cover.plan_for(CUDPP_SCAN));
  info.direction = direction_of(reverse);
  info.mode = is_true(exclusive) ? CUDPP_MODE_EXCLUSIVE : CUDPP_MODE_INCLUSIVE;
  const Array out = call.output(items, fold.result, items.shape);
  if (out.size() == 0) return call.result(out);
  call.run(info, items, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunScan(plan, out.data, items.data, fold.initial(), &cover.extent, lent);
  });
  return call.result(out);
}

nb::object recurrence(Call& call, handle a, handle b, handle axis, handle reverse) {
  const Array factors = call.input("a", a);
  const Array terms = call.input("b", b);
  check_same_shape(terms, factors);
  check_same_type(terms, factors);
  if (!terms.type.is_float()) raise_type_error("a recurrence takes floats, not ", terms.type.name);
  const Cover cover = along_axis(terms, integer_of(axis));
  CUDPPPlanInfo info = cover.plan_for(CUDPP_RECURRENCE);
  info.direction = direction_of(reverse);
  const Array out = call.output(terms, terms.type, terms.shape);
  if (out.size() == 0) return call.result(out);
  call.run(info, terms, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunRecurrence(plan, out.data, factors.data, terms.data, nullptr, &cover.extent,
                              lent);
  });
  return call.result(out);
}

void reduce_to(void* out, Call& call, const Array& items, const Cover& cover, const Fold& fold) {
  call.run(fold.in(cover.plan_for(CUDPP_REDUCE)), items, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunReduce(plan, out, items.data, fold.initial(), &cover.extent, lent);
  });
}

nb::object reduce(Call& call, handle x, handle op, handle segment_offsets) {
  const Array items = call.input("x", x);
  const Array offsets = call.optional_input("offsets", segment_offsets);
  const Cover cover = offsets ? in_segments(items, offsets) : whole(items);
  const Shape shape = offsets ? Shape{cover.extent.rows} : Shape{};
  const Fold fold(op, items.type);
  const Array out = call.output(items, fold.result, shape);
  reduce_to(out.data, call, items, cover, fold);
  return call.result(out);
}

void check_may_wait(Call& call, handle x) {
  call.input("x", x);
  call.check_may_wait();
}

// As unsigned numbers the negative ones are the greatest, so one pass finds them too.
std::uint64_t bins_needed(Call& call, handle x) {
  const Array items = call.input("x", x);
  if (items.type.is_float()) raise_type_error("x must hold integers, and not ", items.type.name);
  check_one_dimension(items);
  call.check_may_wait();
  if (items.size() == 0) return 0;
  const bool is_signed = items.type.kind == Type::Kind::Int;
  Cover cover = whole(items);
  if (is_signed) cover.plan.itemType = CUDPPType(cover.plan.itemType - CUDPP_INT8 + CUDPP_UINT8);
  Fold greatest(nb::str("max"), items.type);
  greatest.result.in_library = cover.plan.itemType;
  Answer answer(call.device());
  reduce_to(answer.address(), call, items, cover, greatest);
  const std::uint64_t most = call.wait_for(answer);
  if (is_signed && most >> (8 * items.type.bytes - 1) != 0)
    raise_value_error("x must not have negative items");
  return std::max(most, most + 1);
}

nb::object sort(Call& call, handle x, handle carried, handle descending, handle segment_offsets,
                bool wants_keys, bool wants_indices) {
  const Array keys = call.input(carried.is_none() ? "x" : "keys", x);
  const Array values = call.optional_input("values", carried);
  const Array offsets = call.optional_input("offsets", segment_offsets);
  if (values) check_same_shape(values, keys);
  const Cover cover = every_item(keys, -1, offsets);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_SORT_RADIX);
  info.order = order_of(descending);
  info.valueType = values.type.in_library;
  if (wants_indices) info.indexType = CUDPP_INT64;
  if (wants_indices && wants_keys) info.promise = CUDPP_WITH_KEY_OUTPUT;
  const Array keys_out = wants_keys ? call.output(keys, keys.type, keys.shape) : Array{};
  const Array values_out = values ? call.output(values, values.type, keys.shape) : Array{};
  const Array indices = wants_indices ? call.output(keys, kInt64, keys.shape) : Array{};
  if (keys.size() != 0) {
    call.run(info, keys, [&](CUDPPHandle plan, Lent lent) {
      return cudppRunSort(plan, keys_out.data, values_out.data, indices.data, keys.data,
                          values.data, &cover.extent, lent);
    });
  }
  return nb::make_tuple(call.result(keys_out), call.result(values ? values_out : indices));
}

std::size_t checked_k(handle k, std::size_t end, std::size_t length) {
  const std::int64_t wanted = integer_of(k);
  if (wanted < 0 || static_cast<std::size_t>(wanted) >= end)
    raise_value_error("k = ", wanted, " is out of range for an axis of ", length, " items");
  return static_cast<std::size_t>(wanted);
}

nb::object top_k(Call& call, handle x, handle wanted, handle largest) {
  const Array keys = call.input("x", x);
  const Cover cover = along_axis(keys, -1);
  Shape shape = keys.shape;
  const std::size_t k = shape.back() = checked_k(wanted, shape.back() + 1, shape.back());
  CUDPPPlanInfo info = cover.plan_for(CUDPP_TOP_K);
  info.order = order_of(largest);
  info.maxK = k;
  const Array out = call.output(keys, keys.type, shape);
  const Array indices = call.output(keys, kInt64, shape);
  if (out.size() != 0) {
    call.run(info, keys, [&](CUDPPHandle plan, Lent lent) {
      return cudppRunTopK(plan, out.data, indices.data, keys.data, k, &cover.extent, lent);
    });
  }
  return nb::make_tuple(call.result(out), call.result(indices));
}

nb::object kth_smallest(Call& call, handle x, handle wanted) {
  const Array keys = call.input("x", x);
  const Cover cover = along_axis(keys, -1);
  const std::size_t k = checked_k(wanted, keys.shape.back(), keys.shape.back());
  const Array out = call.output(keys, keys.type, {keys.shape.begin(), keys.shape.end() - 1});
  if (out.size() == 0) return call.result(out);
  call.run(cover.plan_for(CUDPP_KTH_SMALLEST), keys, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunKthSmallest(plan, out.data, nullptr, keys.data, k, 0, &cover.extent, lent);
  });
  return call.result(out);
}

nb::object search(Call& call, handle a, handle v, bool finds_upper_bounds) {
  const Array sorted = call.input("a", a);
  const Array queries = call.input("v", v);
  check_one_dimension(sorted);
  check_same_type(queries, sorted);
  const Cover of_keys = whole(sorted);
  const Cover of_queries = whole(queries);
  CUDPPPlanInfo info = of_keys.plan_for(CUDPP_SEARCH);
  info.side = finds_upper_bounds ? CUDPP_UPPER_BOUND : CUDPP_LOWER_BOUND;
  info.maxQueries = queries.size();
  const Array out = call.output(queries, kInt64, queries.shape);
  call.run(info, sorted, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunSearch(plan, out.data, sorted.data, &of_keys.extent, queries.data,
                          &of_queries.extent, lent);
  });
  return call.result(out);
}

nb::object merge(Call& call, handle a, handle b) {
  const Array first = call.input("a", a);
  const Array second = call.input("b", b);
  check_one_dimension(first);
  check_one_dimension(second);
  check_same_type(second, first);
  const Array out = call.output(first, first.type, {first.size() + second.size()});
  const CUDPPExtent of_first = whole(first).extent;
  const CUDPPExtent of_second = whole(second).extent;
  call.run(whole(out).plan_for(CUDPP_MERGE), first, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunMerge(plan, out.data, nullptr, first.data, nullptr, &of_first, second.data,
                         nullptr, &of_second, lent);
  });
  return call.result(out);
}

nb::object runs(Call& call, handle x, handle carried, handle op, bool wants_lengths,
                bool wants_numbers) {
  const Array keys = call.input(carried.is_none() ? "x" : "keys", x);
  const Array values = call.optional_input("values", carried);
  check_one_dimension(keys);
  call.check_may_wait();
  const Cover cover = whole(keys);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_RUNS);
  Array results;
  if (values) {
    check_same_shape(values, keys);
    const Fold fold(op, values.type);
    info = fold.in(info);
    info.valueType = values.type.in_library;
    results = call.output(values, fold.result, keys.shape);
  }
  const Array firsts = call.output(keys, keys.type, keys.shape);
  const Array lengths = wants_lengths ? call.output(keys, kInt64, keys.shape) : Array{};
  const Array numbers = wants_numbers ? call.output(keys, kInt64, keys.shape) : Array{};
  Answer count(call.device());
  const CUDPPRunOutputs out{sizeof out,   firsts.data,  nullptr,        lengths.data,
                            numbers.data, results.data, count.address()};
  call.run(info, keys, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunRuns(plan, &out, keys.data, values.data, &cover.extent, lent);
  });
  const std::size_t found = call.wait_for(count);
  return nb::make_tuple(call.result(firsts, found), call.result(lengths, found),
                        call.result(numbers), call.result(results, found));
}

nb::object compact(Call& call, handle mask, handle x) {
  const Array flags = call.input("mask", mask);
  const Array items = call.optional_input("x", x);
  if (flags.type != kBool) raise_type_error("mask must hold bools, and not ", flags.type.name);
  if (items && flags.shape != Shape{items.size()}) check_same_shape(flags, items);
  call.check_may_wait();
  const Cover cover = whole(items ? items : flags);
  const Array out = call.output(flags, items ? items.type : kInt64, {flags.size()});
  Answer count(call.device());
  call.run(cover.plan_for(CUDPP_COMPACT), flags, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunCompact(plan, items ? out.data : nullptr, items ? nullptr : out.data, nullptr,
                           count.address(), items.data, flags.data, nullptr, &cover.extent, lent);
  });
  return call.result(out, call.wait_for(count));
}

// With a range, the bins are even and it gives their edges too.
nb::object histogram(Call& call, handle x, handle of_items, std::size_t bins,
                     std::optional<std::array<double, 2>> range) {
  const Array items = call.input("x", x);
  const Array weights = call.optional_input("weights", of_items);
  if (weights) check_same_shape(weights, items);
  const Cover cover = whole(items);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_HISTOGRAM);
  info.valueType = weights.type.in_library;
  info.maxBins = bins;
  const bool is_single = items.type.is_float() && items.type != kFloat64;
  const Array sums = call.output(items, weights.type.is_float() ? weights.type : kInt64, {bins});
  const Array edges =
      range ? call.output(items, is_single ? kFloat32 : kFloat64, {bins + 1}) : Array{};
  call.run(info, items, [&](CUDPPHandle plan, Lent lent) {
    return range ? cudppRunHistogramWithEdges(plan, sums.data, edges.data, items.data, weights.data,
                                              bins, range->data(), &cover.extent, lent)
                 : cudppRunHistogram(plan, sums.data, items.data, weights.data, bins, nullptr,
                                     &cover.extent, lent);
  });
  return nb::make_tuple(call.result(sums), call.result(edges));
}

nb::object scatter(Call& call, handle x, handle permutation) {
  const Array items = call.input("x", x);
  const Array places = call.input("places", permutation);
  check_same_shape(places, items);
  const Cover cover = whole(items);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_SCATTER);
  info.itemType = CUDPP_TYPE_DEFAULT;
  info.indexType = places.type.in_library;
  const Array out = call.output(items, items.type, items.shape);
  call.run(info, items, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunScatter(plan, out.data, out.size(), items.data, items.type.bytes, places.data,
                           &cover.extent, lent);
  });
  return call.result(out);
}

nb::object tridiagonal(Call& call, handle lower, handle middle, handle upper, handle known) {
  const Array right = call.input("right", known);
  const std::array matrix{call.input("below", lower), call.input("diagonal", middle),
                          call.input("above", upper)};
  for (const Array& part : matrix) {
    check_same_shape(part, right);
    check_same_type(part, right);
  }
  const Cover cover = along_axis(right, -1);
  const Array x = call.output(right, right.type, right.shape);
  if (x.size() == 0) return call.result(x);
  call.run(cover.plan_for(CUDPP_SOLVE_TRIDIAGONAL), right, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunTridiagonal(plan, x.data, matrix[0].data, matrix[1].data, matrix[2].data,
                               right.data, &cover.extent, lent);
  });
  return call.result(x);
}

nb::object suffix_array(Call& call, handle x) {
  const Array bytes = call.input("text", x);
  if (bytes.type != kByte) raise_type_error("text must hold uint8, and not ", bytes.type.name);
  check_one_dimension(bytes);
  check_fewer_than(bytes, 31);
  const Cover cover = whole(bytes);
  const Array out = call.output(bytes, kInt64, bytes.shape);
  call.run(cover.plan_for(CUDPP_SUFFIX_ARRAY), bytes, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunSuffixArray(plan, out.data, bytes.data, &cover.extent, lent);
  });
  return call.result(out);
}

}  // namespace

void define_verbs(nb::class_<Framework>& owner) {
  Method<scan>::define(owner, "scan");
  Method<recurrence>::define(owner, "recurrence");
  Method<reduce>::define(owner, "reduce");
  Method<check_may_wait>::define(owner, "check_may_wait");
  Method<bins_needed>::define(owner, "bins_needed");
  Method<sort>::define(owner, "sort");
  Method<top_k>::define(owner, "top_k");
  Method<kth_smallest>::define(owner, "kth_smallest");
  Method<search>::define(owner, "search");
  Method<merge>::define(owner, "merge");
  Method<runs>::define(owner, "runs");
  Method<compact>::define(owner, "compact");
  Method<histogram>::define(owner, "histogram");
  Method<scatter>::define(owner, "scatter");
  Method<tridiagonal>::define(owner, "tridiagonal");
  Method<suffix_array>::define(owner, "suffix_array");
}

}  // namespace cudpp::python
