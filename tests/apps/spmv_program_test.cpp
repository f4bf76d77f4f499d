// cudpp-spmv as a user runs it, from a shell.
#include <fcntl.h>

#include <cmath>
#include <cstdlib>

#include "tests/apps/shell.hpp"
#include "tests/apps/spmv_banner.hpp"

namespace spmv {
namespace {

using apps::Outcome;
using testing::HasSubstr;

double number_after(const std::string& label, const Outcome& outcome) {
  const std::size_t place = outcome.out.find(label);
  if (place == std::string::npos) return std::nan("");
  return std::stod(outcome.out.substr(place + label.size()));
}

double sum_in(const Outcome& outcome) { return number_after("\nsum(A*x) = ", outcome); }

class Program : public apps::Shell {
 protected:
  // `spmv` is the program with one timed product.
  Program() : Shell("spmv", "--repeat 1") {
    save("a.mtx", banner("coordinate integer general") + "3 2 3\n1 1 2\n1 2 3\n3 2 -4\n");
  }
};

TEST_F(Program, ReportsTheShapeLayoutTimeAndSum) {
  const Outcome outcome = shell("\"$program\" a.mtx --x cycle7");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.errors, "");
  for (const char* part : {"3 x 2, 3 nonzeros", "Type:     double\n", "Layout: ", "Planning: ",
                           " GFLOP/s", "\nsum(A*x) = 0\nsum(|A*x|) = 16\n"}) {
    EXPECT_THAT(outcome.out, HasSubstr(part));
  }
}

TEST_F(Program, RepeatsDoNotAccumulateInAnyType) {
  for (const std::string type : {"float", "double", "int"}) {
    const Outcome outcome = shell("\"$program\" a.mtx --repeat 5 --y y --type " + type);
    EXPECT_THAT(outcome.out, HasSubstr("(mean of 5)"));
    EXPECT_EQ(load("y"), "5\n0\n-4\n") << type;
  }
}

TEST_F(Program, SumsTo15DigitsThroughCancellation) {
  save("b.mtx", banner("array real general") + "3 1\n1e20\n0.1234567890123456\n-1e20\n");
  EXPECT_THAT(shell("spmv b.mtx").out, HasSubstr("sum(A*x) = 0.123456789012346\n"));
}

TEST_F(Program, SampleMatricesGiveTheirSums) {
  const char* folder = std::getenv("CUDPP_TEST_DATA");
  const auto files = std::filesystem::absolute(folder != nullptr ? folder : ".") / "matrices";
  if (!std::filesystem::exists(files)) GTEST_SKIP() << "CUDPP_TEST_DATA has no matrices folder";
  struct Sample {
    std::string name;
    double nonzeros, sum, magnitudes;
  };
  const auto command = [&](const std::string& name) {
    return "spmv --x cycle7 '" + (files / name).string() + ".mtx'";
  };
  for (const Sample& sample : std::vector<Sample>{
           {"rajat19", 5399, 1368.71644591902, 3310.2660944826},
           {"zenios", 27191, 1036.65443021221, 1036.65443021221},
           {"Erdos971", 2628, 10884, 10884},
           {"Ragusa16", 81, 429, 429},
           {"lp_e226", 2768, -8074.64481, 58074.46935},
           {"ash219", 438, 1711, 1711},
           {"LFAT5_hypersparse", 46, 31484604.0313017, 56723833.3309879},
           {"plsk1919", 9662, -11.4164609456144, 1466.07383550496},
           {"random_real_general_array_10_20", 200, 459.418055939112, 7351.20252805278},
           {"hilbert_real_symmetric_array_10", 100, 40.2886900036667, 40.2886900036667},
           {"windows_lineendings_nist_ex1_more_freeformat", 8, -346.355, 558.445}}) {
    SCOPED_TRACE(sample.name);
    const Outcome outcome = shell(command(sample.name));
    EXPECT_EQ(number_after(", ", outcome), sample.nonzeros);
    EXPECT_NEAR(sum_in(outcome), sample.sum, 2e-14 * sample.magnitudes);
    EXPECT_NEAR(number_after("sum(|A*x|) = ", outcome), sample.magnitudes,
                2e-14 * sample.magnitudes);
  }
  expect_failure(command("young1c"), "line 1: complex matrices are not supported");
}

TEST_F(Program, AMatrixWithNoEntriesGivesZeros) {
  for (const auto& [size, y] : {std::pair{"2 3 0", "0\n0\n"}, {"2 0 0", "0\n0\n"}, {"0 3 0", ""}}) {
    save("b.mtx", banner("coordinate real general") + size);
    EXPECT_EQ(sum_in(shell("spmv b.mtx --y y")), 0) << size;
    EXPECT_EQ(load("y"), y) << size;
  }
}

TEST_F(Program, YFeedsBackAsX) {
  save("swap.mtx", banner("coordinate pattern symmetric") + "2 2 1\n2 1\n");
  save("x", "0.1\n-3e-300\n");
  EXPECT_EQ(shell("spmv swap.mtx --x x --y y.mtx && spmv swap.mtx --x y.mtx --y y.mtx").status, 0);
  EXPECT_EQ(load("y.mtx"), banner("array real general") + "2 1\n0.1\n-3e-300\n");
}

TEST_F(Program, WorksInPipelines) {
  EXPECT_EQ(sum_in(shell("cat a.mtx | spmv -")), 1);
  const Outcome outcome = shell("printf '1\\n10' | spmv a.mtx --x - --y - | cat");
  EXPECT_EQ(outcome.out, "32\n0\n-40\n");
  EXPECT_THAT(outcome.errors, HasSubstr("sum(A*x) = -8\n"));
  EXPECT_EQ(shell("echo first; spmv a.mtx --y /dev/stdout").out, "first\n5\n0\n-4\n");
  EXPECT_EQ(shell("spmv a.mtx --y /dev/fd/3 3>&1 >report | cat").out, "5\n0\n-4\n");
}

TEST_F(Program, RefusesBadArguments) {
  expect_failure("spmv", "FILE is required");
  expect_failure("spmv absent.mtx", "cudpp-spmv: absent.mtx: No such file");
  expect_failure("spmv a.mtx --type half", "--type");
  expect_failure("\"$program\" a.mtx --repeat 0", "--repeat");
  expect_failure("spmv a.mtx --x cycle8", "cycle8 is not ones, cycle7 or a readable file");
  expect_failure("spmv - --x - <a.mtx", "already comes from standard input");
  expect_failure("spmv a.mtx --y ''", "the name is empty");
  expect_failure("spmv a.mtx --y ./a.mtx", "the matrix's own file");
  expect_failure("spmv - --y a.mtx <a.mtx", "the matrix's own file");
}

TEST_F(Program, RefusesAnIntProductThatWouldWrap) {
  expect_failure("printf '1\\n600000000' | spmv a.mtx --type int --x -",
                 "row 3 of y is -2400000000, which does not fit an int");
}

TEST_F(Program, ALyingHeaderTakesNoMemory) {
  if (!apps::kCanLimitMemory) GTEST_SKIP() << "ASan does not run under a limit on address space";
  const std::string limited = apps::kLimitMemory;
  save("b.mtx", banner("coordinate real general") + "9 9 4000000000\n1 1 1\n");
  expect_failure(limited + "spmv b.mtx", "b.mtx: line 3: the file ends after 1 of its 4000000000");
  save("b.mtx", banner("coordinate real general") + "16000000 16000000 20000000\n1 1 1\n");
  expect_failure(limited + "cat b.mtx | spmv -", "standard input: line 3: the file ends after 1");
  save("b.mtx", banner("coordinate real general") + "1 30000000 0\n");
  expect_failure(limited + "spmv b.mtx", "line 2: 1 x 30000000 is too large");
  expect_failure(limited + "spmv b.mtx --hypersparse", "not enough memory");
}

TEST_F(Program, AFailureKeepsTheEarlierY) {
  save("y", "earlier");
  save("b.mtx", banner("coordinate real general") + "5000 1 0\n");
  expect_failure("ulimit -f 4; spmv b.mtx --y y", "cannot write y: File too large");
  expect_failure("echo 1 | spmv a.mtx --x - --y y", "x ends after 1 of the 2");
  expect_failure("spmv a.mtx --y y >/dev/full", "No space left");
  expect_failure("spmv a.mtx --y - >/dev/full", "cannot write standard output");
  EXPECT_EQ(load("y"), "earlier");
  EXPECT_EQ(names(), (std::set<std::string>{"a.mtx", "b.mtx", "errors", "out", "y"}));
}

TEST_F(Program, ShowsProgressOnlyOnATerminal) {
  std::string text = load("a.mtx");
  while (text.size() < 17'000'000) text += std::string(999, '%') + "\n";
  save("long.mtx", text);
  EXPECT_EQ(shell("spmv long.mtx").errors, "");

  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  if (terminal < 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "there are no pseudo-terminals";
  EXPECT_EQ(sum_in(shell(std::string("spmv long.mtx 2>") + ptsname(terminal))), 1);
  std::string shown;
  for (char c = 0; read(terminal, &c, 1) == 1;) shown += c;
  close(terminal);
  EXPECT_EQ(shown, "\rReading: 16 of 17 MB\x1B[K\r\x1B[K");
}

}  // namespace
}  // namespace spmv
