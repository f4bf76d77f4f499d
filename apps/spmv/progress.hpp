// A line on standard error that follows a long read, if that is a terminal.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>

namespace spmv {

class Progress {
 public:
  Progress() = default;
  ~Progress() { clear(); }
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(std::uint64_t bytes, std::optional<std::uint64_t> total) {
    if (!on_terminal_ || bytes < shown_ + kStepBytes) return;
    shown_ = bytes;
    const std::string of_total = total ? " of " + megabytes(*total) : "";
    show("Reading: " + megabytes(bytes) + of_total + " MB");
  }

  void clear() {
    if (shown_ > 0) show("");
    shown_ = 0;
  }

 private:
  static constexpr std::uint64_t kStepBytes = 16'000'000;

  static std::string megabytes(std::uint64_t bytes) { return std::to_string(bytes / 1'000'000); }
  static void show(const std::string& text) {
    static_cast<void>(std::fprintf(stderr, "\r%s\x1B[K", text.c_str()));
  }

  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  std::uint64_t shown_ = 0;
};

}  // namespace spmv
