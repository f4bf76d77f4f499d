#pragma once

#include <memory>
#include <utility>

#include "driver/context.hpp"

namespace cudpp::driver {

// A plan's own memory, uninitialised: from its context's cache, or on the host with a null context.
class Scratch {
 public:
  Scratch(std::shared_ptr<Context> context, u64 bytes) : context_(std::move(context)) {
    if (bytes == 0) return;
    if (context_) buffer_ = context_->cache().take(bytes);
    if (buffer_.data() != nullptr) return;
    buffer_ = context_ ? Buffer::on_device(context_->id(), bytes) : Buffer::on_host(bytes);
  }

  ~Scratch() {
    if (context_) context_->cache().put(std::move(buffer_));
  }

  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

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
