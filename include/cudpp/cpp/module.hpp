// The caller's own kernels.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "span.hpp"

namespace cudpp {
inline namespace v1 {

struct Dim3 : CUDPPDim3 {
  template <class X, std::enable_if_t<!std::is_class_v<X>, bool> = true>
  Dim3(X along_x, detail::Constant<unsigned> along_y = 1, detail::Constant<unsigned> along_z = 1)
      : CUDPPDim3{detail::Constant<unsigned>(along_x).value, along_y.value, along_z.value} {}

  // From CUDA's dim3.
  template <class Other, class = decltype(Other::z)>
  Dim3(const Other& other) : Dim3(other.x, other.y, other.z) {}
};

// What CUDA writes between <<< and >>>.
struct Launch {
  // Enough blocks of that many threads for one thread an item.
  static Launch covering(std::size_t items, unsigned threads = 256, CUDPPStream stream = nullptr) {
    if (threads == 0) detail::refuse("a block needs threads");
    const std::size_t blocks = items / threads + (items % threads != 0 ? 1 : 0);
    if (blocks > INT32_MAX) detail::refuse(std::to_string(blocks) + " blocks are too many");
    return {blocks, threads, 0, stream};
  }

  Dim3 blocks;
  Dim3 threads;
  std::size_t shared_bytes = 0;
  CUDPPStream stream = nullptr;
};

namespace detail {

using ModuleOwner = Owner<CUDPPHandle, cudppDestroyModule>;

// A pointer parameter takes a device array too.
template <class T>
struct Address {
  Address(T* address) noexcept : pointer(address) {}

  template <class Array, std::enable_if_t<std::is_convertible_v<ItemIn<Array>*, T*>, bool> = true>
  Address(Array&& array)  // NOLINT(bugprone-forwarding-reference-overload): this is no array.
      : pointer(detail::address_in(array)) {}

  template <class Pointer, std::enable_if_t<std::is_class_v<Pointer> &&
                                                std::is_convertible_v<Pointee<Pointer>*, T*>,
                                            bool> = true>
  Address(const Pointer& address) : pointer(detail::raw(address)) {}

  T* pointer;
};

// Each has the bytes of a T.
template <class T>
using Parameter = std::conditional_t<std::is_pointer_v<T>, Address<std::remove_pointer_t<T>>,
                                     std::conditional_t<std::is_arithmetic_v<T>, Checked<T>, T>>;

}  // namespace detail

// A kernel with those parameters. It keeps its module loaded.
template <class... Parameters>
class Kernel {
  static_assert((std::is_trivially_copyable_v<Parameters> && ...),
                "cudpp: a kernel's parameters must be trivially copyable");

 public:
  // Queues it, with copies of the values. A pointer parameter takes a device array too.
  void launch(const Launch& shape, const detail::Parameter<Parameters>&... values) const {
    const std::array<CUDPPArgument, sizeof...(values)> arguments{
        CUDPPArgument{&values, sizeof values}...};
    cudpp::check(cudppLaunchKernel(handle_, shape.blocks, shape.threads, shape.shared_bytes,
                                   arguments.data(), arguments.size(), shape.stream));
  }

  // As cudppGetKernelAttribute.
  std::uint64_t attribute(CUDPPKernelAttribute which) const {
    std::uint64_t value = 0;
    cudpp::check(cudppGetKernelAttribute(handle_, which, &value));
    return value;
  }

 private:
  friend class Module;

  Kernel(std::shared_ptr<detail::ModuleOwner> module, CUDPPHandle handle)
      : module_(std::move(module)), handle_(handle) {}

  std::shared_ptr<detail::ModuleOwner> module_;
  CUDPPHandle handle_;
};

// CUDA source, PTX, a cubin or a fatbin. Copies share it.
class Module {
 public:
  // If the code does not compile, these throw with the compiler's log.
  static Module from_memory(const void* image, std::size_t bytes) {
    return Module(detail::ModuleOwner(cudppLoadModule, image, bytes));
  }

  static Module from_ptx(std::string_view text) { return from_memory(text.data(), text.size()); }

  static Module from_file(const std::string& path) {
    return Module(detail::ModuleOwner(cudppLoadModuleFile, path.c_str()));
  }

  // As cudppCompileModule.
  static Module from_source(const std::string& text, const std::vector<const char*>& options = {},
                            const char* name = nullptr) {
    return Module(detail::ModuleOwner(cudppCompileModule, text.c_str(), name, options.data(),
                                      options.size()));
  }

  // The compiler's warnings.
  std::string log() const {
    const char* text = nullptr;
    cudpp::check(cudppGetModuleLog(handle(), &text));
    return text;
  }

  CUDPPHandle handle() const noexcept { return module_ ? module_->get() : 0; }

  // By its name in the PTX. Parameters are checked at launch, by count and size.
  template <class... Parameters>
  Kernel<Parameters...> kernel(const std::string& name) const {
    CUDPPHandle found = 0;
    cudpp::check(cudppGetKernel(handle(), name.c_str(), &found));
    return {module_, found};
  }

  // A __device__ or __constant__ variable, which lasts as long as the module.
  template <class T>
  Span<T> global(const std::string& name) const {
    void* pointer = nullptr;
    std::size_t bytes = 0;
    cudpp::check(cudppGetGlobal(handle(), name.c_str(), &pointer, &bytes));
    if (bytes % sizeof(T) != 0) {
      detail::refuse(name + " has " + std::to_string(bytes) + " bytes, which are no whole items");
    }
    return {static_cast<T*>(pointer), bytes / sizeof(T)};
  }

 private:
  explicit Module(detail::ModuleOwner module)
      : module_(std::make_shared<detail::ModuleOwner>(std::move(module))) {}

  std::shared_ptr<detail::ModuleOwner> module_;
};

}  // namespace v1
}  // namespace cudpp
