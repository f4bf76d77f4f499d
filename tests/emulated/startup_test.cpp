// The choice of back end and of CPU threads. Each case runs in a child of a process that has not
// used the library.
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>

#include "emulator/control.hpp"
#include "fixtures.hpp"

namespace tests {
namespace {

using cudpp::cuda::Result;
using testing::HasSubstr;

// What `action` returns, or the text of what it throws.
std::string in_child(const std::function<std::string()>& action) {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("no pipe");
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    std::string text;
    try {
      text = action();
    } catch (const std::runtime_error& error) {
      text = error.what();
    }
    _exit(write(ends[1], text.data(), text.size()) >= 0 ? 0 : 1);
  }
  close(ends[1]);
  std::string text(512, '\0');
  text.resize(static_cast<size_t>(std::max<ssize_t>(read(ends[0], text.data(), text.size()), 0)));
  close(ends[0]);
  waitpid(child, nullptr, 0);
  return text;
}

std::string backend_with(const char* setting, Result init_result, int devices = 1) {
  return in_child([=] {
    setenv("CUDPP_BACKEND", setting, 1);
    emulator::settings().init_result = init_result;
    emulator::settings().devices = devices;
    const Plan plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0}, 1);
    return support::on_gpu() ? "cuda" : "cpu";
  });
}

TEST(Startup, ChoosesTheGpuWhenThereIsOne) {
  EXPECT_EQ(backend_with("", Result::kSuccess), "cuda");
  EXPECT_EQ(backend_with("cpu", Result::kSuccess), "cpu");
}

TEST(Startup, ChoosesTheCpuWithAStubOrNoDevice) {
  EXPECT_EQ(backend_with("", Result::kStubLibrary), "cpu");
  EXPECT_EQ(backend_with("", Result::kNoDevice), "cpu");
  EXPECT_EQ(backend_with("", Result::kSuccess, 0), "cpu");
}

TEST(Startup, NeverSwitchesSilently) {
  EXPECT_THAT(backend_with("", Result::kUnknown), HasSubstr("starting the CUDA driver failed"));
  EXPECT_THAT(backend_with("cuda", Result::kNoDevice), HasSubstr("but there is no CUDA device"));
  EXPECT_THAT(backend_with("gpu", Result::kSuccess), HasSubstr(R"(is "gpu", but must be)"));
}

// A digest of the bits of a long float scan.
std::string scan_digest() {
  const Array<float> data(Random().fractions(1'000'000));
  const Plan plan({CUDPP_SCAN, CUDPP_ADD, CUDPP_FLOAT, 0}, data.size());
  check(cudppScan(plan.handle(), data.data(), data.data(), data.size()));
  const auto sums = data.read();
  const std::string_view bytes(reinterpret_cast<const char*>(sums.data()), data.bytes());
  return "digest " + std::to_string(std::hash<std::string_view>{}(bytes));
}

std::string on_cpu_threads(const char* threads, const std::function<std::string()>& action) {
  return in_child([&] {
    setenv("CUDPP_BACKEND", "cpu", 1);
    setenv("CUDPP_CPU_THREADS", threads, 1);
    return action();
  });
}

TEST(CpuThreads, DoNotChangeFloatResults) {
  const std::string serial = on_cpu_threads("1", scan_digest);
  EXPECT_THAT(serial, HasSubstr("digest"));
  EXPECT_EQ(on_cpu_threads("2", scan_digest), serial);
  EXPECT_EQ(on_cpu_threads("7", scan_digest), serial);
}

TEST(CpuThreads, StartAgainAfterAFork) {
  const auto before_and_after = [] {
    return scan_digest() == in_child(scan_digest) ? "same" : "not";
  };
  EXPECT_EQ(on_cpu_threads("3", before_and_after), "same");
}

TEST(CpuThreads, MustBeASensibleNumber) {
  EXPECT_EQ(on_cpu_threads("3", support::device_name), "CPU, 3 threads");
  for (const char* count : {"0", "-1", "4x", "99999999999"}) {
    EXPECT_THAT(on_cpu_threads(count, scan_digest), HasSubstr("must be a number from 1 to 1024"));
  }
}

}  // namespace
}  // namespace tests
