// The client's own kernels.
#include <gmock/gmock.h>

#include <optional>

#include "apps/scratch_folder.hpp"
#include "cudpp/cudpp.hpp"
#include "harness/client_driver.hpp"
#include "harness/fixtures.hpp"
#include "harness/on_thread.hpp"
#include "harness/refusal.hpp"
#include "harness/user_kernels.hpp"

namespace tests {
namespace {

constexpr CUDPPDim3 kOne{1, 1, 1};

class Modules : public apps::ScratchFolder {
 protected:
  void SetUp() override {
    if (!support::on_gpu()) GTEST_SKIP() << "The CPU back end runs no kernels";
    module.emplace(cudpp::Module::from_ptx(ptx));
  }

  CUDPPHandle kernel(const char* name) const {
    CUDPPHandle found = 0;
    check(cudppGetKernel(module->handle(), name, &found));
    return found;
  }

  static auto affine_of(const cudpp::Module& loaded) {
    return loaded.kernel<unsigned*, const unsigned*, unsigned, unsigned>("affine");
  }

  static void expect_runs(const cudpp::Module& loaded) {
    cudpp::Buffer<unsigned> items{1, 2, 3, 4, 5};
    affine_of(loaded).launch({1, 32}, items, items, 5, 10);
    EXPECT_EQ(items.download(), (std::vector<unsigned>{11, 22, 33, 44, 51}));
  }

  static CUDPPResult try_load(std::string_view image) {
    CUDPPHandle handle = 0;
    const CUDPPResult result = cudppLoadModule(&handle, image.data(), image.size());
    EXPECT_EQ(handle, CUDPP_INVALID_HANDLE);
    return result;
  }

  std::string ptx = user_kernels("ptx");
  std::optional<cudpp::Module> module;
};

TEST(ModulesOnTheCpu, AreRefused) {
  on_new_thread([] {
    cudpp::Device::cpu().use();
    const std::string ptx = user_kernels("ptx");
    CUDPPHandle module = 0;
    const std::string cause = "the CPU back end cannot run CUDA kernels";
    EXPECT_TRUE(refused(cudppLoadModule(&module, ptx.data(), ptx.size()), cause));
    EXPECT_TRUE(refused(cudppLoadModuleFile(&module, user_kernels_path("ptx").c_str()), cause));
    EXPECT_TRUE(refused(cudppCompileModule(&module, "int x;", nullptr, nullptr, 0), cause));
    EXPECT_EQ(module, CUDPP_INVALID_HANDLE);
  });
}

TEST_F(Modules, CompileFromSourceWithOptionsAndALog) {
  const std::string source = R"(__constant__ unsigned offsets[4] = {1, 2, 3, 4};
#warning look here
extern "C" __global__ void affine(unsigned* out, const unsigned* in, unsigned n, unsigned scale) {
  if (threadIdx.x < n) out[threadIdx.x] = in[threadIdx.x] * scale + offsets[threadIdx.x % PERIOD];
})";
  const auto compiled = cudpp::Module::from_source(source, {"-DPERIOD=4"}, "affine.cu");
  expect_runs(compiled);
  EXPECT_THAT(compiled.log(), testing::ContainsRegex("affine.cu.2.*look here"));
  EXPECT_EQ(module->log(), "");

  CUDPPHandle made = 0;
  EXPECT_TRUE(refused(cudppCompileModule(&made, source.c_str(), nullptr, nullptr, 0),
                      "source does not compile"));
  EXPECT_THAT(cudppGetLastErrorMessage(), testing::ContainsRegex("source.4.*error.*PERIOD"));
  EXPECT_EQ(made, CUDPP_INVALID_HANDLE);
  EXPECT_TRUE(refused(cudppCompileModule(&made, nullptr, nullptr, nullptr, 0), "source is null"));
  EXPECT_TRUE(
      refused(cudppCompileModule(&made, source.c_str(), nullptr, nullptr, 1), "options is null"));
}

TEST_F(Modules, LoadPtxFromMemoryOrAFile) {
  expect_runs(*module);
  expect_runs(cudpp::Module::from_file(user_kernels_path("ptx")));
  expect_runs(cudpp::Module::from_memory((ptx + "{ not part of it").data(), ptx.size()));
}

TEST_F(Modules, LoadCubinsAndFatbinsOnlyWhole) {
  for (const char* form : {"cubin", "fatbin"}) {
    const std::string image = user_kernels(form);
    if (image.empty()) GTEST_SKIP() << "Built without nvcc";
    expect_runs(cudpp::Module::from_file(user_kernels_path(form)));
    expect_runs(cudpp::Module::from_memory((" " + image).data() + 1, image.size()));
    for (size_t kept = image.size() - 1; kept >= 4; kept -= 1 + kept / 8) {
      ASSERT_TRUE(refused(try_load(image.substr(0, kept)), "is cut short")) << form << ' ' << kept;
    }
  }
}

TEST_F(Modules, ReadPtxAsEditorsSaveIt) {
  const auto with_line_ends = [&](const char* ending) {
    std::string text;
    for (const char letter : ptx) text += letter == '\n' ? ending : std::string(1, letter);
    return text;
  };
  for (const std::string& text :
       {"\xEF\xBB\xBF" + ptx, with_line_ends("\r\n"), with_line_ends("\r"), ptx + '\0',
        ptx + '\x1A', ptx.substr(0, ptx.size() - 1)}) {
    expect_runs(cudpp::Module::from_ptx(text));
  }
  std::string wide;
  for (const char letter : ptx) wide += {letter, '\0'};
  EXPECT_TRUE(refused(try_load("\xFF\xFE" + wide), "is UTF-16 text"));
  EXPECT_TRUE(refused(try_load(wide), "has null bytes"));
}

TEST_F(Modules, BadPtxGivesTheCompilersLog) {
  EXPECT_TRUE(refused(try_load(ptx.substr(0, ptx.rfind('}'))), "cannot load the image"));
  EXPECT_THAT(cudppGetLastErrorMessage(), testing::ContainsRegex("\nptxas .*line [0-9]+"));
  expect_runs(*module);
}

TEST_F(Modules, WhatIsNoDeviceCodeIsNamed) {
  EXPECT_TRUE(refused(try_load("__global__ void kernel() {}"), "compile CUDA C++ with nvcc --ptx"));
  EXPECT_TRUE(refused(try_load(std::string(3, '\0')), "is not PTX"));
  EXPECT_TRUE(refused(try_load(""), "is empty"));
  EXPECT_TRUE(refused(try_load({}), "image is null"));
  CUDPPHandle handle = 0;
  EXPECT_TRUE(refused(cudppLoadModule(&handle, "x", (size_t{1} << 30) + 1), "the limit is"));
  EXPECT_TRUE(refused(cudppLoadModule(nullptr, ptx.data(), ptx.size()), "is null"));

  const auto load_file = [&](const std::string& file) {
    return cudppLoadModuleFile(&handle, file.c_str());
  };
  EXPECT_TRUE(refused(load_file(path("none.ptx")), "none.ptx\": No such file"));
  EXPECT_TRUE(refused(load_file(path("")), "Is a directory"));
  EXPECT_TRUE(refused(load_file(save("empty.ptx", "")), "empty.ptx\" is empty"));
  EXPECT_TRUE(refused(load_file("/dev/zero"), "is not a regular file"));
  EXPECT_TRUE(refused(load_file("/proc/self/exe"), "for the host, not a cubin"));
  EXPECT_TRUE(refused(cudppLoadModuleFile(&handle, nullptr), "path is null"));
}

TEST_F(Modules, HaveGlobalsOfTheirOwn) {
  const auto offsets = module->global<unsigned>("offsets");
  EXPECT_EQ(offsets.download(), (std::vector<unsigned>{1, 2, 3, 4}));
  offsets.fill(100);
  cudpp::Buffer<unsigned> items{1, 2};
  affine_of(*module).launch({1, 2}, items, items, 2, 1);
  EXPECT_EQ(items.download(), (std::vector<unsigned>{101, 102}));
  expect_runs(cudpp::Module::from_ptx(ptx));

  EXPECT_EQ(cudppGetGlobal(module->handle(), "offsets", nullptr, nullptr), CUDPP_SUCCESS);
  EXPECT_THROW((module->global<std::array<char, 3>>("offsets")), cudpp::Error);
}

TEST_F(Modules, NameWhatIsMissing) {
  CUDPPHandle found = 0;
  EXPECT_TRUE(refused(cudppGetKernel(module->handle(), "other", &found), "no kernel \"other\""));
  EXPECT_EQ(found, CUDPP_INVALID_HANDLE);
  EXPECT_TRUE(refused(cudppGetGlobal(module->handle(), "other", nullptr, nullptr), "no global"));
  EXPECT_TRUE(refused(cudppGetKernel(module->handle(), nullptr, &found), "name is null"));
  EXPECT_TRUE(refused(cudppGetGlobal(module->handle(), "", nullptr, nullptr), "name is empty"));
  EXPECT_TRUE(refused(cudppGetKernel(module->handle(), "affine", nullptr), "kernel is null"));
  EXPECT_TRUE(refused(cudppGetKernel(kernel("affine"), "affine", &found), "not a module"));
}

TEST_F(Modules, KernelsHaveAttributes) {
  const auto found = module->kernel<unsigned*>("shared_bytes");
  EXPECT_EQ(found.attribute(CUDPP_KERNEL_MAX_THREADS), 128U);
  EXPECT_EQ(found.attribute(CUDPP_KERNEL_SHARED_BYTES), 64U);
  EXPECT_EQ(found.attribute(CUDPP_KERNEL_LOCAL_BYTES), 0U);
  EXPECT_EQ(found.attribute(CUDPP_KERNEL_CONSTANT_BYTES), 0U);
  EXPECT_THAT(found.attribute(CUDPP_KERNEL_REGISTERS),
              testing::AllOf(testing::Gt(1U), testing::Lt(64U)));
  EXPECT_EQ(found.attribute(CUDPP_KERNEL_COMPUTE_CAPABILITY),
            cudpp::Device::current().attribute(CUDPP_DEVICE_COMPUTE_CAPABILITY));

  std::uint64_t value = 0;
  const auto unknown = std::bit_cast<CUDPPKernelAttribute>(6);
  EXPECT_TRUE(refused(cudppGetKernelAttribute(kernel("affine"), unknown, &value), "6 is unknown"));
  EXPECT_TRUE(refused(cudppGetKernelAttribute(kernel("affine"), CUDPP_KERNEL_REGISTERS, nullptr),
                      "value is null"));
}

TEST_F(Modules, LaunchInThreeDimensionsOnAStream) {
  constexpr unsigned kThreads = 2 * 3 * 4 * 5 * 6 * 7;
  const cudpp::Stream stream;
  cudpp::Buffer<unsigned> items(kThreads + 1);
  items.fill(0, stream);
  affine_of(*module).launch({{2, 3, 4}, {5, 6, 7}, 0, stream}, items, items, kThreads + 1, 1);
  std::vector<unsigned> expected(kThreads + 1);
  for (unsigned i = 0; i < kThreads; ++i) expected[i] = 1 + i % 4;
  EXPECT_EQ(items.download(), expected);
}

TEST_F(Modules, ALaunchCanHaveAllSharedMemoryAndNoMore) {
  const auto found = module->kernel<unsigned*>("shared_bytes");
  const size_t most = cudpp::Device::current().attribute(CUDPP_DEVICE_MAX_SHARED_BYTES) - 64;
  cudpp::Buffer<unsigned> out(1);
  found.launch({1, 1, most}, out);
  EXPECT_EQ(out.download()[0], most);
  EXPECT_THAT(
      [&] {
        found.launch({1, 1, most + 1}, out);
      },
      testing::ThrowsMessage<cudpp::Error>(testing::HasSubstr("sharedBytes = ")));
}

TEST_F(Modules, WrongShapesAreRefusedAndNoBlocksDoNothing) {
  const auto launch = [&](CUDPPDim3 blocks, CUDPPDim3 threads) {
    const void* null = nullptr;  // The kernel would fault on it.
    const CUDPPArgument argument{&null, sizeof null};
    return cudppLaunchKernel(kernel("shared_bytes"), blocks, threads, 4, &argument, 1, nullptr);
  };
  EXPECT_TRUE(refused(launch({1U << 31, 1, 1}, kOne), "blocks.x = 2147483648 exceeds"));
  EXPECT_TRUE(refused(launch({1, 1, 65'536}, kOne), "blocks.z = 65536 exceeds the device's 65535"));
  EXPECT_TRUE(refused(launch(kOne, {1, 1, 65}), "threads.z = 65"));
  EXPECT_TRUE(refused(launch(kOne, {43, 3, 1}), "129 threads, but shared_bytes takes 1 to 128"));
  EXPECT_TRUE(refused(launch(kOne, {1, 0, 1}), "has 0 threads"));
  EXPECT_EQ(launch({5, 0, 1}, kOne), CUDPP_SUCCESS);
  EXPECT_EQ(cudppSynchronize(), CUDPP_SUCCESS);
}

TEST_F(Modules, WrongArgumentsAreRefused) {
  int version = 0;
  check(cudppGetDriverVersion(&version));
  if (version < 12'040) GTEST_SKIP() << "The driver does not tell a kernel's parameters";
  const size_t zero = 0;
  std::array<CUDPPArgument, 5> arguments{{{&zero, 8}, {&zero, 8}, {&zero, 4}, {&zero, 8}, {}}};
  const auto launch = [&](const CUDPPArgument* first, size_t count) {
    return cudppLaunchKernel(kernel("affine"), kOne, kOne, 0, first, count, nullptr);
  };
  EXPECT_TRUE(refused(launch(arguments.data(), 3), "affine takes 4 arguments, not 3"));
  EXPECT_TRUE(refused(launch(arguments.data(), 5), "affine takes 4 arguments, not 5"));
  EXPECT_TRUE(refused(launch(arguments.data(), 4), "arguments[3] has 8 bytes, but affine takes 4"));
  EXPECT_TRUE(refused(launch(nullptr, 4), "arguments is null"));
  arguments[1].value = nullptr;
  EXPECT_TRUE(refused(launch(arguments.data(), 4), "arguments[1].value is null"));
  module->kernel<>("nothing").launch({1, 1});
  EXPECT_EQ(cudppSynchronize(), CUDPP_SUCCESS);
}

TEST_F(Modules, KernelsGoWithTheirModuleButItsQueuedWorkRuns) {
  const CUDPPHandle found = kernel("nothing");
  EXPECT_EQ(kernel("nothing"), found);
  EXPECT_TRUE(refused(cudppDestroyModule(found), "is a kernel, not a module"));
  cudpp::Buffer<unsigned> items{1};
  affine_of(*module).launch({1, 1}, items, items, 1, 2);
  on_new_thread([&] { check(cudppDestroyModule(module->handle())); });
  EXPECT_EQ(items.download()[0], 3U);
  EXPECT_TRUE(unknown_handle(cudppLaunchKernel(found, kOne, kOne, 0, nullptr, 0, nullptr)));
  EXPECT_TRUE(unknown_handle(cudppDestroyModule(module->handle())));
}

TEST_F(Modules, BelongToTheirContextAndOutliveIt) {
  const CUDPPHandle found = kernel("nothing");
  std::optional<OwnContext> other(std::in_place);
  EXPECT_TRUE(refused(cudppLaunchKernel(found, kOne, kOne, 0, nullptr, 0, nullptr),
                      "the kernel belongs to CUDA context"));
  const auto left_behind = cudpp::Module::from_ptx(ptx);
  other.emplace();
  const auto successor = cudpp::Module::from_ptx(ptx);
  EXPECT_TRUE(refused(cudppGetGlobal(left_behind.handle(), "offsets", nullptr, nullptr),
                      "the module belongs to CUDA context"));
  EXPECT_EQ(cudppDestroyModule(left_behind.handle()), CUDPP_SUCCESS);
  expect_runs(successor);
}

}  // namespace
}  // namespace tests
