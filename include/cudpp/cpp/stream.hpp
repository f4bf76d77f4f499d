// Streams, and the timers that measure their work.
#pragma once

#include "core.hpp"

namespace cudpp {
inline namespace v1 {

// Waits for all the work of the thread's context.
inline void synchronize() { cudpp::check(cudppSynchronize()); }

// Goes wherever a CUDPPStream or a cudaStream_t does.
class Stream {
 public:
  operator CUDPPStream() const& {
    if (stream_.get() == nullptr) detail::refuse("the stream has been moved from");
    return stream_.get();
  }

  operator CUDPPStream() const&& = delete;  // It would dangle.

  // Waits for the work that is queued here.
  void synchronize() const { cudpp::check(cudppSynchronizeStream(*this)); }

  // Later work here waits for what is queued there now.
  void wait_for(CUDPPStream other) const { cudpp::check(cudppWaitForStream(*this, other)); }

 private:
  detail::Owner<CUDPPStream, cudppDestroyStream> stream_{cudppCreateStream};
};

// Measures on the device, between two points in the queued work.
class Timer {
 public:
  void start(CUDPPStream stream = nullptr) { cudpp::check(cudppStartTimer(timer_.get(), stream)); }
  void stop(CUDPPStream stream = nullptr) { cudpp::check(cudppStopTimer(timer_.get(), stream)); }

  // Waits for the work before the stop.
  double seconds() const {
    double seconds = 0;
    cudpp::check(cudppGetTimerSeconds(timer_.get(), &seconds));
    return seconds;
  }

 private:
  detail::Owner<CUDPPHandle, cudppDestroyTimer> timer_{cudppCreateTimer};
};

}  // namespace v1
}  // namespace cudpp
