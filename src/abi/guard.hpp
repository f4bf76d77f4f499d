// Turns exceptions into result codes and the thread's last message. Nothing gets past it.
#pragma once

#include "cudpp/cudpp.h"

namespace cudpp::abi {

// Call only while handling an exception.
CUDPPResult report_current_exception(const char* function) noexcept;

const char* last_message() noexcept;

template <class Body>
CUDPPResult guarded(const char* function, Body body) noexcept {
  try {
    body();
    return CUDPP_SUCCESS;
  } catch (...) {
    return report_current_exception(function);
  }
}

}  // namespace cudpp::abi
