// A hash table is an array of bytes, which Python keeps.
#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>

#include "call.hpp"
#include "extents.hpp"

namespace cudpp::python {
namespace {

nb::object hash_build(Call& call, nb::handle x, nb::handle carried) {
  const Array keys = call.input("keys", x);
  const Array values = call.optional_input("values", carried);
  check_one_dimension(keys);
  check_fewer_than(keys, 32);
  if (values) check_same_shape(values, keys);
  const Cover cover = whole(keys);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_HASH_TABLE);
  info.valueType = values.type.in_library;
  constexpr double kRoom = 1.25;
  std::size_t bytes = 0;
  call.ask(info, [&](CUDPPHandle plan) {
    return cudppGetHashTableBytes(plan, cover.extent.length, kRoom, &bytes);
  });
  const Array table = call.output(keys, kByte, {bytes});
  call.run(info, keys, [&](CUDPPHandle plan, Lent lent) {
    return cudppRunHashBuild(plan, table.data, bytes, nullptr, keys.data, values.data,
                             &cover.extent, lent);
  });
  return call.result(table);
}

nb::object hash_find(Call& call, nb::handle built, nb::handle x, std::string_view value_type,
                     std::optional<std::uint64_t> missing) {
  const Array table = call.input("the table", built);
  const Array keys = call.input("keys", x);
  const Type& values = type_named(value_type);
  const Cover cover = whole(keys);
  CUDPPPlanInfo info = cover.plan_for(CUDPP_HASH_TABLE);
  info.valueType = values.in_library;
  info.maxQueries = std::exchange(info.maxItems, 0);
  const Array out = call.output(keys, missing ? values : kBool, keys.shape);
  call.run(info, {}, [&](CUDPPHandle plan, Lent /*lent*/) {
    return cudppRunHashFind(plan, missing ? out.data : nullptr, missing ? nullptr : out.data,
                            table.data, table.size(), keys.data, missing ? &*missing : nullptr,
                            &cover.extent, nullptr);
  });
  return call.result(out);
}

}  // namespace

void define_hash_table(nb::class_<Framework>& owner) {
  Method<hash_build>::define(owner, "hash_build");
  Method<hash_find>::define(owner, "hash_find");
}

}  // namespace cudpp::python
