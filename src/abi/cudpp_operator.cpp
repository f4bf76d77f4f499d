// The functions of cudpp_operator.h.
#include "cudpp/cudpp_operator.h"

#include "abi/growable.hpp"
#include "abi/plan_info.hpp"
#include "driver/compiler/compiler.hpp"

using namespace cudpp;
using namespace cudpp::abi;

namespace {

static_assert(sizeof(UserItem) == CUDPP_MAX_ITEM_BYTES);

// It belongs to no context.
struct OperatorHandle : driver::Resource, UserOperator {
  static constexpr std::string_view kKind = "an operator";

  explicit OperatorHandle(UserOperator op)
      : Resource(kKind, "operator", nullptr, false), UserOperator(std::move(op)) {}
};

UserOperator checked_operator(const CUDPPOperatorInfo& info) {
  if (info.itemBytes == 0 || info.itemBytes > sizeof(UserItem))
    refuse("itemBytes = ", info.itemBytes, " is not from 1 to ", sizeof(UserItem));
  if (info.source == nullptr && info.onCpu == nullptr) refuse("source and onCpu are both null");
  if (info.source != nullptr) driver::check_on_host("source", info.source);
  const auto bytes = static_cast<u32>(info.itemBytes);
  return {bytes, plan::host_user_item("identity", info.identity, bytes),
          info.source != nullptr ? driver::checked_source("source", info.source) : "", info.onCpu};
}

}  // namespace

std::shared_ptr<const UserOperator> cudpp::abi::find_operator(CUDPPHandle handle) {
  return find_as<OperatorHandle>(handle);
}

CUDPPResult cudppCreateOperator(CUDPPHandle* op, const CUDPPOperatorInfo* info) {
  return create(new_function(__func__), op, [&] {
    return std::make_shared<OperatorHandle>(checked_operator(read_growable(info, "info")));
  });
}

CUDPPResult cudppDestroyOperator(CUDPPHandle op) { return destroy<OperatorHandle>(__func__, op); }
