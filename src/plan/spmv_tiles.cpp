#include "plan/spmv_tiles.hpp"

#include <algorithm>

namespace cudpp::plan {

std::vector<kernels::SpmvTile> cut_into_tiles(const Csr& matrix, u32 capacity) {
  const u64 most_waste = capacity / 4;
  std::vector<kernels::SpmvTile> tiles{{matrix.start(0), 0, 0}};
  u64 room = capacity;
  for (u64 row = 0; row < matrix.rows; ++row) {
    const u64 end = matrix.start(row + 1);
    u64 next = matrix.start(row);
    u32 pieces = 0;
    while (end - next + 1 > room) {
      if (room > most_waste) {
        next += std::min(room, end - next - 1);  // The tile that finishes the row needs a nonzero.
        ++pieces;
      }
      tiles.push_back({next, row, pieces});
      room = capacity;
    }
    room -= end - next + 1;
  }
  tiles.push_back({matrix.nonzeros, matrix.rows, 0});
  return tiles;
}

}  // namespace cudpp::plan
