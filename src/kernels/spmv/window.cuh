// The product for tiles that use few parts of x. A block copies those parts to a window in shared
// memory, where a column takes 15 bits and scattered reads are cheap.
#pragma once

#include "kernels/spmv/row_sums.cuh"

namespace cudpp::kernels {

template <class T, bool SharedValue>
class WindowBlock {
 public:
  CUDPP_DEVICE static void multiply(const WindowParams& params) {
    const WindowTile tile = params.tiles[block_index()];
    const u32 first_row = params.first_rows[u64{block_index()} * kThreads + thread_index()];
    const u32 steps = thread_index() < tile.runs ? tile.steps : 0;
    const RowWriter<T> writer(params.product, params.rows, tile.rows);
    std::array<Step, kStepsInFlight> ahead;
    CUDPP_UNROLL
    for (u32 i = 0; i < kStepsInFlight; ++i) {
      if (i < steps) ahead[i] = load_step(params, tile, i);
    }

    T* window = launch_memory<T>(0);
    T* sums = window + (tile.chunks + 1) * kChunkColumns;
    fill_window(params, tile, window);
    sync_block();

    RunSums<T> run_sums(sums, first_row);
    CUDPP_NO_UNROLL
    for (u32 first = 0; first < steps; first += kStepsInFlight) {
      CUDPP_UNROLL
      for (u32 i = 0; i < kStepsInFlight; ++i) {
        const u32 step = first + i;
        if (step < steps) add_step(ahead[i], window, run_sums);
        if (step + kStepsInFlight < steps)
          ahead[i] = load_step(params, tile, step + kStepsInFlight);
      }
    }
    const auto loaded = writer.template load<4>();
    run_sums.template join<kSpmvWindowShape>(tile.rows);
    writer.template store<4>(sums, loaded);
  }

 private:
  static constexpr u32 kThreads = kSpmvWindowShape.threads;
  static constexpr u32 kItems = kSpmvWindowShape.items_per_thread;
  static constexpr u32 kStepsInFlight = sizeof(T) == 8 ? 1 : 2;
  static constexpr u32 kWidth = kFullWidth<T>;
  using Piece = Vector<T, kWidth>;

  struct Step {
    std::array<u32, kItems / 2> entry_pairs;
    std::array<T, kItems> values;
  };

  CUDPP_DEVICE static Step load_step(const WindowParams& params, const WindowTile& tile, u32 step) {
    const u64 first = tile.first_entry + u64{step} * tile.runs * kItems;
    return {load_interleaved<kItems / 2>(reinterpret_cast<const u32*>(params.entries + first),
                                         tile.runs, thread_index()),
            load_values<kItems, T, SharedValue>(params.values, first, tile.runs, thread_index())};
  }

  CUDPP_DEVICE static void add_step(const Step& step, const T* window, RunSums<T>& run_sums) {
    std::array<T, kItems> gathered;
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) {
      gathered[i] = window[step.entry_pairs[i / 2] >> (i % 2 * 16 + 1) & (kMostWindowItems - 1)];
    }
    CUDPP_UNROLL
    for (u32 i = 0; i < kItems; ++i) {
      run_sums.add(step.values[i] * gathered[i], (step.entry_pairs[i / 2] >> i % 2 * 16 & 1) != 0);
    }
  }

  // x may be aligned only to its items, and may end within a piece.
  CUDPP_DEVICE static Piece load_piece(const T* x, u64 column, u64 width) {
    if (reinterpret_cast<std::uintptr_t>(x) % sizeof(Piece) == 0 && column + kWidth <= width) {
      return load_once(reinterpret_cast<const Piece*>(x + column));
    }
    Piece piece;
    CUDPP_UNROLL
    for (u32 i = 0; i < kWidth; ++i) {
      piece.items[i] = column + i < width ? load_constant(x + column + i) : T{0};
    }
    return piece;
  }

  CUDPP_DEVICE static void fill_window(const WindowParams& params, const WindowTile& tile,
                                       T* window) {
    constexpr u32 kChunkPieces = kChunkColumns / kWidth;
    constexpr u32 kInFlight = 4;
    const auto* x = static_cast<const T*>(params.product.x);
    const u32* chunks = params.chunks + tile.first_chunk;
    auto* pieces = reinterpret_cast<Piece*>(window + kChunkColumns);
    const u32 count = tile.chunks * kChunkPieces;
    if (thread_index() < kChunkColumns) window[thread_index()] = T{0};
    CUDPP_NO_UNROLL
    for (u32 first = thread_index(); first < count; first += kInFlight * kThreads) {
      std::array<u32, kInFlight> numbers{};
      std::array<Piece, kInFlight> loaded{};
      CUDPP_UNROLL
      for (u32 i = 0; i < kInFlight; ++i) {
        const u32 piece = first + i * kThreads;
        if (piece < count) numbers[i] = load_and_evict(chunks + piece / kChunkPieces);
      }
      CUDPP_UNROLL
      for (u32 i = 0; i < kInFlight; ++i) {
        if (first + i * kThreads >= count) break;
        loaded[i] =
            load_piece(x, numbers[i] * kChunkColumns + first % kChunkPieces * kWidth, params.width);
      }
      CUDPP_UNROLL
      for (u32 i = 0; i < kInFlight; ++i) {
        if (first + i * kThreads < count) pieces[first + i * kThreads] = loaded[i];
      }
    }
  }
};

}  // namespace cudpp::kernels
