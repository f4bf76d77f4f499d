// Keeps a few texts for each key in a folder that only the user can use. Any failure counts as a
// miss, so processes may race, and files may be cut short or deleted at any time.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/portable.hpp"

namespace cudpp::driver {

class DiskCache {
 public:
  using Entry = std::vector<std::string>;

  // The one that the environment names. Refuses a limit that is no number.
  static DiskCache of_user();

  // With no folder or no bytes it keeps nothing.
  DiskCache(std::filesystem::path folder, u64 most_bytes);

  std::optional<Entry> load(const std::string& key) const;

  // Drops the entries that were used longest ago, to stay within the limit.
  void store(const std::string& key, const Entry& entry) const;

 private:
  std::filesystem::path file_for(const std::string& key) const;
  void trim() const;

  std::filesystem::path folder_;  // Empty if it cannot be used.
  u64 most_bytes_;
};

}  // namespace cudpp::driver
