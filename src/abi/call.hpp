#pragma once

#include <string_view>

#include "abi/guard.hpp"
#include "abi/handles.hpp"
#include "core/error.hpp"

namespace cudpp::abi {

template <class Make>
CUDPPResult create(const char* function, CUDPPHandle* handle, Make make) {
  return guarded(function, [&] {
    if (handle == nullptr) refuse("the pointer to the new handle is null");
    *handle = CUDPP_INVALID_HANDLE;
    *handle = add_plan(make());
  });
}

// Cuts the text to fit the caller's buffer, whose argument is called `name`.
inline void copy_text(std::string_view text, std::string_view name, char* buffer, size_t size) {
  if (buffer == nullptr) refuse(name, " is null");
  if (size == 0) refuse("size is 0");
  buffer[text.copy(buffer, size - 1)] = '\0';
}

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
