// The part of NVRTC's ABI that the library uses. tests/driver/cuda_abi_check.cpp holds it to the
// toolkit's header.
#pragma once

#include <cstddef>

struct _nvrtcProgram;  // NOLINT: the name is NVRTC's.

namespace cudpp::nvrtc {

using Program = _nvrtcProgram*;

enum class Result : int { kSuccess = 0, kOutOfMemory = 1, kInvalidOption = 5, kCompilation = 6 };

}  // namespace cudpp::nvrtc

// X(name, parameter types...). Each returns a Result.
#define CUDPP_FOR_EACH_NVRTC_FUNCTION(X)                                             \
  X(nvrtcVersion, int*, int*)                                                        \
  X(nvrtcGetNumSupportedArchs, int*)                                                 \
  X(nvrtcGetSupportedArchs, int*)                                                    \
  X(nvrtcCreateProgram, Program*, const char*, const char*, int, const char* const*, \
    const char* const*)                                                              \
  X(nvrtcDestroyProgram, Program*)                                                   \
  X(nvrtcCompileProgram, Program, int, const char* const*)                           \
  X(nvrtcGetProgramLogSize, Program, std::size_t*)                                   \
  X(nvrtcGetProgramLog, Program, char*)                                              \
  X(nvrtcGetCUBINSize, Program, std::size_t*)                                        \
  X(nvrtcGetCUBIN, Program, char*)                                                   \
  X(nvrtcGetPTXSize, Program, std::size_t*)                                          \
  X(nvrtcGetPTX, Program, char*)
