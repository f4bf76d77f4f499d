#pragma once

#include <optional>

#include "core/monoid.hpp"
#include "kernels/groups/params.hpp"
#include "step/tiled_kernel.hpp"

namespace cudpp::step {

// Reduces or scans each row, ragged segment or column.
class Groups {
 public:
  enum class Verb { kReduce, kFindExtreme, kScan, kRecurrence };

  struct Kind {
    Verb verb;
    Monoid monoid;  // By NumPy's rules. A recurrence has only its types.
    bool backward = false;
    bool exclusive = false;
    std::shared_ptr<const UserOperator> user{};  // If there is one, the monoid has only its size.

    bool scans() const { return verb >= Verb::kScan; }
  };

  // The most that one call has.
  struct Room {
    u64 items;
    bool is_ragged;
    bool has_columns;
  };

  struct Request {
    void* out;
    const void* in;
    cudpp::Groups groups;
    std::optional<UserItem> initial = {};  // The bytes of a result.
    const void* factors = nullptr;         // They make a sum a dot product.
    void* indices = nullptr;
    u32 index_bytes = 0;
  };

  Groups(Site site, const Kind& kind, const Room& room);

  void run(const Workspace& space, const Request& request) const;

 private:
  // One algebra's code, for either back end.
  struct Compiled {
    Compiled(Site& site, const std::string& module, const std::string& algebra, u32 bytes,
             bool scans, const Room& room);

    u32 value_bytes;
    cpu::GroupsFunction on_cpu;
    TiledKernel<kernels::SegmentsParams> segments;
    TiledKernel<kernels::ColumnsParams> columns;

    u64 states_of(u64 blocks) const {
      return blocks > 1 ? blocks * ceil_div(value_bytes, sizeof(u64)) : 0;
    }
  };

  Operands operands_of(const Request& request) const;
  void launch_segments(const Workspace& space, const Compiled& code, const GroupsJob& job) const;
  static void launch_columns(const Workspace& space, const Compiled& code, const GroupsJob& job);

  Kind kind_;
  Compiled usual_;
  std::optional<Compiled> wide_;  // For extremes at indices past 32 bits.
  TiledKernel<kernels::SegmentsParams> head_marker_;
  Slice heads_;
};

}  // namespace cudpp::step
