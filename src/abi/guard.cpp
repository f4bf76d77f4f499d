#include "abi/guard.hpp"

#include <array>
#include <cstdio>
#include <new>

#include "core/error.hpp"

namespace cudpp::abi {
namespace {

// A plain array needs no allocation, and outlives the destructors that clients call from. It has
// room for a compiler's log.
thread_local std::array<char, 4096> message;

CUDPPResult report(CUDPPResult result, const char* function, const char* cause) {
  static_cast<void>(std::snprintf(message.data(), message.size(), "%s: %s", function, cause));
  if (is_logging()) {
    add_note("failed");
    log_call(function, cause);
  }
  return result;
}

CUDPPResult result_for(Fault fault) {
  if (fault == Fault::kHandle) return CUDPP_ERROR_INVALID_HANDLE;
  return fault == Fault::kArgument ? CUDPP_ERROR_ILLEGAL_CONFIGURATION : CUDPP_ERROR_UNKNOWN;
}

}  // namespace

CUDPPResult report_current_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return report(result_for(error.fault()), function, error.what());
  } catch (const std::bad_alloc&) {
    return report(CUDPP_ERROR_UNKNOWN, function, "out of host memory");
  } catch (const std::exception& error) {
    return report(CUDPP_ERROR_UNKNOWN, function, error.what());
  } catch (...) {
    return report(CUDPP_ERROR_UNKNOWN, function, "an unknown exception");
  }
}

const char* last_message() noexcept { return message.data(); }

}  // namespace cudpp::abi
