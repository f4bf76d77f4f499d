// The caller's own operators, which the plans for scans, reduces and runs take in place of an Op.
#pragma once

#include <cstring>

#include "plan.hpp"

// Defines the struct Name from the code that follows, and keeps that code as text for the GPU. The
// code has a type Item and a function `Item combine(Item left, Item right)`, which is associative.
// It can name nothing else of the program's, not even a macro.
#define CUDPP_OPERATOR(Name, ...)                                                               \
  struct Name {                                                                                 \
    __VA_ARGS__                                                                                 \
    static const char* source() {                                                               \
      return "struct Own {" #__VA_ARGS__                                                        \
             "};\nOwn::Item combine(Own::Item a, Own::Item b) { return Own{}.combine(a, b); }"; \
    }                                                                                           \
  }

namespace cudpp {
inline namespace v1 {
namespace np {

// As cudppCreateOperator.
template <class Item>
class Operator {
  static_assert(std::is_trivially_copyable_v<Item> && sizeof(Item) <= CUDPP_MAX_ITEM_BYTES,
                "cudpp: an operator's items must be trivially copyable, and have at most 32 bytes");

 public:
  Operator(const Item& identity, const char* source, CUDPPCombine on_cpu = nullptr)
      : Operator(CUDPPOperatorInfo{sizeof(CUDPPOperatorInfo), sizeof(Item), &identity, source,
                                   on_cpu}) {}

  // For the C interface.
  CUDPPHandle handle() const noexcept { return op_.get(); }

  CUDPPPlanInfo set_in(CUDPPPlanInfo info) const noexcept {
    info.userOperator = handle();
    return info;
  }

 private:
  explicit Operator(const CUDPPOperatorInfo& info) : op_(cudppCreateOperator, &info) {}

  detail::Owner<CUDPPHandle, cudppDestroyOperator> op_;
};

// For both back ends, from a struct that CUDPP_OPERATOR has defined.
template <class Definition, class Item = typename Definition::Item>
Operator<Item> make_operator(const typename Definition::Item& identity) {
  const CUDPPCombine on_cpu = [](void* out, const void* left, const void* right) noexcept {
    Item first;
    Item second;
    std::memcpy(&first, left, sizeof first);
    std::memcpy(&second, right, sizeof second);
    const Item both = Definition{}.combine(first, second);
    std::memcpy(out, &both, sizeof both);
  };
  return {identity, Definition::source(), on_cpu};
}

}  // namespace np
}  // namespace v1
}  // namespace cudpp
