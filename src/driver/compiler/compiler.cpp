#include "driver/compiler/compiler.hpp"

#include <algorithm>
#include <cstring>

#include "core/digest.hpp"
#include "core/log.hpp"
#include "driver/compiler/disk_cache.hpp"

namespace cudpp::driver {
namespace {

// The key cannot cover other files. In doubt, as when a comment has the word, the answer is yes.
bool may_read_files(const Source& source) {
  constexpr std::string_view kWord = "include";
  const std::string_view text = source.text;
  for (auto at = text.find(kWord); at != std::string_view::npos; at = text.find(kWord, at + 1)) {
    const auto open = std::min(text.find_first_not_of(" \t", at + kWord.size()), text.size() - 1);
    if (std::isalpha(static_cast<u8>(text[std::min(at + kWord.size(), open)])) != 0) continue;
    const std::string_view name =
        text.substr(open + 1, text.find_first_of("\">", open + 1) - open - 1);
    if (std::ranges::none_of(source.headers, [&](Header given) { return name == given.name; }))
      return true;
  }
  return std::ranges::any_of(source.options, [](const std::string& option) {
    return option.starts_with("-include") || option.starts_with("--pre-include");
  });
}

std::string key_of(const Source& source, const Target& target) {
  std::string key = concat(target.compute_capability, " ", target.driver_version / 1000);
  const auto add = [&](std::string_view part) { key.append(1, '\0').append(part); };
  add(nvrtc_search_settings());
  for (const Header& header : source.headers) add(concat(header.name, " ", digest_of(header.text)));
  add(concat(source.options.size()));
  for (const std::string& option : source.options) add(option);
  add(source.name);
  add(source.text);
  return key;
}

// Tells a compiler from its successor without loading it, which can take longer than a plan.
std::string stamp_of(const std::string& file) {
  std::error_code ignored;
  return concat(std::filesystem::file_size(file, ignored), " ",
                std::filesystem::last_write_time(file, ignored).time_since_epoch().count());
}

std::optional<Compiled> current_code(std::optional<DiskCache::Entry> entry, const Target& target) {
  if (!entry || entry->size() != 4) return std::nullopt;
  Compiled found{std::move((*entry)[0]), std::move((*entry)[1]), std::move((*entry)[2])};
  const std::string loaded = loaded_nvrtc(target);
  if (stamp_of(loaded.empty() ? found.compiler : loaded) != entry->back()) return std::nullopt;
  return found;
}

}  // namespace

std::string checked_source(std::string_view name, const char* text) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 24;
  std::string_view given(text, strnlen(text, kMostBytes + 1));
  if (given.size() > kMostBytes) refuse(name, " exceeds the limit of ", kMostBytes, " bytes");
  if (given.starts_with("\xFF\xFE") || given.starts_with("\xFE\xFF") || given.size() == 1)
    refuse(name, " seems to be UTF-16 text; pass it as UTF-8");
  if (given.starts_with("\xEF\xBB\xBF")) given.remove_prefix(3);
  std::string clean(given.substr(0, given.find_last_not_of('\x1A') + 1));
  if (clean.empty()) refuse(name, " is empty");
  if (clean.find('\n') == std::string::npos) std::ranges::replace(clean, '\r', '\n');
  return clean;
}

Compiled compile(const Source& source, const Target& target) {
  const DiskCache cache = may_read_files(source) ? DiskCache({}, 0) : DiskCache::of_user();
  const std::string key = key_of(source, target);
  if (std::optional<Compiled> found = current_code(cache.load(key), target)) {
    note("code from the cache");
    return std::move(*found);
  }
  Compiled made = run_nvrtc(source, target);
  note("compiled by ", made.compiler);
  cache.store(key, {made.code, made.log, made.compiler, stamp_of(made.compiler)});
  return made;
}

}  // namespace cudpp::driver
