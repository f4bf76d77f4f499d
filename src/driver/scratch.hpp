#pragma once

#include <memory>
#include <utility>

#include "driver/context.hpp"

namespace cudpp::driver {

// A plan's own memory, uninitialised: from its context's cache, or on the host with a null context.
class Scratch {
 public:
  Scratch(std::shared_ptr<Context> context, u64 bytes)
      : Scratch(std::move(context), bytes, bytes) {}

  Scratch(std::shared_ptr<Context> context, u64 bytes, u64 most_spare_bytes)
      : context_(std::move(context)) {
    if (bytes == 0) return;
    if (context_) buffer_ = context_->cache().take(bytes, most_spare_bytes);
    if (buffer_.data() != nullptr) return;
    buffer_ = context_ ? Buffer::on_device(context_->id(), bytes) : Buffer::on_host(bytes);
  }

  ~Scratch() {
    if (context_) context_->cache().put(std::move(buffer_));
  }

  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  u64 bytes() const { return buffer_.bytes(); }

  // Null if there are no bytes.
  template <class T = void>
  T* data() const {
    return static_cast<T*>(buffer_.data());
  }

 private:
  std::shared_ptr<Context> context_;
  Buffer buffer_;
};

}  // namespace cudpp::driver
