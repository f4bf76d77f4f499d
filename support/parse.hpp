#pragma once

#include <charconv>
#include <string_view>

namespace support {

// Reads a number that is all of the text. from_chars takes no plus sign, and may stop early.
template <class T>
std::errc parse_all(std::string_view text, T& number) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return end == text.data() + text.size() ? error : std::errc::invalid_argument;
}

}  // namespace support
