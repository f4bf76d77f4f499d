#pragma once

#include <cstring>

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
  u64 length(u64 row) const { return start(row + 1) - start(row); }

  u64 value_bits(u64 nonzero) const {
    return type.bytes == sizeof(u64) ? bits_at<u64>(nonzero) : bits_at<u32>(nonzero);
  }

 private:
  template <class Bits>
  Bits bits_at(u64 nonzero) const {
    Bits bits;
    std::memcpy(&bits, static_cast<const u8*>(values) + nonzero * sizeof bits, sizeof bits);
    return bits;
  }
};

}  // namespace cudpp
