#include "apps/common/output_file.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <memory>
#include <system_error>

namespace apps {
namespace {

using OwnedFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

// std::filesystem::equivalent refuses to compare pipes.
bool is_same_file(const std::string& first, const std::string& second) {
  struct stat one {};
  struct stat other {};
  return stat(first.c_str(), &one) == 0 && stat(second.c_str(), &other) == 0 &&
         one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

// Those of the earlier file, or else those that a new one would get.
mode_t permissions_for(const std::filesystem::path& path) {
  struct stat earlier {};
  if (stat(path.c_str(), &earlier) == 0) return earlier.st_mode & ACCESSPERMS;
  const mode_t mask = umask(0);
  umask(mask);
  return DEFFILEMODE & ~mask;
}

std::atomic<const char*> unfinished_draft = nullptr;

void remove_draft() {
  if (const char* path = unfinished_draft.exchange(nullptr)) unlink(path);
}

extern "C" void remove_draft_and_stop(int signal) {
  remove_draft();
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

// Removes a draft if an exception or a signal comes before it is renamed.
class DraftGuard {
 public:
  explicit DraftGuard(const std::string& path) {
    unfinished_draft = path.c_str();
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
      const bool was_ignored = std::signal(signal, remove_draft_and_stop) == SIG_IGN;
      if (was_ignored) static_cast<void>(std::signal(signal, SIG_IGN));
    }
    // Passing the limit on a file's size then fails the write, as a full disk does.
    static_cast<void>(std::signal(SIGXFSZ, SIG_IGN));
  }

  ~DraftGuard() { remove_draft(); }
  DraftGuard(const DraftGuard&) = delete;
  DraftGuard& operator=(const DraftGuard&) = delete;
};

}  // namespace

OutputFile::OutputFile(const std::string& path)
    : name_(path == "-" ? "standard output" : path),
      is_standard_output_(path == "-" || is_same_file(path, "/dev/stdout")) {
  if (is_standard_output_) return;
  struct stat earlier {};
  if (stat(path.c_str(), &earlier) == 0) {
    errno = EISDIR;
    require(!S_ISDIR(earlier.st_mode) && access(path.c_str(), W_OK) == 0);
    if (!S_ISREG(earlier.st_mode)) return;
  } else {
    require(errno == ENOENT);
  }
  replaced_ = std::filesystem::absolute(path);
  while (is_symlink(replaced_)) replaced_ = replaced_.parent_path() / read_symlink(replaced_);
  require(access(replaced_.parent_path().c_str(), W_OK | X_OK) == 0);
}

bool OutputFile::replaces(const std::string& input) const {
  return is_same_file(replaced_, input == "-" ? "/dev/stdin" : input);
}

void OutputFile::write(const std::function<void(std::FILE*)>& fill) const {
  const auto fill_and_flush = [&](std::FILE* file) {
    require(file != nullptr);
    fill(file);
    require(std::fflush(file) == 0 && std::ferror(file) == 0);
  };
  if (is_standard_output_) {
    fill_and_flush(stdout);
  } else if (replaced_.empty()) {
    fill_and_flush(OwnedFile(std::fopen(name_.c_str(), "wb"), std::fclose).get());
  } else {
    replace(fill_and_flush);
  }
}

void OutputFile::require(bool succeeded) const {
  if (succeeded) return;
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(), "cannot write " + name_);
}

void OutputFile::replace(const std::function<void(std::FILE*)>& fill) const {
  std::string draft = replaced_.parent_path() / ".cudpp-draft-XXXXXX";
  const int descriptor = mkstemp(draft.data());
  require(descriptor >= 0);
  const DraftGuard guard(draft);
  const OwnedFile file(fdopen(descriptor, "wb"), std::fclose);
  fill(file.get());
  fchmod(descriptor, permissions_for(replaced_));  // Some file systems have no permissions.
  require(fsync(descriptor) == 0 && std::rename(draft.c_str(), replaced_.c_str()) == 0);
}

}  // namespace apps
