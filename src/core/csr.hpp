#pragma once

#include "core/datatype.hpp"

namespace cudpp {

// A view of a sparse matrix in host memory, as compressed rows.
struct Csr {
  Datatype type;
  u64 nonzeros;
  u64 rows;
  const void* values;
  const u32* row_starts;  // One a row: the last row ends at `nonzeros`.
  const u32* columns;

  // Where a row starts, for any row up to and including `rows`.
  u64 start(u64 row) const { return row < rows ? row_starts[row] : nonzeros; }
};

}  // namespace cudpp
