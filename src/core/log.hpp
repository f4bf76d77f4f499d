// The line that CUDPP_LOG asks for of each call, made of notes that the call leaves on its way.
#pragma once

#include <string_view>

#include "core/error.hpp"

namespace cudpp {

// Decided once for the process.
bool is_logging() noexcept;

void add_note(std::string_view text) noexcept;

template <class... Parts>
void note(const Parts&... parts) {
  if (is_logging()) add_note(concat(parts...));
}

// Writes the thread's notes to standard error as one line, and forgets them.
void log_call(std::string_view function, std::string_view outcome) noexcept;

}  // namespace cudpp
