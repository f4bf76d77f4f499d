#pragma once

#include <cstdint>
#include <initializer_list>

#include "span.hpp"

namespace cudpp {
inline namespace v1 {

enum class Memory {
  device = CUDPP_MEMORY_DEVICE,
  pinned = CUDPP_MEMORY_PINNED,
  mapped = CUDPP_MEMORY_MAPPED,
  managed = CUDPP_MEMORY_MANAGED
};

// Owns items, which start uninitialised. It moves but does not copy, and is empty once moved from.
template <class T>
class Buffer {
  static_assert(alignof(T) <= 256, "cudpp: memory is aligned to 256 bytes");

 public:
  using value_type = T;

  Buffer() = default;

  explicit Buffer(std::size_t size, Memory kind = Memory::device)
      : memory_(cudppAllocate, bytes_of(size), static_cast<CUDPPMemoryKind>(kind)),
        size_(size),
        capacity_(size),
        kind_(kind) {}

  // These two start with a copy of the items.
  explicit Buffer(const std::vector<T>& items, Memory kind = Memory::device)
      : Buffer(items.size(), kind) {
    upload(items);
  }

  Buffer(std::initializer_list<T> items, Memory kind = Memory::device)
      : Buffer(items.size(), kind) {
    upload(items.begin(), size_);
  }

  Buffer(Buffer&& other) noexcept { *this = std::move(other); }

  Buffer& operator=(Buffer&& other) noexcept {
    memory_ = std::move(other.memory_);
    size_ = std::exchange(other.size_, 0);
    capacity_ = std::exchange(other.capacity_, 0);
    kind_ = other.kind_;
    return *this;
  }

  T* data() noexcept { return static_cast<T*>(memory_.get()); }
  const T* data() const noexcept { return static_cast<const T*>(memory_.get()); }
  std::size_t size() const noexcept { return size_; }
  std::size_t bytes() const noexcept { return size_ * sizeof(T); }
  bool empty() const noexcept { return size_ == 0; }

  // Keeps the items that fit. Growing past the largest size so far moves them to new memory, on the
  // thread's device; if that fails, nothing changes.
  void resize(std::size_t size) {
    if (size > capacity_) {
      Buffer grown(size, kind_);
      grown.upload(data(), size_);
      *this = std::move(grown);
    }
    size_ = size;
  }

  // The rest are as in Span.
  Span<T> span() noexcept { return {data(), size_}; }
  Span<const T> span() const noexcept { return {data(), size_}; }
  Span<T> span(std::size_t first, std::size_t count) { return span().span(first, count); }
  Span<const T> span(std::size_t first, std::size_t count) const {
    return span().span(first, count);
  }

  void fill(const T& item, CUDPPStream stream = nullptr) { span().fill(item, stream); }
  void upload(const std::vector<T>& items) { span().upload(items); }
  void upload(const T* from, std::size_t count) { span().upload(from, count); }
  void upload(const T* from, std::size_t count, CUDPPStream stream) {
    span().upload(from, count, stream);
  }

  std::vector<T> download() const { return span().download(); }
  void download(T* to, std::size_t count) const { span().download(to, count); }
  void download(T* to, std::size_t count, CUDPPStream stream) const {
    span().download(to, count, stream);
  }

 private:
  static std::size_t bytes_of(std::size_t size) {
    static_assert(std::is_trivially_copyable_v<T>, "cudpp: items must be trivially copyable");
    if (size <= SIZE_MAX / sizeof(T)) return size * sizeof(T);
    throw Error(CUDPP_ERROR_UNKNOWN,
                "cudpp: " + std::to_string(size) + " items are more than memory can hold");
  }

  detail::Owner<void*, cudppFree> memory_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  Memory kind_ = Memory::device;
};

}  // namespace v1
}  // namespace cudpp
