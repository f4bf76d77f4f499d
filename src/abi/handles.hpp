// The table from handles to plans. Safe to use from any thread.
#pragma once

#include <memory>

#include "cudpp/cudpp.h"
#include "plan/plan.hpp"

namespace cudpp::abi {

CUDPPHandle add_plan(std::shared_ptr<plan::Plan> plan);

// The result keeps the plan alive through a call, whatever other threads destroy.
std::shared_ptr<plan::Plan> find_plan(CUDPPHandle handle);

void remove_plan(CUDPPHandle handle);

}  // namespace cudpp::abi
