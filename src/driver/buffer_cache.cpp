#include "driver/buffer_cache.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

namespace cudpp::driver {

Buffer BufferCache::take(u64 bytes, u64 most_spare) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::find_if(buffers_.rbegin(), buffers_.rend(), [=](const Buffer& buffer) {
    return buffer.bytes() >= bytes && buffer.bytes() - bytes <= most_spare;
  });
  if (found == buffers_.rend()) return {};
  Buffer buffer = std::move(*found);
  buffers_.erase(std::next(found).base());
  bytes_ -= buffer.bytes();
  return buffer;
}

void BufferCache::put(Buffer buffer) noexcept {
  if (buffer.bytes() == 0 || buffer.bytes() > kLargestBuffer) return;
  {
    const std::scoped_lock lock(mutex_);
    if (buffers_.size() == buffers_.capacity()) return;  // Growing could throw.
    bytes_ += buffer.bytes();
    buffers_.push_back(std::move(buffer));
  }
  // Freeing waits for the GPU, so it happens outside the lock.
  while (take_excess().bytes() != 0) {
  }
}

Buffer BufferCache::take_excess() {
  const std::scoped_lock lock(mutex_);
  if (bytes_ <= kMostBytes && buffers_.size() <= kMostBuffers) return {};
  Buffer oldest = std::move(buffers_.front());
  buffers_.erase(buffers_.begin());
  bytes_ -= oldest.bytes();
  return oldest;
}

}  // namespace cudpp::driver
