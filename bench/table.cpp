#include <fmt/format.h>

#include <bit>

#include "bench/report.hpp"

namespace bench {
namespace {

std::string microseconds(double seconds) {
  const double value = seconds * 1e6;
  return fmt::format("{:.{}f}", value, value < 10 ? 2 : value < 1000 ? 1 : 0);
}

std::string planning_table(const std::vector<Row>& rows) {
  constexpr std::string_view kLine = "| {:<24} | {:>8} | {:>11} | {:>6} | {} |\n";
  std::string lines;
  for (const Row& row : rows) {
    if (!row.planning) continue;
    lines += fmt::format(kLine, row.primitive, size_name(row.n),
                         fmt::format("{:.2f}", row.planning->seconds * 1e3),
                         fmt::format("{:.2f}x", row.planning->share_of_csr), row.planning->layout);
  }
  if (lines.empty()) return "";
  return fmt::format("\n{1}|{0:-<26}|{0:-<9}:|{0:-<12}:|{0:-<7}:|{0:-<8}|\n{2}", "",
                     fmt::format(kLine, "Matrix", "Nonzeros", "Planning ms", "Of CSR", "Layout"),
                     lines);
}

}  // namespace

std::string size_name(size_t n) {
  return std::has_single_bit(n) ? fmt::format("2^{}", std::countr_zero(n)) : fmt::format("{}", n);
}

std::string markdown_table(const Report& report) {
  constexpr std::string_view kLine =
      "| {:<24} | {:>8} | {:>8} | {:>6} | {:<24} | {:>8} | {:>6} | {:>7} | {:>8} | {:>12} |\n";
  std::string text = fmt::format("{}; {}\n\n", report.device, report.versions);
  text += fmt::format(kLine, "Primitive", "Items", "Ours µs", "Spread", "Fastest peer", "Peer µs",
                      "Ratio", "Of copy", "Host µs", "Peer host µs");
  text += fmt::format(
      "|{0:-<26}|{0:-<9}:|{0:-<9}:|{0:-<7}:|{0:-<26}|{0:-<9}:|{0:-<7}:|{0:-<8}:|"
      "{0:-<9}:|{0:-<13}:|\n",
      "");
  for (const Row& row : report.rows) {
    text += fmt::format(kLine, row.primitive, size_name(row.n), microseconds(row.ours.seconds),
                        fmt::format("±{:.1f}%", 100 * row.ours.spread), row.peer.name,
                        microseconds(row.peer.seconds), fmt::format("{:.2f}x", row.speed_up()),
                        fmt::format("{:.0f}%", 100 * row.share_of_copy),
                        microseconds(row.ours.host_seconds), microseconds(row.peer.host_seconds));
  }
  return text + planning_table(report.rows);
}

}  // namespace bench
