// The banner and the size line of a Matrix Market file, and the count of entries that they promise.
#pragma once

#include <climits>
#include <cstdint>
#include <string>

#include "apps/spmv/line_reader.hpp"

namespace spmv {

inline constexpr std::uint64_t kMostDimension = INT_MAX;
inline constexpr std::uint64_t kMostEntries = UINT_MAX;  // The library's row starts have 32 bits.

enum class Format { kCoordinate, kArray };
enum class Field { kReal, kInteger, kPattern };
enum class Symmetry { kGeneral, kSymmetric, kSkew };

struct Header {
  Format format;
  Field field;
  Symmetry symmetry;
  unsigned rows;
  unsigned columns;
  std::uint64_t entries;  // As stored, before any is mirrored.
};

bool is_at_banner(const LineReader& lines);

// From the banner, where `lines` must be, to the size line, where it stays.
Header read_header(LineReader& lines);

// Such as "coordinate real general".
std::string kind_of(const Header& header);

// Moves to the entry after the first `done`. Once all are done it checks that the file ends, and
// returns false.
bool advance_to_entry(LineReader& lines, const Header& header, std::uint64_t done);

}  // namespace spmv
