// A file is kFormat, and then the key and each text as its size in decimal, a newline and its
// bytes. It ends with the digest of all that.
#include "driver/compiler/disk_cache.hpp"

#include <algorithm>
#include <charconv>
#include <fstream>
#include <random>

#include "core/digest.hpp"
#include "core/log.hpp"
#include "core/os.hpp"

namespace cudpp::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kFormat = "cudpp cache 1\n";
constexpr const char* kEnding = ".cudpp-code";
constexpr u64 kUsualCacheBytes = u64{256} << 20;

std::string sized(const std::string& text) { return concat(text.size(), "\n", text); }

std::optional<DiskCache::Entry> parse_entry(std::string_view file, const std::string& key) {
  const std::size_t end = file.size() - std::min(file.size(), digest_of("").size());
  std::string_view rest = file.substr(0, end);
  const std::string start = concat(kFormat, sized(key));
  if (!rest.starts_with(start) || file.substr(end) != digest_of(rest)) return std::nullopt;
  rest.remove_prefix(start.size());
  DiskCache::Entry entry;
  while (!rest.empty()) {
    std::size_t size = 0;
    const char* newline = std::from_chars(rest.data(), rest.data() + rest.size(), size).ptr;
    rest.remove_prefix(static_cast<std::size_t>(newline - rest.data()));
    if (size >= rest.size()) return std::nullopt;
    entry.emplace_back(rest.substr(1, size));
    rest.remove_prefix(1 + size);
  }
  return entry;
}

}  // namespace

DiskCache DiskCache::of_user() {
  const std::string limit = os::variable("CUDPP_CACHE_BYTES");
  u64 bytes = kUsualCacheBytes;
  const auto [end, error] = std::from_chars(limit.data(), limit.data() + limit.size(), bytes);
  if (!limit.empty() && (error != std::errc{} || *end != '\0'))
    refuse("CUDPP_CACHE_BYTES is \"", limit,
           "\", but must be a number of bytes, or 0 for no cache");
  fs::path home = os::variable("CUDPP_CACHE_HOME");
  if (home.empty()) home = os::cache_home();
  return {home.empty() ? home : home / "cudpp", bytes};
}

DiskCache::DiskCache(fs::path folder, u64 most_bytes) : most_bytes_(most_bytes) {
  if (folder.empty() || most_bytes == 0) return;
  std::error_code ignored;
  fs::create_directories(folder.parent_path(), ignored);
  if (os::make_private_folder(folder.string())) {
    folder_ = std::move(folder);
  } else {
    note("no cache, since ", folder.string(), " cannot be made or is not private");
  }
}

fs::path DiskCache::file_for(const std::string& key) const {
  return folder_ / (digest_of(key) + kEnding);
}

std::optional<DiskCache::Entry> DiskCache::load(const std::string& key) const {
  if (folder_.empty()) return std::nullopt;
  const fs::path path = file_for(key);
  std::error_code error;
  const u64 bytes = fs::file_size(path, error);
  if (error || bytes > most_bytes_) return std::nullopt;
  std::string file(static_cast<std::size_t>(bytes), '\0');
  std::ifstream(path, std::ios::binary).read(file.data(), std::ssize(file));
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  return parse_entry(file, key);
}

// A file takes its name only once it is whole. One that a killed process leaves is trimmed in time.
void DiskCache::store(const std::string& key, const Entry& entry) const {
  std::string file = concat(kFormat, sized(key));
  for (const std::string& text : entry) file += sized(text);
  file += digest_of(file);
  if (folder_.empty() || file.size() > most_bytes_) return;

  std::random_device random;
  const fs::path unfinished = file_for(concat(random(), " ", random()));
  std::ofstream out(unfinished, std::ios::binary);
  out << file;
  out.close();
  std::error_code error;
  if (out) fs::rename(unfinished, file_for(key), error);
  if (!out || error) fs::remove(unfinished, error);
  trim();
}

void DiskCache::trim() const {
  struct Kept {
    fs::file_time_type used;
    u64 bytes;
    fs::path path;
  };
  std::vector<Kept> files;
  std::error_code error;
  for (fs::directory_iterator at(folder_, error), end; !error && at != end; at.increment(error)) {
    std::error_code is_gone;
    Kept file{at->last_write_time(is_gone), at->file_size(is_gone), at->path()};
    if (!is_gone && file.path.extension() == kEnding) files.push_back(std::move(file));
  }
  std::ranges::sort(files, std::greater{}, &Kept::used);
  u64 bytes = 0;
  for (const Kept& file : files) {
    bytes += file.bytes;
    if (bytes > most_bytes_) fs::remove(file.path, error);
  }
}

}  // namespace cudpp::driver
