// The benchmark's results, as a table and as a chart.
#pragma once

#include <string>
#include <vector>

#include "bench/measure.hpp"

namespace bench {

struct Row {
  std::string primitive;
  size_t n;
  Measurement ours;
  Measurement peer;      // The fastest.
  double share_of_copy;  // Our bytes a second, over those of a copy of n words.
  bool is_main;
  std::optional<Planning> planning;

  double speed_up() const { return peer.seconds / ours.seconds; }
};

struct Report {
  std::string device;
  std::string versions;
  std::vector<Row> rows;  // By primitive, and then by size.
};

// "2^20" for a power of two, and otherwise the digits.
std::string size_name(size_t n);

std::string markdown_table(const Report& report);
// Of the main rows, if there are any.
std::string svg_chart(const Report& report);

}  // namespace bench
