#include "core/log.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>

namespace cudpp {
namespace {

// Needs no allocation and no destructor. Text that does not fit is cut.
class Line {
 public:
  void add(std::string_view text) {
    for (const char letter : text.substr(0, letters_.size() - 1 - size_)) {
      // A message may quote a caller's text, which must not start a line or drive a terminal.
      const bool is_control = static_cast<unsigned char>(letter) < ' ' || letter == '\x7F';
      letters_[size_++] = is_control ? ' ' : letter;
    }
  }

  std::string_view text() const { return {letters_.data(), size_}; }

  // In one write, so that threads do not mix their lines.
  void print() {
    letters_[size_] = '\n';
    static_cast<void>(std::fwrite(letters_.data(), 1, size_ + 1, stderr));
  }

 private:
  std::array<char, 2048> letters_{};
  std::size_t size_ = 0;
};

thread_local Line notes;

}  // namespace

bool is_logging() noexcept {
  static const bool is_on = [] {
    const char* setting = std::getenv("CUDPP_LOG");
    return setting != nullptr && *setting != '\0' && std::string_view(setting) != "0";
  }();
  return is_on;
}

void add_note(std::string_view text) noexcept {
  notes.add(text);
  notes.add("; ");
}

void log_call(std::string_view function, std::string_view outcome) noexcept {
  Line line;
  line.add(function);
  line.add(": ");
  line.add(notes.text());
  line.add(outcome);
  line.print();
  notes = {};
}

}  // namespace cudpp
