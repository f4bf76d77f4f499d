// The client's own kernels, compiled from source.
#include <nanobind/stl/array.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include "call.hpp"
#include "owned.hpp"

namespace cudpp::python {
namespace {

using Extents = std::array<unsigned, 3>;

nb::object compile_module(Device gpu, const std::string& source, const std::string& name,
                          const std::vector<std::string>& options) {
  std::vector<const char*> texts;
  texts.reserve(options.size());
  for (const std::string& option : options) texts.push_back(option.c_str());
  const char* log = "";
  const auto compile = [&](CUDPPHandle* module) {
    check(cudppCompileModule(module, source.c_str(), name.c_str(), texts.data(), texts.size()));
    return cudppGetModuleLog(*module, &log);
  };
  auto module = Owned::made_by(compile, cudppDestroyModule, checked_gpu(gpu));
  return nb::make_tuple(std::move(module), log);
}

// A kernel may write to it, so a packed copy will not do. Two copies would lie apart.
nb::object locate(Call& call, const Owned& module, nb::handle x) {
  const Array array = call.input("an argument", x);
  if (array.device != module.device)
    raise_value_error("an argument is on ", name_of(array.device), ", but the module is on ",
                      name_of(module.device));
  if (!array.owner.is(x) && array.size() != 0 && call.input("an argument", x).data != array.data)
    raise_value_error("an argument is not contiguous");
  return nb::make_tuple(reinterpret_cast<std::uintptr_t>(array.data),
                        reinterpret_cast<std::uintptr_t>(call.stream()));
}

void launch(const Owned& module, const std::string& name, Extents blocks, Extents threads,
            std::size_t shared_bytes, const std::vector<nb::bytes>& values, std::uintptr_t stream,
            bool waits) {
  std::vector<CUDPPArgument> arguments;
  arguments.reserve(values.size());
  for (const nb::bytes& value : values) arguments.push_back({value.data(), value.size()});
  const OnDevice on_device(module.device);
  CUDPPHandle kernel = CUDPP_INVALID_HANDLE;
  check(cudppGetKernel(module.handle, name.c_str(), &kernel));
  check(cudppLaunchKernel(kernel, {blocks[0], blocks[1], blocks[2]},
                          {threads[0], threads[1], threads[2]}, shared_bytes, arguments.data(),
                          arguments.size(), stream_at(stream)));
  if (waits) check(cudppSynchronizeStream(stream_at(stream)));
}

}  // namespace

void define_kernels(nb::module_& module, nb::class_<Framework>& owner) {
  module.def("compile_module", compile_module);
  module.def("launch", launch);
  Method<locate>::define(owner, "locate");
}

}  // namespace cudpp::python
