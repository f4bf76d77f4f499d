// Compiles only if driver/cuda/abi.hpp agrees with the toolkit's headers.
#include <cudaGLTypedefs.h>
#include <cudaTypedefs.h>
#include <nvrtc.h>

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "driver/compiler/nvrtc_abi.hpp"
#include "driver/cuda/abi.hpp"
#include "harness/client_driver_functions.hpp"

namespace cudpp::cuda {
namespace {

// A type as the calling convention sees it: an enum is its size.
template <class T>
struct Plain : std::type_identity<T> {};
template <class T>
requires std::is_enum_v<T>
struct Plain<T> : std::type_identity<std::integral_constant<std::size_t, sizeof(T)>> {
};
// Their layouts are checked below.
template <>
struct Plain<const Copy2D> : std::type_identity<const CUDA_MEMCPY2D> {};
template <>
struct Plain<const Copy3D> : std::type_identity<const CUDA_MEMCPY3D> {};
template <>
struct Plain<ArrayShape> : std::type_identity<CUDA_ARRAY3D_DESCRIPTOR> {};
template <>
struct Plain<const ArrayShape> : std::type_identity<const CUDA_ARRAY3D_DESCRIPTOR> {};
template <>
struct Plain<const Viewed> : std::type_identity<const CUDA_RESOURCE_DESC> {};
template <>
struct Plain<const Sampling> : std::type_identity<const CUDA_TEXTURE_DESC> {};
template <>
struct Plain<const CUDA_RESOURCE_VIEW_DESC> : std::type_identity<const void> {};
template <>
struct Plain<KernelNode> : std::type_identity<CUDA_KERNEL_NODE_PARAMS_v2> {};
template <>
struct Plain<Resource> : std::type_identity<CUdevResource> {};
template <>
struct Plain<const Resource> : std::type_identity<const CUdevResource> {};
template <class T>
struct Plain<T*> : std::type_identity<typename Plain<T>::type*> {};
template <class R, class... Arguments>
struct Plain<R(Arguments...)>
    : std::type_identity<typename Plain<R>::type(typename Plain<Arguments>::type...)> {};

template <class Ours, class Theirs>
constexpr bool kAgree = std::is_same_v<typename Plain<Ours>::type, typename Plain<Theirs>::type>;

#define CUDPP_CHECK_SIGNATURE(name, version, ...) \
  static_assert(kAgree<Result (*)(__VA_ARGS__), PFN_##name##_v##version>, #name);
CUDPP_FOR_EACH_DRIVER_FUNCTION(CUDPP_CHECK_SIGNATURE)
CUDPP_FOR_EACH_OPTIONAL_DRIVER_FUNCTION(CUDPP_CHECK_SIGNATURE)
CUDPP_FOR_EACH_CLIENT_FUNCTION(CUDPP_CHECK_SIGNATURE)
CUDPP_FOR_EACH_GREEN_FUNCTION(CUDPP_CHECK_SIGNATURE)
static_assert(kAgree<GetProcAddress, decltype(&cuGetProcAddress_v2)>);
static_assert(std::string_view(kGetProcAddressSymbol) == "cuGetProcAddress_v2");
static_assert(!kAgree<Result (*)(Address*, unsigned), PFN_cuMemAlloc_v3020>, "The check can fail");

template <class Ours, class Theirs>
constexpr bool same(Ours ours, Theirs theirs) {
  return static_cast<int>(ours) == static_cast<int>(theirs);
}

static_assert(same(Result::kSuccess, CUDA_SUCCESS));
static_assert(same(Result::kInvalidValue, CUDA_ERROR_INVALID_VALUE));
static_assert(same(Result::kOutOfMemory, CUDA_ERROR_OUT_OF_MEMORY));
static_assert(same(Result::kStubLibrary, CUDA_ERROR_STUB_LIBRARY));
static_assert(same(Result::kNoDevice, CUDA_ERROR_NO_DEVICE));
static_assert(same(Result::kInvalidContext, CUDA_ERROR_INVALID_CONTEXT));
static_assert(same(Result::kInvalidImage, CUDA_ERROR_INVALID_IMAGE));
static_assert(same(Result::kNoBinaryForGpu, CUDA_ERROR_NO_BINARY_FOR_GPU));
static_assert(same(Result::kInvalidPtx, CUDA_ERROR_INVALID_PTX));
static_assert(same(Result::kUnsupportedPtxVersion, CUDA_ERROR_UNSUPPORTED_PTX_VERSION));
static_assert(same(Result::kInvalidSource, CUDA_ERROR_INVALID_SOURCE));
static_assert(same(Result::kNotFound, CUDA_ERROR_NOT_FOUND));
static_assert(same(Result::kContextIsDestroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED));
static_assert(same(Result::kLaunchFailed, CUDA_ERROR_LAUNCH_FAILED));
static_assert(same(Result::kNotReady, CUDA_ERROR_NOT_READY));
static_assert(same(Result::kCaptureUnsupported, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED));
static_assert(same(Result::kCaptureInvalidated, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED));
static_assert(same(Result::kCaptureImplicit, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT));
static_assert(same(Result::kUnknown, CUDA_ERROR_UNKNOWN));
static_assert(same(DeviceAttribute::kMostThreads, CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
static_assert(same(DeviceAttribute::kMostThreadsX, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X));
static_assert(same(DeviceAttribute::kMostThreadsY, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y));
static_assert(same(DeviceAttribute::kMostThreadsZ, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z));
static_assert(same(DeviceAttribute::kMostBlocksX, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X));
static_assert(same(DeviceAttribute::kMostBlocksY, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y));
static_assert(same(DeviceAttribute::kMostBlocksZ, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z));
static_assert(same(DeviceAttribute::kComputeMode, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE));
static_assert(same(DeviceAttribute::kMemoryKilohertz, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE));
static_assert(same(DeviceAttribute::kMemoryBusBits, CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH));
static_assert(same(DeviceAttribute::kL2Bytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE));
static_assert(same(DeviceAttribute::kComputeMinor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR));
static_assert(same(DeviceAttribute::kMultiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
static_assert(same(DeviceAttribute::kComputeMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
static_assert(same(DeviceAttribute::kMostBlockSharedBytes,
                   CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN));
static_assert(same(FunctionAttribute::kMostThreads, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK));
static_assert(same(FunctionAttribute::kSharedBytes, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES));
static_assert(same(FunctionAttribute::kConstantBytes, CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES));
static_assert(same(FunctionAttribute::kLocalBytes, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES));
static_assert(same(FunctionAttribute::kRegisters, CU_FUNC_ATTRIBUTE_NUM_REGS));
static_assert(same(FunctionAttribute::kBinaryVersion, CU_FUNC_ATTRIBUTE_BINARY_VERSION));
static_assert(same(FunctionAttribute::kMostLaunchSharedBytes,
                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES));
static_assert(same(PointerAttribute::kContext, CU_POINTER_ATTRIBUTE_CONTEXT));
static_assert(same(PointerAttribute::kMemoryType, CU_POINTER_ATTRIBUTE_MEMORY_TYPE));
static_assert(same(PointerAttribute::kIsManaged, CU_POINTER_ATTRIBUTE_IS_MANAGED));
static_assert(same(MemoryType::kHost, CU_MEMORYTYPE_HOST));
static_assert(same(MemoryType::kDevice, CU_MEMORYTYPE_DEVICE));
static_assert(same(kLegacyStreamFunctions, CU_GET_PROC_ADDRESS_LEGACY_STREAM));
static_assert(same(MemoryType::kUnified, CU_MEMORYTYPE_UNIFIED));
static_assert(same(Option::kErrorLog, CU_JIT_ERROR_LOG_BUFFER));
static_assert(same(Option::kErrorLogBytes, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES));
static_assert(same(kComputeProhibited, CU_COMPUTEMODE_PROHIBITED));
static_assert(same(kHostPortable, CU_MEMHOSTALLOC_PORTABLE));
static_assert(same(kHostMapped, CU_MEMHOSTALLOC_DEVICEMAP));
static_assert(same(kAttachGlobal, CU_MEM_ATTACH_GLOBAL));
static_assert(same(kEventWithoutTiming, CU_EVENT_DISABLE_TIMING));
static_assert(same(DeviceAttribute::kReachesPageableMemory,
                   CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS));
static_assert(same(PointerAttribute::kDevicePointer, CU_POINTER_ATTRIBUTE_DEVICE_POINTER));
static_assert(same(CaptureMode::kGlobal, CU_STREAM_CAPTURE_MODE_GLOBAL));
static_assert(same(CaptureMode::kRelaxed, CU_STREAM_CAPTURE_MODE_RELAXED));
static_assert(same(CaptureStatus::kNone, CU_STREAM_CAPTURE_STATUS_NONE));
static_assert(same(CaptureStatus::kActive, CU_STREAM_CAPTURE_STATUS_ACTIVE));
static_assert(same(CaptureStatus::kInvalidated, CU_STREAM_CAPTURE_STATUS_INVALIDATED));
static_assert(same(kBlockingStream, CU_STREAM_DEFAULT));
static_assert(same(kNonBlockingStream, CU_STREAM_NON_BLOCKING));
static_assert(same(kDestructorIsNotAwaited, CU_USER_OBJECT_NO_DESTRUCTOR_SYNC));
static_assert(same(kMoveReference, CU_GRAPH_USER_OBJECT_MOVE));
static_assert(same(Result::kNotSupported, CUDA_ERROR_NOT_SUPPORTED));
static_assert(same(PointerAttribute::kBufferId, CU_POINTER_ATTRIBUTE_BUFFER_ID));
static_assert(same(ResourceType::kMultiprocessors, CU_DEV_RESOURCE_TYPE_SM));
static_assert(same(kGreenDefaultStream, CU_GREEN_CTX_DEFAULT_STREAM));
static_assert(sizeof(Resource) == sizeof(CUdevResource));
static_assert(offsetof(Resource, multiprocessors) == offsetof(CUdevResource, sm.smCount));

// These are casts to a pointer, which only as text can be compared here.
#define CUDPP_QUOTE(...) #__VA_ARGS__
#define CUDPP_TEXT_OF(macro) std::string_view(CUDPP_QUOTE(macro))
static_assert(CUDPP_TEXT_OF(CU_STREAM_LEGACY) == "((CUstream)0x1)" && kLegacyStream == 1);
static_assert(CUDPP_TEXT_OF(CU_STREAM_PER_THREAD) == "((CUstream)0x2)" && kPerThreadStream == 2);

static_assert(sizeof(KernelNode) == sizeof(CUDA_KERNEL_NODE_PARAMS_v2));
static_assert(offsetof(KernelNode, arguments) ==
              offsetof(CUDA_KERNEL_NODE_PARAMS_v2, kernelParams));

#define CUDPP_CHECK_FIELD(Ours, ours, Theirs, theirs) \
  static_assert(offsetof(Ours, ours) == offsetof(Theirs, theirs))
static_assert(sizeof(Copy2D) == sizeof(CUDA_MEMCPY2D));
CUDPP_CHECK_FIELD(Copy2D, from.x, CUDA_MEMCPY2D, srcXInBytes);
CUDPP_CHECK_FIELD(Copy2D, from.y, CUDA_MEMCPY2D, srcY);
CUDPP_CHECK_FIELD(Copy2D, from.type, CUDA_MEMCPY2D, srcMemoryType);
CUDPP_CHECK_FIELD(Copy2D, from.address, CUDA_MEMCPY2D, srcDevice);
CUDPP_CHECK_FIELD(Copy2D, from.pitch, CUDA_MEMCPY2D, srcPitch);
CUDPP_CHECK_FIELD(Copy2D, to.x, CUDA_MEMCPY2D, dstXInBytes);
CUDPP_CHECK_FIELD(Copy2D, to.y, CUDA_MEMCPY2D, dstY);
CUDPP_CHECK_FIELD(Copy2D, to.type, CUDA_MEMCPY2D, dstMemoryType);
CUDPP_CHECK_FIELD(Copy2D, to.address, CUDA_MEMCPY2D, dstDevice);
CUDPP_CHECK_FIELD(Copy2D, to.pitch, CUDA_MEMCPY2D, dstPitch);
CUDPP_CHECK_FIELD(Copy2D, row_bytes, CUDA_MEMCPY2D, WidthInBytes);
CUDPP_CHECK_FIELD(Copy2D, rows, CUDA_MEMCPY2D, Height);

static_assert(sizeof(Copy3D) == sizeof(CUDA_MEMCPY3D));
CUDPP_CHECK_FIELD(Copy3D, from.x, CUDA_MEMCPY3D, srcXInBytes);
CUDPP_CHECK_FIELD(Copy3D, from.y, CUDA_MEMCPY3D, srcY);
CUDPP_CHECK_FIELD(Copy3D, from.z, CUDA_MEMCPY3D, srcZ);
CUDPP_CHECK_FIELD(Copy3D, from.type, CUDA_MEMCPY3D, srcMemoryType);
CUDPP_CHECK_FIELD(Copy3D, from.address, CUDA_MEMCPY3D, srcDevice);
CUDPP_CHECK_FIELD(Copy3D, from.array, CUDA_MEMCPY3D, srcArray);
CUDPP_CHECK_FIELD(Copy3D, from.pitch, CUDA_MEMCPY3D, srcPitch);
CUDPP_CHECK_FIELD(Copy3D, from.rows, CUDA_MEMCPY3D, srcHeight);
CUDPP_CHECK_FIELD(Copy3D, to.x, CUDA_MEMCPY3D, dstXInBytes);
CUDPP_CHECK_FIELD(Copy3D, to.rows, CUDA_MEMCPY3D, dstHeight);
CUDPP_CHECK_FIELD(Copy3D, row_bytes, CUDA_MEMCPY3D, WidthInBytes);
CUDPP_CHECK_FIELD(Copy3D, rows, CUDA_MEMCPY3D, Height);
CUDPP_CHECK_FIELD(Copy3D, depth, CUDA_MEMCPY3D, Depth);

static_assert(sizeof(ArrayShape) == sizeof(CUDA_ARRAY3D_DESCRIPTOR));
CUDPP_CHECK_FIELD(ArrayShape, height, CUDA_ARRAY3D_DESCRIPTOR, Height);
CUDPP_CHECK_FIELD(ArrayShape, depth, CUDA_ARRAY3D_DESCRIPTOR, Depth);
CUDPP_CHECK_FIELD(ArrayShape, format, CUDA_ARRAY3D_DESCRIPTOR, Format);
CUDPP_CHECK_FIELD(ArrayShape, channels, CUDA_ARRAY3D_DESCRIPTOR, NumChannels);
CUDPP_CHECK_FIELD(ArrayShape, flags, CUDA_ARRAY3D_DESCRIPTOR, Flags);

static_assert(sizeof(Viewed) == sizeof(CUDA_RESOURCE_DESC));
CUDPP_CHECK_FIELD(Viewed, handle, CUDA_RESOURCE_DESC, res);
CUDPP_CHECK_FIELD(Viewed, flags, CUDA_RESOURCE_DESC, flags);

static_assert(sizeof(Sampling) == sizeof(CUDA_TEXTURE_DESC));
CUDPP_CHECK_FIELD(Sampling, filter, CUDA_TEXTURE_DESC, filterMode);
CUDPP_CHECK_FIELD(Sampling, flags, CUDA_TEXTURE_DESC, flags);
CUDPP_CHECK_FIELD(Sampling, level_filter, CUDA_TEXTURE_DESC, mipmapFilterMode);
CUDPP_CHECK_FIELD(Sampling, level_bias, CUDA_TEXTURE_DESC, mipmapLevelBias);
CUDPP_CHECK_FIELD(Sampling, most_level, CUDA_TEXTURE_DESC, maxMipmapLevelClamp);
CUDPP_CHECK_FIELD(Sampling, border, CUDA_TEXTURE_DESC, borderColor);

static_assert(same(MemoryType::kArray, CU_MEMORYTYPE_ARRAY));
static_assert(same(ChannelFormat::kU8, CU_AD_FORMAT_UNSIGNED_INT8));
static_assert(same(ChannelFormat::kU16, CU_AD_FORMAT_UNSIGNED_INT16));
static_assert(same(ChannelFormat::kU32, CU_AD_FORMAT_UNSIGNED_INT32));
static_assert(same(ChannelFormat::kI8, CU_AD_FORMAT_SIGNED_INT8));
static_assert(same(ChannelFormat::kI16, CU_AD_FORMAT_SIGNED_INT16));
static_assert(same(ChannelFormat::kI32, CU_AD_FORMAT_SIGNED_INT32));
static_assert(same(ChannelFormat::kHalf, CU_AD_FORMAT_HALF));
static_assert(same(ChannelFormat::kFloat, CU_AD_FORMAT_FLOAT));
static_assert(same(Addressing::kWrap, CU_TR_ADDRESS_MODE_WRAP));
static_assert(same(Addressing::kClamp, CU_TR_ADDRESS_MODE_CLAMP));
static_assert(same(Addressing::kMirror, CU_TR_ADDRESS_MODE_MIRROR));
static_assert(same(Addressing::kBorder, CU_TR_ADDRESS_MODE_BORDER));
static_assert(same(Filter::kNearest, CU_TR_FILTER_MODE_POINT));
static_assert(same(Filter::kLinear, CU_TR_FILTER_MODE_LINEAR));
static_assert(same(ViewedType::kArray, CU_RESOURCE_TYPE_ARRAY));
static_assert(same(ViewedType::kMipmap, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY));
static_assert(same(kLayeredArray, CUDA_ARRAY3D_LAYERED));
static_assert(same(kArrayForSurfaces, CUDA_ARRAY3D_SURFACE_LDST));
static_assert(same(kReadAsInteger, CU_TRSF_READ_AS_INTEGER));
static_assert(same(kNormalizedCoordinates, CU_TRSF_NORMALIZED_COORDINATES));
static_assert(same(kExactLevelFilter, CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION));
static_assert(same(kRegisterForSurfaces, CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST));
static_assert(same(nvrtc::Result::kSuccess, NVRTC_SUCCESS));
static_assert(same(nvrtc::Result::kOutOfMemory, NVRTC_ERROR_OUT_OF_MEMORY));
static_assert(same(nvrtc::Result::kInvalidOption, NVRTC_ERROR_INVALID_OPTION));
static_assert(same(nvrtc::Result::kCompilation, NVRTC_ERROR_COMPILATION));

using nvrtc::Program;
#define CUDPP_CHECK_NVRTC_SIGNATURE(name, ...) \
  static_assert(kAgree<nvrtc::Result (*)(__VA_ARGS__), decltype(&(name))>, #name);
CUDPP_FOR_EACH_NVRTC_FUNCTION(CUDPP_CHECK_NVRTC_SIGNATURE)

}  // namespace
}  // namespace cudpp::cuda
