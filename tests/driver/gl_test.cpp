#include <numeric>

#include "cudpp/cudpp.hpp"
#include "harness/fixtures.hpp"
#include "harness/on_thread.hpp"
#include "harness/refusal.hpp"
#include "harness/renderer.hpp"

namespace tests {
namespace {

class GlBuffers : public testing::Test {
 protected:
  void SetUp() override {
    if (!support::on_gpu()) GTEST_SKIP() << "The CPU back end has no OpenGL buffers";
    if (const auto obstacle = renderer::start()) GTEST_SKIP() << *obstacle;
  }

  static CUDPPHandle registered(unsigned name) {
    CUDPPHandle buffer = 0;
    check(cudppRegisterGLBuffer(&buffer, name));
    return buffer;
  }

  static cudpp::Span<float> mapped(CUDPPHandle buffer, CUDPPStream stream = nullptr) {
    void* pointer = nullptr;
    size_t bytes = 0;
    check(cudppMapGLBuffer(buffer, &pointer, &bytes, stream));
    return {static_cast<float*>(pointer), bytes / sizeof(float)};
  }
};

TEST_F(GlBuffers, ARendererSortsItsParticlesInPlace) {
  const size_t n = scaled(3000, 1'000'000);
  const std::vector<float> depths = Random().fractions(n);
  std::vector<float> numbers(n);
  std::iota(numbers.begin(), numbers.end(), 0.0F);
  const unsigned depth_name = renderer::make_buffer(depths);
  const unsigned number_name = renderer::make_buffer(numbers);
  const CUDPPHandle depth_buffer = registered(depth_name);
  const CUDPPHandle number_buffer = registered(number_name);

  for (const cudpp::Order order : {cudpp::Order::descending, cudpp::Order::ascending}) {
    cudpp::sort_pairs(mapped(depth_buffer), mapped(number_buffer), order);
    check(cudppUnmapGLBuffer(depth_buffer, nullptr));
    check(cudppUnmapGLBuffer(number_buffer, nullptr));

    const auto depth_of = [&](float number) { return depths[static_cast<size_t>(number)]; };
    std::stable_sort(numbers.begin(), numbers.end(), [&](float a, float b) {
      return order == cudpp::Order::ascending ? depth_of(a) < depth_of(b)
                                              : depth_of(a) > depth_of(b);
    });
    std::vector<float> sorted(n);
    std::transform(numbers.begin(), numbers.end(), sorted.begin(), depth_of);
    EXPECT_TRUE(same_bits(renderer::read_buffer(number_name), numbers));
    EXPECT_TRUE(same_bits(renderer::read_buffer(depth_name), sorted));
  }
  check(cudppUnregisterGLBuffer(depth_buffer));
  check(cudppUnregisterGLBuffer(number_buffer));
}

TEST_F(GlBuffers, MapOnAStreamAndAreUnmappedWhenUnregistered) {
  const cudpp::Stream stream;
  const unsigned name = renderer::make_buffer({1, 2, 3});
  const CUDPPHandle buffer = registered(name);
  mapped(buffer, stream).span(0, 1).fill(7, stream);
  check(cudppUnmapGLBuffer(buffer, stream));
  EXPECT_EQ(renderer::read_buffer(name), (std::vector<float>{7, 2, 3}));
  mapped(buffer, stream).span(2, 1).fill(9, stream);
  check(cudppUnregisterGLBuffer(buffer));
  EXPECT_EQ(renderer::read_buffer(name), (std::vector<float>{7, 2, 9}));
}

TEST_F(GlBuffers, AreMappedAndUnmappedInTurn) {
  const CUDPPHandle buffer = registered(renderer::make_buffer({1}));
  void* pointer = nullptr;
  EXPECT_TRUE(refused(cudppMapGLBuffer(buffer, nullptr, nullptr, nullptr), "pointer is null"));
  EXPECT_TRUE(refused(cudppUnmapGLBuffer(buffer, nullptr), "is not mapped"));
  check(cudppMapGLBuffer(buffer, &pointer, nullptr, nullptr));
  EXPECT_TRUE(refused(cudppMapGLBuffer(buffer, &pointer, nullptr, nullptr), "already mapped"));
  EXPECT_TRUE(refused(cudppFree(pointer), "not from cudppMalloc"));
  check(cudppUnmapGLBuffer(buffer, nullptr));
  check(cudppUnregisterGLBuffer(buffer));
  EXPECT_TRUE(unknown_handle(cudppMapGLBuffer(buffer, &pointer, nullptr, nullptr)));
  EXPECT_TRUE(unknown_handle(cudppUnregisterGLBuffer(buffer)));
}

TEST_F(GlBuffers, RefuseANameThatIsNoBuffer) {
  CUDPPHandle buffer = 0;
  EXPECT_TRUE(refused(cudppRegisterGLBuffer(&buffer, 9999), "cannot register OpenGL buffer 9999"));
  EXPECT_EQ(buffer, CUDPP_INVALID_HANDLE);
  EXPECT_TRUE(refused(cudppRegisterGLBuffer(nullptr, 1), "is null"));
  EXPECT_TRUE(refused(cudppUnregisterGLBuffer(cudpp::SequencePlan<int>().handle()),
                      "not an OpenGL buffer"));
}

using GlTextures = GlBuffers;

TEST_F(GlTextures, AreLentAsArraysUntilTheyAreUnmapped) {
  constexpr unsigned kTexture2d = 0x0DE1;
  const unsigned name = renderer::make_texture({1, 2, 3});
  CUDPPHandle texture = 0;
  EXPECT_TRUE(
      refused(cudppRegisterGLTexture(&texture, name, 5), "target = 5 is not GL_TEXTURE_2D"));
  EXPECT_TRUE(refused(cudppRegisterGLTexture(&texture, 9999, kTexture2d),
                      "cannot register OpenGL texture 9999"));
  check(cudppRegisterGLTexture(&texture, name, kTexture2d));
  CUDPPHandle array = 0;
  CUDPPArrayInfo info{};
  info.size = sizeof info;
  for (const float texel : {7.F, 8.F}) {
    check(cudppMapGLTexture(texture, &array, nullptr));
    check(cudppGetArrayInfo(array, &info));
    EXPECT_EQ(std::tuple(info.width, info.height, info.levels, info.channelType, info.channels),
              std::tuple(3, 1, 1, CUDPP_FLOAT32, 1));
    const CUDPPArrayPart middle{sizeof middle, 0, 1, 0, 0, 1, 0, 0};
    check(cudppCopyToArray(array, &middle, &texel, 0, nullptr));
    const cudpp::TextureObject reader(array);
    const cudpp::SurfaceObject writer(array);
    EXPECT_TRUE(refused(cudppDestroyArray(array), "not one from cudppCreateArray"));
    check(cudppUnmapGLTexture(texture, nullptr));
    EXPECT_TRUE(unknown_handle(cudppGetArrayInfo(array, &info)));
    EXPECT_EQ(renderer::read_texture(name), (std::vector<float>{1, texel, 3}));
  }
  EXPECT_TRUE(refused(cudppUnmapGLTexture(texture, nullptr), "the texture is not mapped"));
  check(cudppMapGLTexture(texture, &array, nullptr));
  check(cudppUnregisterGLTexture(texture));
  EXPECT_TRUE(unknown_handle(cudppGetArrayInfo(array, &info)));
}

TEST(GlBuffersWithNoRenderer, AreRefusedOnEachDevice) {
  on_new_thread([] {
    for (const cudpp::Device device : cudpp::Device::all()) {
      device.use();
      CUDPPHandle buffer = 0;
      EXPECT_TRUE(refused(cudppRegisterGLBuffer(&buffer, 9999),
                          device.is_gpu() ? "OpenGL context current" : "the CPU back end cannot"));
    }
  });
}

}  // namespace
}  // namespace tests
