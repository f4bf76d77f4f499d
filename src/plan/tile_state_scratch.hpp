#pragma once

#include <memory>

#include "driver/scratch.hpp"
#include "driver/stream.hpp"
#include "kernels/common/tile_states.hpp"

namespace cudpp::plan {

// Owns the memory through which the blocks of a plan's launches pass values.
class TileStateScratch {
 public:
  // Takes no memory on the CPU, or for a single block.
  TileStateScratch(const std::shared_ptr<driver::Context>& context, const driver::Stream& stream,
                   u64 most_blocks)
      : scratch_(context, context && most_blocks > 1 ? bytes_for(most_blocks) : 0) {
    if (scratch_.data() != nullptr) stream.zero(scratch_.data(), bytes_for(most_blocks));
  }

  // For a launch in which chains of this many blocks depend on each other.
  kernels::TileStates for_chains_of(u64 blocks) const {
    if (blocks <= 1) return {};
    auto* counter = scratch_.data<kernels::LaunchCounter>();
    return {counter, reinterpret_cast<kernels::TileState*>(counter + 1)};
  }

  u64 bytes() const { return scratch_.bytes(); }

 private:
  static u64 bytes_for(u64 blocks) {
    return sizeof(kernels::LaunchCounter) + blocks * sizeof(kernels::TileState);
  }

  driver::Scratch scratch_;
};

}  // namespace cudpp::plan
