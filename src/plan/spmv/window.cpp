#include <algorithm>

#include "plan/spmv/layouts.hpp"

namespace cudpp::plan::spmv {
namespace {

using kernels::kChunkColumns;

constexpr kernels::TileShape kWindowShape = kernels::kSpmvWindowShape;
constexpr u32 kStepItems = kWindowShape.items_per_thread;

// Numbers the chunks of x in the order that they are first asked for.
class ChunkNumbers {
 public:
  const std::vector<u32>& chunks() const { return chunks_; }

  void clear() {
    std::fill(table_.begin(), table_.end(), Cell{});
    chunks_.clear();
  }

  // From 1 on. The caller stops before there are more than a window can hold.
  u32 number_of(u32 chunk) {
    for (u32 at = home_of(chunk);; at = (at + 1) % (1U << kTableBits)) {
      Cell& cell = table_[at];
      if (cell.number == 0) {
        chunks_.push_back(chunk);
        cell = {chunk, static_cast<u32>(chunks_.size())};
      }
      if (cell.chunk == chunk) return cell.number;
    }
  }

 private:
  static constexpr u32 kTableBits = 13;
  static_assert(1U << kTableBits >= 2 * kernels::kMostWindowItems / kChunkColumns);

  // With one multiplication, chunks at some strides would all crowd into a few runs of cells.
  static u32 home_of(u32 chunk) {
    const u32 mixed = chunk * 0x9E3779B1;
    return (mixed ^ mixed >> 15) * 0x85EBCA77 >> (32 - kTableBits);
  }

  struct Cell {
    u32 chunk;
    u32 number;
  };

  std::array<Cell, 1U << kTableBits> table_{};
  std::vector<u32> chunks_;
};

struct Window {
  cpu::Range entries;
  std::vector<u32> chunks;  // In rising order.
};

// Cuts the rows into tiles whose chunks of x and sums fit in a block's shared memory.
class WindowCutter {
 public:
  WindowCutter(const Job& job, const RowList& rows)
      : rows_(rows), room_(shared_bytes(job) / job.matrix.type.bytes) {
    // Whole waves of equal tiles.
    const u64 resident = u64{job.device().multiprocessors} * kWindowShape.blocks_per_sm;
    const u64 waves =
        ceil_div(rows.entries(), resident * kernels::kSpmvWindowSteps * kWindowShape.items());
    const u64 share = ceil_div(rows.entries(), waves * resident);
    const u64 slack = share / 64;
    drafts_ = rows.cut({share + slack, room_ / 4, slack});
  }

  static u32 shared_bytes(const Job& job) {
    return std::min(
        kernels::kSpmvWindowBytes,
        job.device().block_shared_bytes / kWindowShape.blocks_per_sm - kReservedSharedBytes);
  }

  u64 drafts() const { return drafts_.size(); }

  // The windows of `count` evenly spaced drafts.
  std::vector<Window> windows(u64 count) const {
    std::vector<std::vector<Window>> by_draft(count);
    run_tasks_with<ChunkNumbers>(count, rows_.entries(), [&](u64 i, ChunkNumbers& numbers) {
      by_draft[i] = split(drafts_[(2 * i + 1) * drafts_.size() / (2 * count)], numbers);
    });
    std::vector<Window> windows;
    for (auto& some : by_draft) std::move(some.begin(), some.end(), std::back_inserter(windows));
    return windows;
  }

 private:
  bool collect(cpu::Range tile, ChunkNumbers& numbers) const {
    const u64 most_chunks = (room_ - rows_.rows_in(tile)) / kChunkColumns - 1;
    const u32* columns = rows_.matrix().columns;
    numbers.clear();
    rows_.for_each_row(tile, [&](u32 /*row*/, cpu::Range nonzeros, bool /*finished*/) {
      for (u64 i = nonzeros.begin; i < nonzeros.end && numbers.chunks().size() <= most_chunks;
           ++i) {
        numbers.number_of(columns[i] / kChunkColumns);
      }
    });
    return numbers.chunks().size() <= most_chunks;
  }

  // Halves a tile until its pieces fit.
  std::vector<Window> split(cpu::Range draft, ChunkNumbers& numbers) const {
    std::vector<Window> windows;
    for (std::vector pending{draft}; !pending.empty();) {
      const cpu::Range tile = pending.back();
      pending.pop_back();
      if (collect(tile, numbers)) {
        Window& window = windows.emplace_back(Window{tile, numbers.chunks()});
        std::sort(window.chunks.begin(), window.chunks.end());
      } else {
        const auto halves = rows_.cut(tile, {tile.size() * 9 / 16, room_, tile.size() / 16});
        pending.insert(pending.end(), halves.rbegin(), halves.rend());
      }
    }
    return windows;
  }

  const RowList& rows_;
  u64 room_;  // In items.
  std::vector<cpu::Range> drafts_;
};

// Is each chunk that a block loads used several times?
bool repay_their_loading(const std::vector<Window>& windows) {
  constexpr u64 kLeastUses = 5;
  u64 entries = 0;
  u64 chunks = 0;
  for (const Window& window : windows) {
    entries += window.entries.size();
    chunks += window.chunks.size();
  }
  return chunks * kLeastUses <= entries;
}

class WindowPart : public Part {
 public:
  WindowPart(const Job& job, const RowList& rows, const std::vector<Window>& windows)
      : Part(job),
        kernel_(kernel<kernels::WindowParams>(job, job.tiled_kernel("window"), kWindowShape,
                                              WindowCutter::shared_bytes(job))) {
    std::vector<cpu::Range> ranges;
    ranges.reserve(windows.size());
    for (const Window& window : windows) ranges.push_back(window.entries);
    const std::vector<kernels::RowTile> row_tiles = rows.describe(ranges);

    std::vector<kernels::WindowTile> tiles;
    std::vector<u32> chunks;
    u64 count = 0;
    u64 most_items = 0;
    for (const Window& window : windows) {
      const kernels::RowTile row_tile = row_tiles[tiles.size()];
      const u64 steps = ceil_div(window.entries.size(), kWindowShape.items());
      const u64 runs = round_up(ceil_div(window.entries.size(), steps * kStepItems), kRunStep);
      tiles.push_back({row_tile, count, chunks.size(), static_cast<u32>(window.chunks.size()),
                       static_cast<u32>(runs), static_cast<u32>(steps)});
      chunks.insert(chunks.end(), window.chunks.begin(), window.chunks.end());
      count += steps * runs * kStepItems;
      most_items = std::max(most_items, (window.chunks.size() + 1) * kChunkColumns +
                                            row_tile.finished_rows + row_tile.open_rows);
    }

    const Arrays arrays{HostArray<u16>(tiles.size() * kWindowShape.threads), HostArray<u16>(count),
                        ValueOrder(job, count, job.shares_value())};
    run_tasks_with<ChunkNumbers>(tiles.size(), count, [&](u64 tile, ChunkNumbers& numbers) {
      fill(rows, windows[tile], tiles[tile], arrays.first_rows.data() + tile * kWindowShape.threads,
           arrays, numbers);
    });

    grid_ = {static_cast<u32>(tiles.size()), kWindowShape.threads,
             static_cast<u32>(most_items * job.matrix.type.bytes)};
    params_ = {.product = {},
               .rows = store_rows(job, rows, row_tiles),
               .values = store_values(job, arrays.values),
               .tiles = store(tiles),
               .first_rows = store(arrays.first_rows),
               .chunks = store(chunks),
               .entries = store(arrays.entries),
               .width = job.survey.width};
    describe(job, "windows of x", grid_);
  }

  void multiply(const driver::Stream& stream, Product product) const override {
    launch(stream, kernel_, grid_, params_, product);
  }

 private:
  struct Arrays {
    HostArray<u16> first_rows;
    HostArray<u16> entries;
    ValueOrder values;
  };

  static void fill(const RowList& rows, const Window& window, const kernels::WindowTile& tile,
                   u16* first_rows, const Arrays& arrays, ChunkNumbers& numbers) {
    std::fill_n(first_rows, kWindowShape.threads, u16{0});
    numbers.clear();
    for (const u32 chunk : window.chunks) numbers.number_of(chunk);
    const Csr& matrix = rows.matrix();
    u32 run = 0;
    u32 in_run = 0;
    const auto put = [&](u32 row, u64 nonzero, bool ends_row) {
      const auto place = [&](u64 item_bytes) {
        return tile.first_entry + u64{in_run / kStepItems} * tile.runs * kStepItems +
               kernels::interleaved_index<kStepItems>(item_bytes, tile.runs, run,
                                                      in_run % kStepItems);
      };
      u32 in_window = 0;
      if (nonzero != kPadding) {
        const u32 column = matrix.columns[nonzero];
        in_window =
            numbers.number_of(column / kChunkColumns) * kChunkColumns + column % kChunkColumns;
      }
      if (in_run == 0) first_rows[run] = static_cast<u16>(row);
      arrays.entries[place(sizeof(u16))] = static_cast<u16>(2 * in_window + (ends_row ? 1 : 0));
      arrays.values.put(place(matrix.type.bytes), nonzero);
      if (++in_run < tile.steps * kStepItems) return;
      in_run = 0;
      ++run;
    };
    rows.for_each_entry(window.entries, put);
    while (run < tile.runs) put(0, kPadding, false);
  }

  driver::Kernel<kernels::WindowParams> kernel_;
  driver::Grid grid_{};
  kernels::WindowParams params_{};
};

}  // namespace

std::unique_ptr<Part> lay_out_window(const Job& job, const RowList& rows) {
  constexpr u64 kSampledTiles = 16;
  const WindowCutter cutter(job, rows);
  if (!repay_their_loading(cutter.windows(std::min(cutter.drafts(), kSampledTiles))))
    return nullptr;
  const std::vector<Window> windows = cutter.windows(cutter.drafts());
  return repay_their_loading(windows) ? std::make_unique<WindowPart>(job, rows, windows) : nullptr;
}

}  // namespace cudpp::plan::spmv
