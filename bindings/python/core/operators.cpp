// The client's own operators. An item fills the last `item_axes` axes of an array.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>

#include "call.hpp"
#include "extents.hpp"
#include "owned.hpp"

namespace cudpp::python {
namespace {

std::unique_ptr<Owned> make_operator(const std::optional<std::string>& source,
                                     const nb::bytes& identity, std::uintptr_t on_cpu) {
  const CUDPPOperatorInfo info{
      sizeof info, identity.size(), identity.data(), source ? source->c_str() : nullptr,
      reinterpret_cast<CUDPPCombine>(on_cpu)};  // NOLINT(performance-no-int-to-ptr)
  return Owned::made_by([&](CUDPPHandle* op) { return cudppCreateOperator(op, &info); },
                        cudppDestroyOperator, kHost);
}

// An array as one of the operator's items.
struct Items : Array {
  Items(const Array& numbers, std::size_t item_axes) : Array(numbers) {
    const auto first = shape.end() - static_cast<std::ptrdiff_t>(std::min(item_axes, shape.size()));
    item_shape.assign(first, shape.end());
    shape.erase(first, shape.end());
    type.in_library = CUDPP_TYPE_DEFAULT;
  }

  Array output(const Call& call, Shape outer) const {
    outer.insert(outer.end(), item_shape.begin(), item_shape.end());
    return call.output(*this, type, outer);
  }

  Shape item_shape;
};

nb::object own_scan(Call& call, const Owned& op, std::size_t item_axes, nb::handle x,
                    nb::handle axis, nb::handle reverse, nb::handle exclusive,
                    nb::handle segment_offsets) {
  const Items items(call.input("x", x), item_axes);
  const Array offsets = call.optional_input("offsets", segment_offsets);
  const Cover cover = every_item(items, integer_of(axis), offsets);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_SCAN);
  info.userOperator = op.handle;
  if (is_true(reverse)) info.direction = CUDPP_DIRECTION_BACKWARD;
  if (is_true(exclusive)) info.mode = CUDPP_MODE_EXCLUSIVE;
  const Array out = items.output(call, items.shape);
  if (out.size() == 0) return call.result(out);
  call.run(info, items, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunScan(plan, out.data, items.data, nullptr, &cover.extent, lent);
  });
  return call.result(out);
}

nb::object own_reduce(Call& call, const Owned& op, std::size_t item_axes, nb::handle x,
                      nb::handle axis, nb::handle segment_offsets) {
  const Items items(call.input("x", x), item_axes);
  const Array offsets = call.optional_input("offsets", segment_offsets);
  const std::int64_t along = integer_of(axis);
  const Cover of_axis = along_axis(items, along);
  const Cover cover = offsets ? in_segments(items, offsets) : of_axis;
  Shape shape = items.shape;
  shape.erase((along < 0 ? shape.end() : shape.begin()) + along);
  const Array out = items.output(call, offsets ? Shape{cover.extent.rows} : shape);
  if (out.size() == 0) return call.result(out);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_REDUCE);
  info.userOperator = op.handle;
  call.run(info, items, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunReduce(plan, out.data, items.data, nullptr, &cover.extent, lent);
  });
  return call.result(out);
}

nb::object own_reduce_by_key(Call& call, const Owned& op, std::size_t item_axes, nb::handle x,
                             nb::handle carried) {
  const Array keys = call.input("keys", x);
  const Items values(call.input("values", carried), item_axes);
  check_one_dimension(keys);
  check_same_shape(values, keys);
  call.check_may_wait();
  const Cover cover = whole(keys);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_RUNS);
  info.userOperator = op.handle;
  const Array firsts = call.output(keys, keys.type, keys.shape);
  const Array results = values.output(call, keys.shape);
  Answer count(call.device());
  const CUDPPRunOutputs out{.size = sizeof out,
                            .keysOut = firsts.data,
                            .results = results.data,
                            .count = count.address()};
  call.run(info, keys, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunRuns(plan, &out, keys.data, values.data, &cover.extent, lent);
  });
  const std::size_t found = call.wait_for(count);
  return nb::make_tuple(call.result(firsts, found), call.result(results, found));
}

}  // namespace

void define_operators(nb::module_& module, nb::class_<Framework>& owner) {
  module.def("make_operator", make_operator, nb::arg().none(), nb::arg(), nb::arg());
  Method<own_scan>::define(owner, "own_scan");
  Method<own_reduce>::define(owner, "own_reduce");
  Method<own_reduce_by_key>::define(owner, "own_reduce_by_key");
}

}  // namespace cudpp::python
