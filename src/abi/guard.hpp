// Turns exceptions into result codes and the thread's last message. Nothing gets past it.
#pragma once

#include "abi/float_traps.hpp"
#include "abi/profiler_range.hpp"
#include "core/log.hpp"
#include "cudpp/cudpp.h"

namespace cudpp::abi {

// Call only while handling an exception.
CUDPPResult report_current_exception(const char* function) noexcept;

const char* last_message() noexcept;

template <class Body>
CUDPPResult guarded(const char* function, Body body) noexcept {
  [[maybe_unused]] const FloatTrapsOff traps_off;
  const ProfilerRange range(function);
  try {
    body();
  } catch (...) {
    return report_current_exception(function);
  }
  if (is_logging()) log_call(function, "ok");
  return CUDPP_SUCCESS;
}

}  // namespace cudpp::abi
