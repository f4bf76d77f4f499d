// The functions of cudpp_ext.h.
#include "cudpp/cudpp_ext.h"

#include <bit>

#include "abi/guard.hpp"

const char* cudppGetErrorString(CUDPPResult result) {
  switch (std::bit_cast<int>(result)) {  // A C caller may pass any number.
    case CUDPP_SUCCESS:
      return "success";
    case CUDPP_ERROR_INVALID_HANDLE:
      return "invalid handle";
    case CUDPP_ERROR_ILLEGAL_CONFIGURATION:
      return "illegal configuration or argument";
    case CUDPP_ERROR_UNKNOWN:
      return "out of memory, or a driver failure";
    default:
      return "not a CUDPP result code";
  }
}

const char* cudppGetLastErrorMessage() { return cudpp::abi::last_message(); }
