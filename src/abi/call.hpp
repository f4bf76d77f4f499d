#pragma once

#include <array>
#include <cstring>
#include <string_view>

#include "abi/common/guard.hpp"
#include "abi/common/handles.hpp"
#include "core/error.hpp"
#include "cudpp/cudpp.h"
#include "driver/context/reach.hpp"
#include "driver/cuda/capture.hpp"

namespace cudpp::abi {

static_assert(kInvalidHandle == CUDPP_INVALID_HANDLE);

// An exported function, and what it returns when memory runs out.
struct Function {
  // The older functions have no code of their own for that.
  Function(const char* function_name, CUDPPResult when_full = CUDPP_ERROR_UNKNOWN)
      : name(function_name), out_of_memory(when_full) {}

  const char* name;
  CUDPPResult out_of_memory;
};

inline Function new_function(const char* name) { return {name, CUDPP_ERROR_OUT_OF_MEMORY}; }

template <class Body>
CUDPPResult guarded(Function function, Body body) noexcept {
  const std::optional<Fault> fault = attempt(function.name, body);
  if (!fault) return CUDPP_SUCCESS;
  if (fault == Fault::kMemory) return function.out_of_memory;
  if (fault == Fault::kHandle) return CUDPP_ERROR_INVALID_HANDLE;
  return fault == Fault::kSystem ? CUDPP_ERROR_UNKNOWN : CUDPP_ERROR_ILLEGAL_CONFIGURATION;
}

// Where to store a result, whose argument is called `name`.
template <class T>
T& result_at(T* pointer, std::string_view name) {
  driver::check_on_host(name, pointer);
  return *pointer;
}

template <class Make>
CUDPPResult create(Function function, CUDPPHandle* handle, Make make) {
  return guarded(function, [&] {
    result_at(handle, "the pointer to the new handle") = CUDPP_INVALID_HANDLE;
    const CUDPPHandle reserved = new_handle();
    auto made = make();
    if constexpr (requires { made->note_resources(); }) made->note_resources();
    note("handle ", reserved);
    *handle = add_handle(std::move(made), reserved);
  });
}

template <class Kind>
CUDPPResult destroy(Function function, CUDPPHandle handle) {
  return guarded(function, [&] {
    note("handle ", handle);
    find_as<Kind>(handle);
    remove_handle(handle);
    driver::release_for_graphs();
  });
}

// A C caller may pass any number, which C++ may not read as the enum.
template <class Enum>
int number_of(const Enum& value) {
  int number = 0;
  std::memcpy(&number, &value, sizeof number);
  return number;
}

// What an enum's number stands for, in a table that starts at number `first`.
template <class T, std::size_t Size>
T look_up(const std::array<T, Size>& table, const char* field, int number, unsigned first = 0) {
  const std::size_t index = static_cast<unsigned>(number) - first;
  if (index >= Size) refuse(field, " = ", number, " is unknown");
  return table[index];
}

// Whether a field has its one value other than the default.
inline bool is_chosen(const char* field, int number, int chosen) {
  if (number != 0 && number != chosen) refuse(field, " = ", number, " is unknown");
  return number != 0;
}

// Cuts the text to fit the caller's buffer, whose argument is called `name`.
inline void copy_text(std::string_view text, std::string_view name, char* buffer, size_t size) {
  driver::check_on_host(name, buffer);
  if (size == 0) refuse("size is 0");
  buffer[text.copy(buffer, size - 1)] = '\0';
}

// Hands the handle's resource to `use`, in its context.
template <class Kind, class Use>
CUDPPResult with_resource(Function function, CUDPPHandle handle, Use use) {
  return guarded(function, [&] {
    note("handle ", handle);
    const auto found = find_as<Kind>(handle);
    const auto scope = found->enter();
    use(*found);
  });
}

// The same, for a function whose plans are of two classes.
template <class Usual, class Other, class Use>
CUDPPResult with_either(Function function, CUDPPHandle handle, Use use) {
  return guarded(function, [&] {
    note("handle ", handle);
    const auto found = find_handle(handle);
    const auto* usual = dynamic_cast<const Usual*>(found.get());
    const auto other = usual == nullptr ? find_as<Other>(handle) : nullptr;
    const auto scope = found->enter();
    usual != nullptr ? use(*usual) : use(*other);
  });
}

template <class Kind, class Method, class... Arguments>
CUDPPResult call(Function function, CUDPPHandle handle, Method Kind::*method,
                 Arguments... arguments) {
  return with_resource<Kind>(function, handle, [&](Kind& plan) { (plan.*method)(arguments...); });
}

}  // namespace cudpp::abi
