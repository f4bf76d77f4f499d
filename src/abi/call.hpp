#pragma once

#include "abi/guard.hpp"
#include "abi/handles.hpp"
#include "core/error.hpp"

namespace cudpp::abi {

// Hands the handle's plan to `use`, in the plan's context.
template <class Kind, class Use>
CUDPPResult with_plan(const char* function, CUDPPHandle handle, Use use) {
  return guarded(function, [&] {
    const auto found = find_plan(handle);
    auto* typed = dynamic_cast<Kind*>(found.get());
    if (typed == nullptr) refuse("handle ", handle, " is ", found->kind(), ", not ", Kind::kKind);
    const auto scope = typed->enter();
    use(*typed);
  });
}

template <class Kind, class Method, class... Arguments>
CUDPPResult call(const char* function, CUDPPHandle handle, Method Kind::*method,
                 Arguments... arguments) {
  return with_plan<Kind>(function, handle, [&](Kind& plan) { (plan.*method)(arguments...); });
}

}  // namespace cudpp::abi
