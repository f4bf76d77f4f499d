#pragma once

#include <algorithm>

#include "driver/context/context.hpp"
#include "kernels/common/task_board.hpp"

namespace cudpp::step {

// Part of a plan's scratch. It may hold anything when a call begins.
struct Slice {
  u64 offset = 0;
};

// What a step is planned for: a back end, and a place in its caller's scratch. Nothing is allocated
// here. The plan allocates once, when all of its steps have said what they need.
class Site {
 public:
  // The context is null for the CPU.
  explicit Site(driver::Context* context, bool keeps_state = false)
      : context_(context), keeps_state_(keeps_state) {}
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  driver::Context* context() const { return context_; }
  bool on_gpu() const { return context_ != nullptr; }

  // Whether a little state lasts from call to call, and so needs no clearing.
  bool keeps_state() const { return keeps_state_; }

  // For a step that this one calls. Phases run one after another, so they share their scratch.
  Site phase() { return {context_, this}; }

  // Bytes that none of this step's phases touches.
  Slice reserve(u64 bytes) {
    const Slice slice{round_up(end_, driver::Buffer::kAlignment)};
    if (bytes == 0) return slice;
    start_of_phases_ = slice.offset + bytes;
    for (Site* site = this; site != nullptr; site = site->caller_) {
      site->end_ = std::max(site->end_, start_of_phases_);
    }
    return slice;
  }

  // For launches of up to that many blocks that pass values to each other. All the launches of a
  // plan use the same states.
  void reserve_tile_states(u64 blocks) {
    if (!on_gpu() || blocks <= 1) return;
    for (Site* site = this; site != nullptr; site = site->caller_) {
      site->tile_state_bytes_ =
          std::max(site->tile_state_bytes_, kernels::tile_state_bytes(blocks));
    }
  }

  // For launches whose blocks take their tasks by ticket. They too all use the same.
  void reserve_task_board() {
    for (Site* site = this; site != nullptr; site = site->caller_) site->has_board_ = true;
  }

  // For counters that a launch finds at zero, and leaves so. All launches use the same.
  void reserve_zeros(u64 bytes) {
    for (Site* site = this; site != nullptr; site = site->caller_)
      site->zero_bytes_ = std::max(site->zero_bytes_, bytes);
  }

  // The scratch starts with its state: the tile states, the board and the zeros. The slices follow.
  u64 board_start() const { return round_up(tile_state_bytes_, alignof(kernels::TaskBoard)); }
  u64 zeros_start() const {
    return has_board_ ? board_start() + sizeof(kernels::TaskBoard) : tile_state_bytes_;
  }
  u64 state_bytes() const { return zeros_start() + zero_bytes_; }
  u64 slices_start() const { return round_up(state_bytes(), driver::Buffer::kAlignment); }
  u64 bytes() const { return end_ != 0 ? slices_start() + end_ : state_bytes(); }

 private:
  Site(driver::Context* context, Site* caller)
      : context_(context),
        keeps_state_(caller->keeps_state_),
        caller_(caller),
        start_of_phases_(caller->start_of_phases_),
        end_(start_of_phases_) {}

  driver::Context* context_;
  bool keeps_state_;
  Site* caller_ = nullptr;
  u64 start_of_phases_ = 0;
  u64 end_ = 0;  // Of all that this step and its phases have reserved.
  u64 tile_state_bytes_ = 0;
  u64 zero_bytes_ = 0;
  bool has_board_ = false;
};

}  // namespace cudpp::step
