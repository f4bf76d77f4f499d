// A view of items in device memory. It owns nothing, so its array must outlive it.
#pragma once

#include <vector>

#include "core.hpp"

namespace cudpp {
inline namespace v1 {

template <class T>
class Span;

namespace detail {

// What counts as a device array: whatever has span(), as Buffer does, or is like
// thrust::device_vector in that its data() has get(). Host containers have neither.
template <class Array>
auto address_in(Array& array) -> decltype(array.span().data()) {
  return array.span().data();
}

template <class Array>
auto address_in(Array& array) -> decltype(array.data().get()) {
  return array.data().get();
}

template <class Array>
using ItemIn = std::remove_pointer_t<decltype(detail::address_in(std::declval<Array&>()))>;

// What counts as a device pointer: a plain one, or one like thrust::device_ptr.
template <class T>
T* raw(T* pointer) {
  return pointer;
}

template <class Pointer, std::enable_if_t<std::is_trivially_destructible_v<Pointer>, bool> = true>
auto raw(const Pointer& pointer) -> decltype(&*pointer.get()) {
  return pointer.get();
}

template <class Pointer>
using Pointee = std::remove_pointer_t<decltype(detail::raw(std::declval<Pointer>()))>;

template <class From, class To>
using IfViewableAs =
    std::enable_if_t<std::is_same_v<From, To> || std::is_same_v<const From, To>, bool>;

}  // namespace detail

// The type of a device array's items, without const.
template <class Array>
using ItemOf = std::remove_const_t<detail::ItemIn<Array>>;

template <class T>
class Span {
  static_assert(std::is_trivially_copyable_v<T>, "cudpp: items must be trivially copyable");

 public:
  using value_type = std::remove_const_t<T>;

  Span() = default;

  template <class Pointer, detail::IfViewableAs<detail::Pointee<Pointer>, T> = true>
  Span(Pointer data, std::size_t size) : data_(detail::raw(data)), size_(size) {}

  // From a Buffer, a thrust::device_vector, or a Span of items that are not const.
  template <class Array, detail::IfViewableAs<detail::ItemIn<Array>, T> = true>
  Span(Array&& array)  // NOLINT(bugprone-forwarding-reference-overload): it copies as well.
      : Span(detail::address_in(array), array.size()) {}

  T* data() const noexcept { return data_; }
  std::size_t size() const noexcept { return size_; }
  std::size_t bytes() const noexcept { return size_ * sizeof(T); }
  bool empty() const noexcept { return size_ == 0; }

  const Span& span() const noexcept { return *this; }

  // Throws if the range passes the end.
  Span span(std::size_t first, std::size_t count) const {
    if (first > size_ || count > size_ - first) {
      detail::refuse(std::to_string(count) + " items from index " + std::to_string(first) +
                     " pass the end of " + std::to_string(size_));
    }
    return {data_ + first, count};
  }

  // Queues the writing of the item to every place.
  void fill(const value_type& item, CUDPPStream stream = nullptr) const {
    static_assert(sizeof(T) <= 1024, "cudpp: fill takes items of up to 1024 bytes");
    cudpp::check(cudppFill(data_, &item, sizeof item, size_, stream));
  }

  // Copies go to or from the first `count` items. The other side may be in any memory. With a
  // stream, a copy is only queued.
  void upload(const value_type* from, std::size_t count) const {
    cudpp::check(cudppMemcpy(data_, from, span(0, count).bytes()));
  }

  void upload(const value_type* from, std::size_t count, CUDPPStream stream) const {
    cudpp::check(cudppMemcpyAsync(data_, from, span(0, count).bytes(), stream));
  }

  void upload(const std::vector<value_type>& items) const { upload(items.data(), items.size()); }

  void download(value_type* to, std::size_t count) const {
    cudpp::check(cudppMemcpy(to, data_, span(0, count).bytes()));
  }

  void download(value_type* to, std::size_t count, CUDPPStream stream) const {
    cudpp::check(cudppMemcpyAsync(to, data_, span(0, count).bytes(), stream));
  }

  std::vector<value_type> download() const {
    std::vector<value_type> items(size_);
    download(items.data(), size_);
    return items;
  }

 private:
  T* data_ = nullptr;
  std::size_t size_ = 0;
};

template <class Pointer>
Span(Pointer, std::size_t) -> Span<detail::Pointee<Pointer>>;

template <class Array>
Span(Array&&) -> Span<detail::ItemIn<Array>>;

}  // namespace v1
}  // namespace cudpp
