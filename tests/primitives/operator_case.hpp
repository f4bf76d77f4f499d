// Scans and reduces with a client's operator, checked against serial loops.
#pragma once

#include "primitives/groups_case.hpp"

namespace tests {

// Maps of the form x -> factor * x + term, with one factor for several terms. They do not commute.
// Each factor is odd, so that no product forgets any of its items.
struct AffineMaps {
  template <class Word, size_t Words>
  static AffineMaps of() {
    return {sizeof(Word), Words, [](void* out, const void* left, const void* right) {
              const auto* first = static_cast<const Word*>(left);
              const auto* second = static_cast<const Word*>(right);
              for (size_t i = 0; i < Words; ++i) {
                static_cast<Word*>(out)[i] = static_cast<Word>(std::uint64_t{first[i]} * second[0] +
                                                               (i != 0 ? second[i] : 0U));
              }
            }};
  }

  // One for each way in which kernels hold and move an item.
  static std::vector<AffineMaps> assorted();

  size_t bytes() const { return word_bytes * words; }
  std::string source() const;
  Bytes identity() const;
  Bytes draw(Random& random, size_t n) const;

  // It lasts as long as the result.
  std::shared_ptr<const CUDPPHandle> create() const;

  size_t word_bytes;
  size_t words;
  CUDPPCombine on_cpu;
};

inline std::ostream& operator<<(std::ostream& to, const AffineMaps& maps) {
  return to << maps.bytes() << " bytes";
}

// These draw their items, and any other options.
void expect_maps_scanned(Random& random, const AffineMaps& maps, const Grouping& grouping);
void expect_maps_reduced(Random& random, const AffineMaps& maps, const Grouping& grouping);
void expect_maps_reduced_by_key(Random& random, const AffineMaps& maps, size_t n);

}  // namespace tests
