// The part of the CUDA driver's ABI that the library uses, declared here so that host code builds
// with no toolkit. tests/driver/cuda_abi_check.cpp holds every line to the toolkit's headers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "driver/cuda/array_abi.hpp"

struct CUctx_st;
struct CUevent_st;
struct CUfunc_st;
struct CUgraph_st;
struct CUgraphNode_st;
struct CUgraphicsResource_st;
struct CUgreenCtx_st;
struct CUkern_st;
struct CUlib_st;
struct CUmod_st;
struct CUstream_st;
struct CUuserObject_st;

namespace cudpp::cuda {

using Context = CUctx_st*;
using Event = CUevent_st*;
using Function = CUfunc_st*;
using Graph = CUgraph_st*;
using GraphNode = CUgraphNode_st*;
using GraphicsResource = CUgraphicsResource_st*;
using GreenContext = CUgreenCtx_st*;
using Kernel = CUkern_st*;
using Library = CUlib_st*;
using Module = CUmod_st*;
using Stream = CUstream_st*;
using UserObject = CUuserObject_st*;
using HostFunction = void (*)(void*);
using CaptureId = std::uint64_t;
using Device = int;
using Address = unsigned long long;
using ContextId = unsigned long long;

enum class Result : int {
  kSuccess = 0,
  kInvalidValue = 1,
  kOutOfMemory = 2,
  kStubLibrary = 34,
  kNoDevice = 100,
  kInvalidImage = 200,
  kInvalidContext = 201,
  kNoBinaryForGpu = 209,
  kInvalidPtx = 218,
  kUnsupportedPtxVersion = 222,
  kInvalidSource = 300,
  kNotFound = 500,
  kNotReady = 600,
  kContextIsDestroyed = 709,
  kLaunchFailed = 719,
  kNotSupported = 801,
  kCaptureUnsupported = 900,
  kCaptureInvalidated = 901,
  kCaptureImplicit = 906,
  kUnknown = 999,
};

enum class DeviceAttribute : int {
  kMostThreads = 1,
  kMostThreadsX = 2,
  kMostThreadsY = 3,
  kMostThreadsZ = 4,
  kMostBlocksX = 5,
  kMostBlocksY = 6,
  kMostBlocksZ = 7,
  kMultiprocessors = 16,
  kComputeMode = 20,
  kMemoryKilohertz = 36,
  kMemoryBusBits = 37,
  kL2Bytes = 38,
  kComputeMajor = 75,
  kComputeMinor = 76,
  kReachesPageableMemory = 88,
  kMostBlockSharedBytes = 97
};

enum class FunctionAttribute : int {
  kMostThreads = 0,
  kSharedBytes = 1,
  kConstantBytes = 2,
  kLocalBytes = 3,
  kRegisters = 4,
  kBinaryVersion = 6,
  kMostLaunchSharedBytes = 8
};

enum class PointerAttribute : int {
  kContext = 1,
  kMemoryType = 2,
  kDevicePointer = 3,
  kBufferId = 7,
  kIsManaged = 8
};
enum class MemoryType : int { kHost = 1, kDevice = 2, kArray = 3, kUnified = 4 };
enum class CaptureMode : int { kGlobal = 0, kRelaxed = 2 };
enum class CaptureStatus : int { kNone = 0, kActive = 1, kInvalidated = 2 };
enum class ResourceType : int { kMultiprocessors = 1 };
enum class Option : int { kErrorLog = 5, kErrorLogBytes = 6 };  // Of a JIT compilation.

inline constexpr int kComputeProhibited = 2;
inline constexpr unsigned kHostPortable = 1;
inline constexpr unsigned kHostMapped = 2;
inline constexpr unsigned kAttachGlobal = 1;
inline constexpr unsigned kEventWithoutTiming = 2;
inline constexpr unsigned kBlockingStream = 0;
inline constexpr unsigned kNonBlockingStream = 1;
inline constexpr unsigned kDestructorIsNotAwaited = 1;
inline constexpr unsigned kMoveReference = 1;

// Handles that name no object. Null is the legacy stream too.
inline constexpr std::uintptr_t kLegacyStream = 1;
inline constexpr std::uintptr_t kPerThreadStream = 2;

struct Copy2D {
  struct Side {
    std::size_t x;
    std::size_t y;
    MemoryType type;
    const void* host;
    Address address;
    Array array;
    std::size_t pitch;
  };

  Side from;
  Side to;
  std::size_t row_bytes;
  std::size_t rows;
};

struct Copy3D {
  struct Side {
    std::size_t x;  // In bytes.
    std::size_t y;
    std::size_t z;
    std::size_t level = 0;
    MemoryType type = MemoryType::kUnified;
    const void* host = nullptr;
    Address address = 0;
    Array array = nullptr;
    void* reserved = nullptr;
    std::size_t pitch = 0;
    std::size_t rows = 0;
  };

  Side from;
  Side to;
  std::size_t row_bytes;
  std::size_t rows;
  std::size_t depth;
};

// A share of a device.
struct Resource {
  ResourceType type;
  std::array<unsigned char, 92> opaque;
  unsigned multiprocessors;
  std::array<unsigned char, 44> rest;
};

// cuGetProcAddress, the only function looked up by its symbol.
using GetProcAddress = Result (*)(const char*, void**, int, std::uint64_t, Option*);
inline constexpr const char* kGetProcAddressSymbol = "cuGetProcAddress_v2";
inline constexpr std::uint64_t kLegacyStreamFunctions = 1;

}  // namespace cudpp::cuda

// X(name, the CUDA version that introduced this signature, parameter types...)
#define CUDPP_FOR_EACH_DRIVER_FUNCTION(X)                                                         \
  X(cuInit, 2000, unsigned)                                                                       \
  X(cuGetErrorString, 6000, Result, const char**)                                                 \
  X(cuDriverGetVersion, 2020, int*)                                                               \
  X(cuDeviceGet, 2000, Device*, int)                                                              \
  X(cuDeviceGetCount, 2000, int*)                                                                 \
  X(cuDeviceGetName, 2000, char*, int, Device)                                                    \
  X(cuDeviceGetAttribute, 2000, int*, DeviceAttribute, Device)                                    \
  X(cuDeviceTotalMem, 3020, std::size_t*, Device)                                                 \
  X(cuDevicePrimaryCtxGetState, 7000, Device, unsigned*, int*)                                    \
  X(cuDevicePrimaryCtxRetain, 7000, Context*, Device)                                             \
  X(cuDevicePrimaryCtxRelease, 11000, Device)                                                     \
  X(cuCtxCreate, 3020, Context*, unsigned, Device)                                                \
  X(cuCtxDestroy, 4000, Context)                                                                  \
  X(cuCtxGetCurrent, 4000, Context*)                                                              \
  X(cuCtxSetCurrent, 4000, Context)                                                               \
  X(cuCtxPushCurrent, 4000, Context)                                                              \
  X(cuCtxPopCurrent, 4000, Context*)                                                              \
  X(cuCtxGetDevice, 2000, Device*)                                                                \
  X(cuCtxGetId, 12000, Context, ContextId*)                                                       \
  X(cuCtxSynchronize, 2000, void)                                                                 \
  X(cuMemAlloc, 3020, Address*, std::size_t)                                                      \
  X(cuMemAllocManaged, 6000, Address*, std::size_t, unsigned)                                     \
  X(cuMemHostAlloc, 2020, void**, std::size_t, unsigned)                                          \
  X(cuMemFreeHost, 2000, void*)                                                                   \
  X(cuMemFree, 3020, Address)                                                                     \
  X(cuMemFreeAsync, 11020, Address, Stream)                                                       \
  X(cuPointerGetAttributes, 7000, unsigned, PointerAttribute*, void**, Address)                   \
  X(cuMemcpy, 4000, Address, Address, std::size_t)                                                \
  X(cuMemcpyAsync, 4000, Address, Address, std::size_t, Stream)                                   \
  X(cuMemcpy2DAsync, 3020, const Copy2D*, Stream)                                                 \
  X(cuMemsetD8Async, 3020, Address, unsigned char, std::size_t, Stream)                           \
  X(cuMemcpy3DAsync, 3020, const Copy3D*, Stream)                                                 \
  X(cuArray3DCreate, 3020, Array*, const ArrayShape*)                                             \
  X(cuArray3DGetDescriptor, 3020, ArrayShape*, Array)                                             \
  X(cuArrayDestroy, 2000, Array)                                                                  \
  X(cuMipmappedArrayCreate, 5000, Mipmap*, const ArrayShape*, unsigned)                           \
  X(cuMipmappedArrayGetLevel, 5000, Array*, Mipmap, unsigned)                                     \
  X(cuMipmappedArrayDestroy, 5000, Mipmap)                                                        \
  X(cuTexObjectCreate, 5000, ArrayView*, const Viewed*, const Sampling*, const void*)             \
  X(cuTexObjectDestroy, 5000, ArrayView)                                                          \
  X(cuSurfObjectCreate, 5000, ArrayView*, const Viewed*)                                          \
  X(cuSurfObjectDestroy, 5000, ArrayView)                                                         \
  X(cuStreamCreate, 2000, Stream*, unsigned)                                                      \
  X(cuStreamDestroy, 4000, Stream)                                                                \
  X(cuStreamWaitEvent, 3020, Stream, Event, unsigned)                                             \
  X(cuStreamQuery, 2000, Stream)                                                                  \
  X(cuStreamSynchronize, 2000, Stream)                                                            \
  X(cuStreamGetCaptureInfo, 11030, Stream, CaptureStatus*, CaptureId*, Graph*, const GraphNode**, \
    std::size_t*)                                                                                 \
  X(cuThreadExchangeStreamCaptureMode, 10010, CaptureMode*)                                       \
  X(cuUserObjectCreate, 11030, UserObject*, void*, HostFunction, unsigned, unsigned)              \
  X(cuUserObjectRelease, 11030, UserObject, unsigned)                                             \
  X(cuGraphRetainUserObject, 11030, Graph, UserObject, unsigned, unsigned)                        \
  X(cuEventCreate, 2000, Event*, unsigned)                                                        \
  X(cuEventDestroy, 4000, Event)                                                                  \
  X(cuEventRecord, 2000, Event, Stream)                                                           \
  X(cuEventQuery, 2000, Event)                                                                    \
  X(cuEventSynchronize, 2000, Event)                                                              \
  X(cuEventElapsedTime, 2000, float*, Event, Event)                                               \
  X(cuModuleLoadDataEx, 2010, Module*, const void*, unsigned, Option*, void**)                    \
  X(cuModuleUnload, 2000, Module)                                                                 \
  X(cuModuleGetFunction, 2000, Function*, Module, const char*)                                    \
  X(cuModuleGetGlobal, 3020, Address*, std::size_t*, Module, const char*)                         \
  X(cuLibraryLoadData, 12000, Library*, const void*, Option*, void**, unsigned, Option*, void**,  \
    unsigned)                                                                                     \
  X(cuLibraryGetKernel, 12000, Kernel*, Library, const char*)                                     \
  X(cuKernelGetFunction, 12000, Function*, Kernel)                                                \
  X(cuFuncGetAttribute, 2020, int*, FunctionAttribute, Function)                                  \
  X(cuFuncSetAttribute, 9000, Function, FunctionAttribute, int)                                   \
  X(cuLaunchKernel, 4000, Function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,   \
    unsigned, Stream, void**, void**)

// A driver may lack these, which leaves them null: some are new, and the rest need OpenGL.
#define CUDPP_FOR_EACH_OPTIONAL_DRIVER_FUNCTION(X)                                    \
  X(cuFuncGetParamInfo, 12040, Function, std::size_t, std::size_t*, std::size_t*)     \
  X(cuCtxGetDevResource, 12040, Context, Resource*, ResourceType)                     \
  X(cuGreenCtxGetDevResource, 12040, GreenContext, Resource*, ResourceType)           \
  X(cuStreamGetGreenCtx, 12040, Stream, GreenContext*)                                \
  X(cuGraphicsGLRegisterBuffer, 3000, GraphicsResource*, unsigned, unsigned)          \
  X(cuGraphicsGLRegisterImage, 3000, GraphicsResource*, unsigned, unsigned, unsigned) \
  X(cuGraphicsResourceGetMappedMipmappedArray, 5000, Mipmap*, GraphicsResource)       \
  X(cuGraphicsUnregisterResource, 3000, GraphicsResource)                             \
  X(cuGraphicsMapResources, 3000, unsigned, GraphicsResource*, Stream)                \
  X(cuGraphicsUnmapResources, 3000, unsigned, GraphicsResource*, Stream)              \
  X(cuGraphicsResourceGetMappedPointer, 3020, Address*, std::size_t*, GraphicsResource)

namespace cudpp::cuda {

struct Functions {
#define CUDPP_DECLARE_FUNCTION(name, version, ...) Result (*name)(__VA_ARGS__);
  CUDPP_FOR_EACH_DRIVER_FUNCTION(CUDPP_DECLARE_FUNCTION)
  CUDPP_FOR_EACH_OPTIONAL_DRIVER_FUNCTION(CUDPP_DECLARE_FUNCTION)
#undef CUDPP_DECLARE_FUNCTION
};

}  // namespace cudpp::cuda
