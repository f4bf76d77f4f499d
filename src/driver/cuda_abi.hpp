// The part of the CUDA driver's ABI that the library uses, declared here so that host code builds
// with no toolkit. tests/cuda_abi_check.cpp holds every line to the toolkit's headers.
#pragma once

#include <cstddef>
#include <cstdint>

struct CUctx_st;
struct CUfunc_st;
struct CUkern_st;
struct CUlib_st;
struct CUstream_st;

namespace cudpp::cuda {

using Context = CUctx_st*;
using Function = CUfunc_st*;
using Kernel = CUkern_st*;
using Library = CUlib_st*;
using Stream = CUstream_st*;
using Device = int;
using Address = unsigned long long;
using ContextId = unsigned long long;

enum class Result : int {
  kSuccess = 0,
  kInvalidValue = 1,
  kOutOfMemory = 2,
  kStubLibrary = 34,
  kNoDevice = 100,
  kInvalidContext = 201,
  kNotFound = 500,
  kContextIsDestroyed = 709,
  kLaunchFailed = 719,
  kUnknown = 999,
};

enum class DeviceAttribute : int {
  kMultiprocessors = 16,
  kComputeMajor = 75,
  kMostBlockSharedBytes = 97
};
enum class FunctionAttribute : int { kMostLaunchSharedBytes = 8 };
enum class PointerAttribute : int { kContext = 1, kMemoryType = 2 };
enum class MemoryType : int { kHost = 1, kDevice = 2 };
enum class Option : int;  // Of a JIT compilation or a library; none is ever passed.

// cuGetProcAddress, the only function looked up by its symbol.
using GetProcAddress = Result (*)(const char*, void**, int, std::uint64_t, Option*);
inline constexpr const char* kGetProcAddressSymbol = "cuGetProcAddress_v2";
inline constexpr std::uint64_t kLegacyStreamFunctions = 1;

}  // namespace cudpp::cuda

// X(name, the CUDA version that introduced this signature, parameter types...)
#define CUDPP_FOR_EACH_DRIVER_FUNCTION(X)                                                        \
  X(cuInit, 2000, unsigned)                                                                      \
  X(cuGetErrorString, 6000, Result, const char**)                                                \
  X(cuDeviceGet, 2000, Device*, int)                                                             \
  X(cuDeviceGetCount, 2000, int*)                                                                \
  X(cuDeviceGetName, 2000, char*, int, Device)                                                   \
  X(cuDeviceGetAttribute, 2000, int*, DeviceAttribute, Device)                                   \
  X(cuDevicePrimaryCtxGetState, 7000, Device, unsigned*, int*)                                   \
  X(cuDevicePrimaryCtxRetain, 7000, Context*, Device)                                            \
  X(cuDevicePrimaryCtxRelease, 11000, Device)                                                    \
  X(cuCtxGetCurrent, 4000, Context*)                                                             \
  X(cuCtxSetCurrent, 4000, Context)                                                              \
  X(cuCtxPushCurrent, 4000, Context)                                                             \
  X(cuCtxPopCurrent, 4000, Context*)                                                             \
  X(cuCtxGetDevice, 2000, Device*)                                                               \
  X(cuCtxGetId, 12000, Context, ContextId*)                                                      \
  X(cuCtxSynchronize, 2000, void)                                                                \
  X(cuMemAlloc, 3020, Address*, std::size_t)                                                     \
  X(cuMemFree, 3020, Address)                                                                    \
  X(cuPointerGetAttribute, 4000, void*, PointerAttribute, Address)                               \
  X(cuPointerGetAttributes, 7000, unsigned, PointerAttribute*, void**, Address)                  \
  X(cuMemcpy, 4000, Address, Address, std::size_t)                                               \
  X(cuMemsetD8Async, 3020, Address, unsigned char, std::size_t, Stream)                          \
  X(cuStreamSynchronize, 2000, Stream)                                                           \
  X(cuLibraryLoadData, 12000, Library*, const void*, Option*, void**, unsigned, Option*, void**, \
    unsigned)                                                                                    \
  X(cuLibraryGetKernel, 12000, Kernel*, Library, const char*)                                    \
  X(cuKernelGetFunction, 12000, Function*, Kernel)                                               \
  X(cuFuncSetAttribute, 9000, Function, FunctionAttribute, int)                                  \
  X(cuLaunchCooperativeKernel, 9000, Function, unsigned, unsigned, unsigned, unsigned, unsigned, \
    unsigned, unsigned, Stream, void**)                                                          \
  X(cuLaunchKernel, 4000, Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,  \
    unsigned, Stream, void**, void**)

namespace cudpp::cuda {

struct Functions {
#define CUDPP_DECLARE_FUNCTION(name, version, ...) Result (*name)(__VA_ARGS__);
  CUDPP_FOR_EACH_DRIVER_FUNCTION(CUDPP_DECLARE_FUNCTION)
#undef CUDPP_DECLARE_FUNCTION
};

}  // namespace cudpp::cuda
