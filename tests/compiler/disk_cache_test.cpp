#include "driver/compiler/disk_cache.hpp"

#include <sys/wait.h>

#include "apps/scratch_folder.hpp"

namespace tests {
namespace {

namespace fs = std::filesystem;
using cudpp::driver::DiskCache;
using Entry = DiskCache::Entry;

class DiskCaches : public apps::ScratchFolder {
 protected:
  DiskCache cache(std::uint64_t most_bytes = 1U << 20) const { return {path("cache"), most_bytes}; }
  std::vector<fs::path> files() const { return {fs::directory_iterator(path("cache")), {}}; }

  const Entry entry{std::string("co\0de\n7", 7), "", "12\n"};
};

TEST_F(DiskCaches, KeepEachKeysTextsInAPrivateFolder) {
  EXPECT_EQ(cache().load("key"), std::nullopt);
  cache().store("key", entry);
  cache().store("other", {"more"});
  EXPECT_EQ(cache().load("key"), entry);
  EXPECT_EQ(cache().load("other"), Entry{"more"});
  EXPECT_EQ(fs::status(path("cache")).permissions(), fs::perms::owner_all);

  fs::permissions(path("cache"), fs::perms::others_all, fs::perm_options::add);
  EXPECT_EQ(cache().load("key"), std::nullopt);
  cache().store("third", entry);
  EXPECT_EQ(files().size(), 2U);
}

// A later release must read this, or else give its own files another first line.
TEST_F(DiskCaches, HaveAFixedFormat) {
  cache().store("k", {"ab", ""});
  EXPECT_EQ(load("cache/af63e64c8601fd8a.cudpp-code"),
            "cudpp cache 1\n1\nk2\nab0\na61ded997f23e279");
}

TEST_F(DiskCaches, MissAFileThatIsCutShortOrChangedOrAnotherKeys) {
  cache().store("key", entry);
  const std::string name = "cache/" + files()[0].filename().string();
  const std::string whole = load(name);
  for (size_t i = 0; i < whole.size(); ++i) {
    save(name, whole.substr(0, i));
    EXPECT_EQ(cache().load("key"), std::nullopt) << i;
    save(name, whole.substr(0, i) + static_cast<char>(whole[i] ^ 1) + whole.substr(i + 1));
    EXPECT_EQ(cache().load("key"), std::nullopt) << i;
  }
  fs::remove(path(name));
  cache().store("other", entry);
  fs::copy_file(files()[0], path(name));
  EXPECT_EQ(cache().load("key"), std::nullopt);
  cache().store("key", entry);
  EXPECT_EQ(cache().load("key"), entry);
}

TEST_F(DiskCaches, DropWhatWasUsedLongestAgoAndNoStrangersFile) {
  const Entry large{std::string(1000, 'x')};
  for (const char* key : {"a", "b"}) cache(2500).store(key, large);
  const std::string stranger = save("cache/notes", std::string(9000, 'y'));
  for (const fs::path& file : files())
    fs::last_write_time(file, fs::last_write_time(file) - std::chrono::hours(1));
  EXPECT_EQ(cache(2500).load("a"), large);
  cache(2500).store("c", large);
  cache(2500).store("too large", {std::string(2500, 'x')});
  for (const char* key : {"a", "c"}) EXPECT_EQ(cache().load(key), large);
  for (const char* key : {"b", "too large"}) EXPECT_EQ(cache().load(key), std::nullopt);
  EXPECT_TRUE(fs::exists(stranger));
}

TEST_F(DiskCaches, KeepNothingWhenOffOrWithNoPlace) {
  cache(0).store("key", entry);
  EXPECT_THAT(names(), testing::IsEmpty());
  const DiskCache under_a_file(save("file", "") + "/cache", 1000);
  under_a_file.store("key", entry);
  EXPECT_EQ(under_a_file.load("key"), std::nullopt);
}

TEST_F(DiskCaches, GiveRacingProcessesAWholeEntryOrNone) {
  const auto race = [&](char letter) {
    for (int round = 0; round < 200; ++round) {
      const std::string key = std::to_string(round % 3);
      cache(50'000).store(key, {key, std::string(20'000, letter)});
      const auto found = cache(50'000).load(key);
      if (found && *found != Entry{key, std::string(20'000, found->back()[0])}) return 1;
    }
    return 0;
  };
  for (const char letter : {'a', 'b', 'c'}) {
    if (fork() == 0) _exit(race(letter));
  }
  for (int status = 0; wait(&status) > 0;) EXPECT_EQ(status, 0);
  EXPECT_THAT(files().size(), testing::AnyOf(1U, 2U));
}

}  // namespace
}  // namespace tests
