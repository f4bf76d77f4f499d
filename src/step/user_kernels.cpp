#include "step/user_kernels.hpp"

#include "core/digest.hpp"
#include "core/error.hpp"
#include "driver/context/backend.hpp"
#include "driver/cuda/module.hpp"

namespace cudpp::step {
namespace {

std::span<const driver::Header> headers_with_stand_ins() {
  static const auto* const kHeaders = [] {
    const auto own = driver::embedded_headers();
    auto* all = new std::vector(own.begin(), own.end());
    for (const char* name :
         {"algorithm", "array", "bit", "cmath", "cstddef", "cstdint", "cstring", "limits", "math.h",
          "stddef.h", "stdexcept", "stdint.h", "string", "string_view", "type_traits"})
      all->push_back({name, "#include \"kernels/user/standard.cuh\"\n"});
    return all;
  }();
  return *kHeaders;
}

const char* as_text(bool choice) { return choice ? "true" : "false"; }

}  // namespace

UserKernels::UserKernels(const UserOperator& op, std::string kernels)
    : op_(op), algebra_(concat("CUDPP_USER_ALGEBRA(", op.bytes)), kernels_(std::move(kernels)) {
  for (const u64 word : op.identity) algebra_ += concat(", ", word, "ULL");
  algebra_ += ")\n";
}

UserKernels UserKernels::for_groups(const UserOperator& op, bool scans, bool has_columns) {
  std::string kernels = scans ? "CUDPP_USER_SCAN\n" : "CUDPP_USER_REDUCE\n";
  if (has_columns) kernels += concat("CUDPP_USER_COLUMNS(", as_text(scans), ")\n");
  return {op, kernels};
}

UserKernels UserKernels::for_whole_scan(const UserOperator& op, bool backward, bool exclusive) {
  std::string kernels;
  for (const char* size : {"small", "large"}) {
    kernels += concat("CUDPP_USER_WHOLE_SCAN(", size, ", ", as_text(backward), ", ",
                      as_text(exclusive), ")\n");
  }
  return {op, kernels};
}

std::string UserKernels::module(const driver::Target& target) const {
  return concat("user", target.compute_capability, "_",
                digest_of(op_.source + algebra_ + kernels_));
}

// The client's text comes after the library's, out of the reach of its macros. Look-back needs
// the same bits from each place where `combine` is inlined, so nothing is fused.
driver::Source UserKernels::source(const driver::Target& target) const {
  return {"operator",
          concat("#include \"kernels/user/kernels.cuh\"\n#line 1\n", op_.source,
                 "\n\n#line 1 \"cudpp\"\n", algebra_, "#define CUDPP_IN_MODULE(variant) ",
                 module(target), "_##variant\nnamespace cudpp::kernels {\n", kernels_, "}\n"),
          {"-std=c++20", "-default-device", "--fmad=false"},
          headers_with_stand_ins()};
}

std::string UserKernels::load(const Site& site) const {
  if (!site.on_gpu()) {
    if (op_.on_cpu == nullptr) refuse("the plan is for the CPU, but the operator has no onCpu");
    return {};
  }
  if (op_.source.empty()) refuse("the plan is for a GPU, but the operator has no source");
  const driver::Target target = driver::target_of(*site.context());
  std::string name = module(target);
  if (!driver::has_module(name))
    driver::add_module(name, driver::compile(source(target), target).code);
  return name;
}

}  // namespace cudpp::step
