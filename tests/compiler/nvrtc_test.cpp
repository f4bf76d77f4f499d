// The real NVRTC, which needs no GPU.
#include "apps/scratch_folder.hpp"
#include "primitives/operator_case.hpp"
#include "step/user_kernels.hpp"

namespace tests {
namespace {

using cudpp::driver::compile;
using cudpp::driver::Source;
using cudpp::step::UserKernels;
using testing::HasSubstr;
using testing::StartsWith;

constexpr int kDriver = 1000 * TOOLKIT_MAJOR;
constexpr cudpp::driver::Target kHopper{90, kDriver};

class Nvrtc : public apps::ScratchFolder {
 protected:
  Nvrtc() {
    setenv("CUDPP_CACHE_HOME", path("").c_str(), 1);
    setenv("CUDPP_NVRTC", TOOLKIT_NVRTC, 1);
    unsetenv("CUDPP_CACHE_BYTES");
  }

  std::vector<std::filesystem::path> entries() const {
    std::error_code none;
    return {std::filesystem::directory_iterator(path("cudpp"), none), {}};
  }

  static std::string failure_of(const Source& source) {
    try {
      compile(source, kHopper);
    } catch (const std::exception& error) {
      return error.what();
    }
    return "none";
  }

  static cudpp::UserOperator operator_of(const AffineMaps& maps) {
    return {static_cast<cudpp::u32>(maps.bytes()), {1}, maps.source(), nullptr};
  }

  Source kernel{
      "kernel.cu", "__global__ void k(int* out) {\n  int unused;\n  *out = N;\n}", {"-DN=1"}};
};

class NvrtcFor : public Nvrtc, public testing::WithParamInterface<cudpp::u32> {};

INSTANTIATE_TEST_SUITE_P(, NvrtcFor, testing::Values(75, 80, 86, 89, 90, 100, 120),
                         testing::PrintToStringParamName());

TEST_P(NvrtcFor, EachKindOfKernelCompilesWithNoWarning) {
  const cudpp::UserOperator word = operator_of(AffineMaps::of<std::uint16_t, 2>());
  const cudpp::UserOperator wide = operator_of(AffineMaps::of<std::uint64_t, 3>());
  const cudpp::UserOperator widest = operator_of(AffineMaps::of<std::uint32_t, 8>());
  const cudpp::driver::Target target{GetParam(), kDriver};
  for (const UserKernels& kernels :
       {UserKernels::for_whole_scan(word, true, false), UserKernels::for_groups(wide, true, true),
        UserKernels::for_groups(widest, false, true)}) {
    const auto made = compile(kernels.source(target), target);
    EXPECT_THAT(made.code, StartsWith("\177ELF"));
    EXPECT_EQ(made.log, "");
  }
}

TEST_F(Nvrtc, ItemsOfEverySizeFitABlock) {
  for (const AffineMaps& maps : AffineMaps::assorted()) {
    const cudpp::UserOperator op = operator_of(maps);
    for (const bool scans : {false, true})
      EXPECT_EQ(failure_of(UserKernels::for_groups(op, scans, false).source(kHopper)), "none")
          << op.bytes;
  }
}

TEST_F(Nvrtc, AGpuThatItDoesNotKnowGetsPtx) {
  EXPECT_THAT(compile(kernel, {990, kDriver}).code, HasSubstr(".entry"));
}

TEST_F(Nvrtc, MessagesHaveTheLinesOfTheClientsText) {
  EXPECT_THAT(compile(kernel, kHopper).log, StartsWith("kernel.cu(2): warning"));
  EXPECT_THAT(compile(kernel, kHopper).log, StartsWith("kernel.cu(2): warning"))
      << "From the cache";
  kernel.options = {"--no-such-option"};
  EXPECT_THAT(failure_of(kernel), HasSubstr("--no-such-option"));
  for (const char* text :
       {"// One\n\nint combine(int a, int b) { return c; }",
        "\xEF\xBB\xBF// \xC3\xA9\r\n\r\nint combine(int a, int b) { return c; }\x1A",
        "// One\r\rint combine(int a, int b) { return c; }"}) {
    const cudpp::UserOperator op{4, {}, cudpp::driver::checked_source("source", text), nullptr};
    EXPECT_THAT(
        failure_of(UserKernels::for_groups(op, false, false).source(kHopper)),
        StartsWith(
            "operator does not compile:\noperator(3): error: identifier \"c\" is undefined"));
  }
}

TEST_F(Nvrtc, WarningsDoNotHideAnError) {
  kernel.options.clear();
  EXPECT_THAT(failure_of(kernel), StartsWith("kernel.cu does not compile:\nkernel.cu(3): error"));
}

TEST_F(Nvrtc, AnOperatorHasMacrosAndSomeOfTheStandardLibrary) {
  const char* text = R"(
    #include <array>
    #include <cmath>
    #include <limits>
    template <class T>
    using Limits = std::numeric_limits<T>;
    static_assert(Limits<int8_t>::max() == 127 && Limits<int8_t>::lowest() == -128);
    static_assert(Limits<uint64_t>::max() == ~0ULL && Limits<uint16_t>::lowest() == 0);
    static_assert(Limits<int64_t>::lowest() == -0x7FFFFFFFFFFFFFFF - 1);
    static_assert(std::bit_cast<unsigned>(Limits<float>::lowest()) == 0xFF7FFFFF);
    static_assert(std::bit_cast<uint64_t>(Limits<double>::max()) == 0x7FEFFFFFFFFFFFFF);
    static_assert(Limits<float>::infinity() == INFINITY && INFINITY > Limits<float>::max());
    #define Item std::array<float, 2>
    Item combine(const Item& a, Item b) noexcept {
      for (float& each : b) each = a == Item{} ? NAN : std::log1p(std::exp(each - a[0]));
      return b;
    })";
  const cudpp::UserOperator op{8, {}, text, nullptr};
  EXPECT_EQ(compile(UserKernels::for_groups(op, true, false).source(kHopper), kHopper).log, "");
}

TEST_F(Nvrtc, ItsAbsenceSaysWhatToInstall) {
  setenv("CUDPP_NVRTC", path("none").c_str(), 1);
  EXPECT_THAT(failure_of(kernel),
              testing::AllOf(HasSubstr(path("none")), HasSubstr("pip install nvidia-cuda-nvrtc")));
  setenv("CUDPP_NVRTC", "libm.so.6", 1);
  EXPECT_THAT(failure_of(kernel), HasSubstr("is no NVRTC"));
}

// A new entry would be a new file, in place of the one that has a second name here.
TEST_F(Nvrtc, CodeIsCompiledAgainOnlyIfSomethingHasChanged) {
  const std::string code = compile(kernel, kHopper).code;
  std::filesystem::create_hard_link(entries().at(0), path("first"));
  EXPECT_EQ(compile(kernel, kHopper).code, code);
  EXPECT_EQ(std::filesystem::hard_link_count(path("first")), 2U);

  std::set codes{code, compile(kernel, {80, kDriver}).code};
  kernel.options = {"-DN=2"};
  codes.insert(compile(kernel, kHopper).code);
  kernel.text = "#include <n>\n__global__ void k(int* out) { *out = M; }";
  for (const char* text : {"#define M 3", "#define M 4"}) {
    const std::array headers{cudpp::driver::Header{"n", text}};
    kernel.headers = headers;
    codes.insert(compile(kernel, kHopper).code);
  }
  EXPECT_EQ(codes.size(), 5U);
  EXPECT_EQ(entries().size(), 5U);
}

TEST_F(Nvrtc, ASourceThatReadsFilesIsNeverCached) {
  const std::string plain = kernel.text;
  for (const bool by_option : {false, true}) {
    kernel.text = by_option ? plain : "# include\t\"n.h\"\n" + plain;
    kernel.options = {"-I" + path("")};
    if (by_option) kernel.options.emplace_back("--pre-include=n.h");
    save("n.h", "#define N 1");
    const std::string before = compile(kernel, kHopper).code;
    save("n.h", "#define N 2");
    EXPECT_NE(compile(kernel, kHopper).code, before);
  }
  EXPECT_THAT(entries(), testing::IsEmpty());
}

TEST_F(Nvrtc, TheEnvironmentTurnsTheCacheOff) {
  setenv("CUDPP_CACHE_BYTES", "0", 1);
  EXPECT_EQ(failure_of(kernel), "none");
  EXPECT_THAT(names(), testing::IsEmpty());
  setenv("CUDPP_CACHE_BYTES", "1 GB", 1);
  EXPECT_THAT(failure_of(kernel), HasSubstr("CUDPP_CACHE_BYTES is \"1 GB\""));
}

}  // namespace
}  // namespace tests
