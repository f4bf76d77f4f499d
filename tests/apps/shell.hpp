// A fixture that runs an app as a user does, from a shell.
#pragma once

#include <sys/wait.h>

#include <cstdlib>

#include "tests/apps/scratch_folder.hpp"

namespace apps {

// Commands that follow this have 200 MB of address space, in which ASan cannot start.
inline constexpr const char* kLimitMemory =
    "ulimit -v 200000; export CUDPP_BACKEND=cpu CUDPP_CPU_THREADS=1; ";
inline constexpr bool kCanLimitMemory = CUDPP_APPS_SANITIZED == 0;

struct Outcome {
  int status;
  std::string out;
  std::string errors;
};

class Shell : public ScratchFolder {
 protected:
  // $program is cudpp-NAME beside this executable, and the command NAME runs it with the options.
  explicit Shell(const std::string& name, const std::string& options = "") {
    const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    definitions_ = "program='" + (folder / ("cudpp-" + name)).string() + "'; " + name +
                   "() { \"$program\" " + options + " \"$@\"; }; ";
  }

  // In the scratch folder.
  Outcome shell(const std::string& commands) const {
    const std::string script =
        definitions_ + "cd '" + path("") + "' && (" + commands + ") </dev/null >out 2>errors";
    const int status = std::system(script.c_str());  // NOLINT(cert-env33-c): the shell is wanted.
    return {WEXITSTATUS(status), load("out"), load("errors")};
  }

  void expect_failure(const std::string& commands, const std::string& message) const {
    const Outcome outcome = shell(commands);
    EXPECT_TRUE(outcome.status > 0 && outcome.status < 126) << commands << ": " << outcome.status;
    EXPECT_THAT(outcome.errors, testing::HasSubstr(message)) << commands;
  }

 private:
  std::string definitions_;
};

}  // namespace apps
