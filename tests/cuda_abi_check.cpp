// Compiles only if driver/cuda_abi.hpp agrees with the toolkit's headers.
#include <cudaTypedefs.h>

#include <string_view>
#include <type_traits>

#include "client_driver_functions.hpp"
#include "driver/cuda_abi.hpp"

namespace cudpp::cuda {
namespace {

// A type as the calling convention sees it: an enum is its size.
template <class T>
struct Plain : std::type_identity<T> {};
template <class T>
requires std::is_enum_v<T>
struct Plain<T> : std::type_identity<std::integral_constant<std::size_t, sizeof(T)>> {
};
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
CUDPP_FOR_EACH_CLIENT_FUNCTION(CUDPP_CHECK_SIGNATURE)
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
static_assert(same(Result::kNotFound, CUDA_ERROR_NOT_FOUND));
static_assert(same(Result::kContextIsDestroyed, CUDA_ERROR_CONTEXT_IS_DESTROYED));
static_assert(same(Result::kLaunchFailed, CUDA_ERROR_LAUNCH_FAILED));
static_assert(same(Result::kUnknown, CUDA_ERROR_UNKNOWN));
static_assert(same(DeviceAttribute::kMultiprocessors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT));
static_assert(same(DeviceAttribute::kComputeMajor, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR));
static_assert(same(DeviceAttribute::kMostBlockSharedBytes,
                   CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN));
static_assert(same(FunctionAttribute::kMostLaunchSharedBytes,
                   CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES));
static_assert(same(PointerAttribute::kContext, CU_POINTER_ATTRIBUTE_CONTEXT));
static_assert(same(PointerAttribute::kMemoryType, CU_POINTER_ATTRIBUTE_MEMORY_TYPE));
static_assert(same(MemoryType::kHost, CU_MEMORYTYPE_HOST));
static_assert(same(MemoryType::kDevice, CU_MEMORYTYPE_DEVICE));
static_assert(same(kLegacyStreamFunctions, CU_GET_PROC_ADDRESS_LEGACY_STREAM));

}  // namespace
}  // namespace cudpp::cuda
