// Some or all of a matrix's rows in one layout, and what the layouts share to get there.
#pragma once

#include <array>
#include <cstring>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "plan/spmv/row_list.hpp"
#include "plan/spmv/survey.hpp"
#include "plan/tile_state_scratch.hpp"

namespace cudpp::plan::spmv {

// A matrix on its way to a layout.
struct Job {
  Csr matrix;
  Survey survey;
  bool updatable;
  std::shared_ptr<driver::Context> context;
  driver::Stream stream;

  const driver::Device& device() const { return context->device(); }
  u64 per_sm(u64 count) const { return count / device().multiprocessors; }
  bool shares_value() const { return survey.shared_bits && !updatable; }
  std::string tiled_kernel(std::string_view layout) const {
    return concat(layout, shares_value() ? "_one_value" : "");
  }
};

// Values in a layout's order, on the host. An updatable matrix also notes where each came from.
class ValueOrder {
 public:
  ValueOrder(const Job& job, u64 count, bool shared)
      : matrix_(job.matrix),
        count_(count),
        bytes_(shared ? 0 : count * job.matrix.type.bytes),
        sources_(job.updatable ? count : 0) {}

  // Padding is 0, and its source is out of range.
  void put(u64 place, u64 nonzero) const {
    if (sources_.size() > 0) sources_[place] = static_cast<u32>(nonzero);
    if (bytes_.size() == 0) return;
    const u64 bits = nonzero == kPadding ? 0 : matrix_.value_bits(nonzero);
    matrix_.type.bytes == sizeof(u64) ? write(place, bits) : write(place, static_cast<u32>(bits));
  }

  void prefetch(u64 nonzero) const {
    __builtin_prefetch(static_cast<const u8*>(matrix_.values) + nonzero * matrix_.type.bytes);
  }

  u64 count() const { return count_; }
  const HostArray<u8>& bytes() const { return bytes_; }
  const HostArray<u32>& sources() const { return sources_; }

 private:
  template <class Bits>
  void write(u64 place, Bits bits) const {
    std::memcpy(bytes_.data() + place * sizeof bits, &bits, sizeof bits);
  }

  Csr matrix_;
  u64 count_;
  HostArray<u8> bytes_;
  HostArray<u32> sources_;
};

// Stored value i is the caller's value sources[i], or padding if there is no such value. On the
// CPU the values keep their order, and there are no sources.
struct ValueMap {
  void* values = nullptr;
  const u32* sources = nullptr;
  u64 count = 0;
};

// What a kernel's own variables and the driver may take of a block's shared memory.
inline constexpr u32 kReservedSharedBytes = 2048;

class Part {
 public:
  virtual ~Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;

  // Updates the rows of y that the part covers, even those that it holds no nonzeros of.
  virtual void multiply(const driver::Stream& stream, Product product) const = 0;

  const std::string& description() const { return description_; }
  u64 bytes() const { return bytes_; }
  ValueMap value_map() const { return value_map_; }

 protected:
  explicit Part(const Job& job) : context_(job.context) {}

  template <class Params>
  static void launch(const driver::Stream& stream, const driver::Kernel<Params>& kernel,
                     driver::Grid grid, Params params, Product product) {
    params.product = product;
    stream.launch(kernel, grid, params);
  }

  template <class Params>
  static driver::Kernel<Params> kernel(const Job& job, std::string_view layout,
                                       kernels::TileShape shape, u32 most_shared_bytes = 0) {
    const std::string name = concat("spmv_", layout, "_", job.matrix.type.arithmetic_name());
    return {job.context->function("spmv", name, most_shared_bytes), shape.threads};
  }

  // Copies the given pieces of an array to memory that the part owns, one after another.
  void* store(const void* array, u64 item_bytes, std::span<const cpu::Range> pieces);

  template <class Array>
  const auto* store(const Array& array, std::span<const cpu::Range> pieces) {
    return static_cast<decltype(array.data())>(store(array.data(), sizeof *array.data(), pieces));
  }

  template <class Array>
  const auto* store(const Array& array) {
    return store(array, std::array{cpu::Range{0, array.size()}});
  }

  kernels::StoredValues store_values(const Job& job, const ValueOrder& order,
                                     std::span<const cpu::Range> pieces);
  kernels::StoredValues store_values(const Job& job, const ValueOrder& order) {
    return store_values(job, order, std::array{cpu::Range{0, order.count()}});
  }
  kernels::TiledRows store_rows(const Job& job, const RowList& rows,
                                const std::vector<kernels::RowTile>& tiles);

  void map_values(ValueMap map) { value_map_ = map; }
  void describe(std::string description) { description_ = std::move(description); }
  void describe(const Job& job, std::string_view tiled_layout, driver::Grid grid) {
    describe(concat(tiled_layout, " (", grid.blocks, grid.blocks == 1 ? " tile" : " tiles",
                    job.shares_value() ? ", one value)" : ")"));
  }

 private:
  std::shared_ptr<driver::Context> context_;
  std::deque<driver::Scratch> arrays_;
  std::optional<TileStateScratch> states_;
  u64 bytes_ = 0;
  ValueMap value_map_;
  std::string description_;
};

}  // namespace cudpp::plan::spmv
