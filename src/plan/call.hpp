// What the plans from cudppCreatePlan are told, at planning and in each call.
#pragma once

#include <cstddef>
#include <memory>

#include "driver/context/context.hpp"

namespace cudpp::plan {

enum class Borrows { kNothing, kAll, kMost };

// Where a plan from cudppCreatePlan runs.
struct Setup {
  std::shared_ptr<driver::Context> context;  // Null for the CPU.
  cuda::Stream stream;
  Borrows borrows;
};

// The scratch that comes with a call.
struct Loan {
  void* start = nullptr;
  u64 bytes = 0;
};

enum class Shape { kWhole, kRows, kRagged, kAxis };

// What a call covers.
struct Extent {
  u64 length;
  const std::size_t* device_length;
  u64 rows;
  u64 pitch;
  const void* offsets;
  const std::size_t* device_rows;
  u64 inner;
};

// The most that a plan's calls may cover.
struct Limits {
  Shape shape;
  u64 items;
  u64 rows;
  u32 offset_bytes = 0;
};

}  // namespace cudpp::plan
