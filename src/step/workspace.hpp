#pragma once

#include "driver/cuda/stream.hpp"
#include "step/site.hpp"

namespace cudpp::step {

// What a step runs in: its caller's stream and scratch. A step passes it on to its own steps.
class Workspace {
 public:
  // Laid out as the site says.
  struct Memory {
    void* start = nullptr;
    void* kept_state = nullptr;  // It was zeroed once. With none, that at the start may be junk.
  };

  Workspace(const Site& site, const driver::Stream& stream, u32 multiprocessors, Memory scratch)
      : site_(site),
        stream_(stream),
        multiprocessors_(multiprocessors),
        scratch_(static_cast<u8*>(scratch.start)),
        is_borrowed_(scratch.kept_state == nullptr),
        state_(is_borrowed_ ? scratch_ : static_cast<u8*>(scratch.kept_state)) {}

  bool on_gpu() const { return site_.on_gpu(); }
  const driver::Stream& stream() const { return stream_; }

  // The SMs that the work may use. What decides how floats are grouped must not depend on this.
  u32 multiprocessors() const { return multiprocessors_; }

  template <class T = void>
  T* at(Slice slice) const {
    if (scratch_ == nullptr) return nullptr;
    return static_cast<T*>(static_cast<void*>(scratch_ + site_.slices_start() + slice.offset));
  }

  // For the next launch, in which that many blocks pass values to each other.
  kernels::TileStates tile_states(u64 blocks) const {
    if (blocks <= 1) return {nullptr};
    if (is_borrowed_) stream_.zero(state_, kernels::tile_state_bytes(blocks));
    return {reinterpret_cast<kernels::LaunchCounter*>(state_)};
  }

  // For the next launch.
  kernels::TaskBoard* task_board() const {
    u8* board = state_ + site_.board_start();
    if (is_borrowed_) stream_.zero(board, sizeof(kernels::TaskBoard));
    return reinterpret_cast<kernels::TaskBoard*>(board);
  }

  // For the launches that follow, each of which leaves them at zero.
  template <class T>
  T* zeros(u64 count) const {
    u8* start = state_ + site_.zeros_start();
    if (is_borrowed_) stream_.zero(start, count * sizeof(T));
    return reinterpret_cast<T*>(start);
  }

 private:
  const Site& site_;
  driver::Stream stream_;
  u32 multiprocessors_;
  u8* scratch_;
  bool is_borrowed_;
  u8* state_;
};

}  // namespace cudpp::step
