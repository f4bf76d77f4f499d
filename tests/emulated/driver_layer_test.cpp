// What only the emulator can show of cudpp_driver.h: unlike devices, the order of streams, faults,
// and the failure of each driver call.
#include <functional>

#include "cudpp/cudpp.hpp"
#include "emulated/failed_calls.hpp"
#include "harness/fixtures.hpp"
#include "harness/on_thread.hpp"
#include "harness/refusal.hpp"
#include "harness/renderer.hpp"
#include "harness/user_kernels.hpp"

namespace tests {
namespace {

class DriverLayer : public testing::Test {
 protected:
  ~DriverLayer() override {
    emulator::fail_call(0);
    emulator::settings() = usual_;
  }

  // Fails each driver call of `make` in turn. It returns how to undo what it did, and must leave
  // nothing behind when it fails.
  static void fail_each_call(const std::function<std::function<void()>()>& make) {
    make()();  // What a context keeps for good is there from now on.
    const emulator::Counts before = emulator::counts();
    cuda::Context context = current_context();
    for (size_t failing = 1;; ++failing) {
      std::function<void()> undo;
      const size_t first_call = emulator::counts().calls;
      emulator::fail_call(failing);
      try {
        undo = make();
      } catch (const cudpp::Error& error) {
        EXPECT_NE(std::string(error.what()).find("CUDA error 999"), std::string::npos)
            << error.what();
      }
      const bool failed_none = emulator::counts().calls - first_call < failing;
      emulator::fail_call(0);
      EXPECT_TRUE(undo ? failed_none || failure_may_go_unreported() : !failed_none)
          << "call " << failing << ", " << emulator::failed_function();
      restore_strict_capture();
      if (undo) undo();
      EXPECT_EQ(emulator::counts().live_bytes, before.live_bytes) << "call " << failing;
      EXPECT_EQ(emulator::counts().live_objects, before.live_objects) << "call " << failing;
      EXPECT_EQ(current_context(), context) << "call " << failing;
      if (failed_none) return;
    }
  }

  template <class Make>
  static void fail_each_call_making(Make make) {
    fail_each_call([&] {
      return [made = std::make_shared<decltype(make())>(make())]() mutable { made.reset(); };
    });
  }

  OwnContext context;

 private:
  emulator::Settings usual_ = emulator::settings();
};

TEST_F(DriverLayer, TheFastestDeviceIsTheUsableGpuWithTheMostBandwidth) {
  emulator::settings().devices = 3;
  auto& gpus = emulator::settings().gpus;
  EXPECT_EQ(cudpp::Device::fastest().index(), 0) << "The first of equals";
  gpus[1].memory_kilohertz = 3'000'000;
  gpus[2].memory_kilohertz = 2'000'000;
  EXPECT_EQ(cudpp::Device(1).attribute(CUDPP_DEVICE_BYTES_PER_SECOND), 3'072'000'000'000U);
  EXPECT_EQ(cudpp::Device::fastest().index(), 1);
  gpus[1].is_pascal = true;
  EXPECT_EQ(cudpp::Device::fastest().index(), 2);
  gpus[2].is_prohibited = true;
  EXPECT_EQ(cudpp::Device::fastest().index(), 0);
  gpus[0].is_prohibited = true;
  EXPECT_FALSE(cudpp::Device::fastest().is_gpu());
}

TEST_F(DriverLayer, APlanIsRefusedOnAnotherGpuAndSwitchingHoldsOneReference) {
  on_new_thread([] {
    cudpp::Device(1).use();
    const cudpp::SequencePlan<int> plan;
    cudpp::Device(0).use();
    const int one = 1;
    EXPECT_TRUE(refused(cudppSequence(plan.handle(), nullptr, &one, &one, 0), "is current"));
    const auto references = emulator::counts().primary_references;
    for (const int device : {1, 0, 1, 1}) cudpp::Device(device).use();
    EXPECT_EQ(emulator::counts().primary_references, references);
  });
}

TEST_F(DriverLayer, WorkGoesToTheStreamThatIsNamedAndDoesNotWait) {
  const cudpp::Stream named;
  const cudpp::Stream other;
  const auto kernel =
      cudpp::Module::from_file(user_kernels_path("ptx")).kernel<unsigned*>("shared_bytes");
  const std::vector<unsigned> zeros(6);
  cudpp::Buffer items(zeros, cudpp::Memory::mapped);
  const cudpp::Buffer<unsigned> source{5};
  const auto seen = [&] { return std::vector(items.data(), items.data() + items.size()); };

  const size_t waits = emulator::counts().waits;
  items.span(0, 1).fill(1, named);
  check(cudppFill(items.data() + 1, std::array{2, 3}.data(), 8, 1, named));
  source.download(items.data() + 3, 1, named);
  check(cudppMemcpy2DAsync(items.data() + 4, 4, source.data(), 4, 4, 1, named));
  kernel.launch({1, 1, 8, named}, items.data() + 5);
  EXPECT_EQ(emulator::counts().waits, waits);

  cudpp::Buffer<int> unrelated(1);
  unrelated.fill(0, other);
  other.synchronize();
  EXPECT_EQ(seen(), zeros);
  named.synchronize();
  EXPECT_EQ(seen(), (std::vector<unsigned>{1, 2, 3, 5, 5, 8}));
}

TEST_F(DriverLayer, AFaultIsReportedAndItsContextCanStillBeDestroyed) {
  CUDPPHandle created = 0;
  check(cudppCreateContext(&created, 0));
  check(cudppBindContext(created));
  const auto module = cudpp::Module::from_file(user_kernels_path("ptx"));
  module.kernel<void*, void*, int, int>("affine").launch({1, 1}, nullptr, nullptr, 1, 1);
  EXPECT_TRUE(failed(cudppSynchronizeStream(nullptr), CUDPP_ERROR_UNKNOWN, "CUDA error 719"));
  EXPECT_TRUE(failed(cudppSynchronize(), CUDPP_ERROR_UNKNOWN, "CUDA error 719"));
  check(cudppUnbindContext(created));
  check(cudppDestroyContext(created));
}

TEST_F(DriverLayer, EachFailedCallOfMakingIsReportedAndLeaksNothing) {
  for (const auto kind : {cudpp::Memory::device, cudpp::Memory::mapped, cudpp::Memory::managed}) {
    fail_each_call_making([=] { return cudpp::Buffer<int>(9, kind); });
  }
  fail_each_call_making([] { return cudpp::Stream(); });
  fail_each_call_making([] { return cudpp::Timer(); });
  fail_each_call_making(
      [] { return cudpp::Module::from_file(user_kernels_path("ptx")).kernel<>("affine"); });
  for (const size_t levels : {1U, 3U})
    fail_each_call_making([=] { return cudpp::TexelArray<float>({4, 4, 0, 0, levels}); });
  const cudpp::TexelArray<float> array({4});
  fail_each_call_making([&] { return cudpp::TextureObject(array.handle()); });
  fail_each_call_making([&] { return cudpp::SurfaceObject(array.handle()); });
  fail_each_call([] {
    CUDPPHandle created = 0;
    check(cudppCreateContext(&created, 1));
    return [=] { check(cudppDestroyContext(created)); };
  });
}

TEST_F(DriverLayer, EachFailedCallOfUsingIsReportedAndChangesNothing) {
  CUDPPHandle handle = 0;
  check(cudppAdoptContext(&handle));
  check(cudppBindContext(handle));
  fail_each_call([=] {
    check(cudppUnbindContext(handle));
    return [=] { check(cudppBindContext(handle)); };
  });
  check(cudppUnbindContext(handle));
  check(cudppDestroyContext(handle));

  check(cudppRegisterGLBuffer(&handle, renderer::make_buffer({1, 2})));
  fail_each_call([=] {
    void* pointer = nullptr;
    check(cudppMapGLBuffer(handle, &pointer, nullptr, nullptr));
    return [=] { check(cudppUnmapGLBuffer(handle, nullptr)); };
  });
  check(cudppUnregisterGLBuffer(handle));

  check(cudppRegisterGLTexture(&handle, renderer::make_texture({1, 2}), 0x0DE1));
  fail_each_call([=] {
    CUDPPHandle array = 0;
    check(cudppMapGLTexture(handle, &array, nullptr));
    return [=] { check(cudppUnmapGLTexture(handle, nullptr)); };
  });
  check(cudppUnregisterGLTexture(handle));

  cudpp::Buffer<double> items(9);
  cudpp::Timer timer;
  fail_each_call([&] {
    timer.start();
    items.fill(0.1);
    check(cudppMemcpy2D(items.data(), 16, items.data() + 1, 16, 8, 4));
    timer.stop();
    return [seconds = timer.seconds()] { EXPECT_GE(seconds, 0); };
  });
}

}  // namespace
}  // namespace tests
