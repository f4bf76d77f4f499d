// Arrays, and the textures and surfaces over them.
#include <gmock/gmock.h>

#include <numeric>

#include "cudpp/cudpp.hpp"
#include "harness/fixtures.hpp"
#include "harness/on_thread.hpp"
#include "harness/refusal.hpp"

namespace tests {
namespace {

using cudpp::TexelArray;
using cudpp::TexelShape;
using Arrays = GpuTest;

CUDPPResult try_array(TexelShape shape, CUDPPType type = CUDPP_FLOAT32, int channels = 0) {
  const CUDPPArrayInfo info{sizeof info,  shape.width,  shape.height, shape.depth,
                            shape.layers, shape.levels, type,         channels};
  CUDPPHandle array = 0;
  const CUDPPResult result = cudppCreateArray(&array, &info);
  if (result == CUDPP_SUCCESS) return cudppDestroyArray(array);
  EXPECT_EQ(array, CUDPP_INVALID_HANDLE);
  return result;
}

CUDPPArrayPart part(size_t x, size_t y, size_t width, size_t height, size_t level = 0) {
  return {sizeof(CUDPPArrayPart), level, x, y, 0, width, height, 0};
}

TEST(ArraysOnTheCpu, AreRefused) {
  on_new_thread([] {
    cudpp::Device::cpu().use();
    EXPECT_TRUE(refused(try_array({4}), "the CPU back end cannot make arrays"));
    CUDPPHandle texture = 0;
    EXPECT_TRUE(refused(cudppRegisterGLTexture(&texture, 1, 0x0DE1), "the CPU back end cannot"));
  });
}

TEST_F(Arrays, OfEveryShapeKeepEachLevelAndEachBox) {
  Random random;
  for (const TexelShape& shape : {TexelShape{37},
                                  {37, 11},
                                  {13, 7, 5},
                                  {37, 0, 0, 3},
                                  {13, 7, 0, 3},
                                  {37, 0, 0, 0, 6},
                                  {13, 7, 0, 0, 4},
                                  {6, 7, 9, 0, 4},
                                  {13, 7, 0, 3, 3}}) {
    SCOPED_TRACE(testing::Message() << shape.width << " x " << shape.height << " x " << shape.depth
                                    << ", layers " << shape.layers << ", levels " << shape.levels);
    const TexelArray<short, 2> array(shape);
    CUDPPArrayInfo info{};
    info.size = sizeof info;
    check(cudppGetArrayInfo(array.handle(), &info));
    EXPECT_EQ(std::tuple(info.width, info.height, info.depth, info.layers, info.levels,
                         info.channelType, info.channels),
              std::tuple(shape.width, shape.height, shape.depth, shape.layers, shape.levels,
                         CUDPP_INT16, 2));

    std::vector<std::vector<short>> levels;
    for (size_t level = 0; level < shape.levels; ++level) {
      const auto extent = [&](size_t whole) { return std::max<size_t>(whole >> level, 1); };
      const size_t width = extent(shape.width);
      const size_t height = extent(shape.height);
      const size_t depth = shape.layers != 0 ? shape.layers : extent(shape.depth);
      std::vector<short>& texels =
          levels.emplace_back(random.bits<short>(2 * width * height * depth));
      array.upload(texels, {level});

      const cudpp::TexelBox box{level, random.below(width), random.below(height),
                                random.below(depth), 1};
      const std::vector<short> column = random.bits<short>(2 * (height - box.y) * (depth - box.z));
      array.copy_from(cudpp::Buffer(column), box);
      for (size_t i = 0; i < column.size(); ++i) {
        const size_t row =
            (box.z + i / 2 / (height - box.y)) * height + box.y + i / 2 % (height - box.y);
        texels[2 * (row * width + box.x) + i % 2] = column[i];
      }
      EXPECT_EQ(array.download(box), column);
    }
    for (size_t level = 0; level < shape.levels; ++level)
      EXPECT_EQ(array.download({level}), levels[level]);
  }
}

TEST_F(Arrays, CopyWithAPitchAndBetweenThemselves) {
  using Texels = std::vector<unsigned char>;
  const cudpp::Stream stream;
  const TexelArray<unsigned char> first({4, 2});
  const TexelArray<unsigned char> second({2, 2});
  const Texels padded{1, 2, 3, 4, 99, 5, 6, 7, 8};
  const CUDPPArrayPart right = part(2, 0, 0, 0);
  const CUDPPArrayPart left = part(0, 0, 2, 0);
  check(cudppCopyToArray(first.handle(), nullptr, padded.data(), 5, stream));
  check(cudppCopyArray(second.handle(), nullptr, first.handle(), &right, stream));
  check(cudppCopyArray(first.handle(), &right, first.handle(), &left, stream));
  Texels seen(5);
  check(cudppCopyFromArray(seen.data(), 3, second.handle(), nullptr, stream));
  stream.synchronize();
  EXPECT_EQ(seen, (Texels{3, 4, 0, 7, 8}));
  EXPECT_EQ(first.download(), (Texels{1, 2, 1, 2, 5, 6, 5, 6}));
}

TEST_F(Arrays, RefuseShapesAndCopiesThatCannotBe) {
  EXPECT_TRUE(refused(try_array({0}), "width is 0"));
  EXPECT_TRUE(refused(try_array({4, 0, 4}), "a depth, but no height"));
  EXPECT_TRUE(refused(try_array({4, 4, 4, 2}), "cannot have layers"));
  EXPECT_TRUE(
      refused(try_array({7, 4, 0, 0, 4}), "levels = 4, but an array of that size has at most 3"));
  EXPECT_TRUE(refused(try_array({4}, CUDPP_FLOAT64), "channelType must be"));
  EXPECT_TRUE(refused(try_array({4}, CUDPP_UINT8, 3), "channels = 3"));
  EXPECT_TRUE(refused(try_array({1U << 24, 2}), "no arrays as large as 16777216 x 2 x 0"));

  const TexelArray<float> array({4, 4, 0, 0, 2});
  cudpp::Buffer<float> memory(15);
  const auto copy = [&](CUDPPArrayPart box, size_t pitch = 0) {
    return cudppCopyToArray(array.handle(), &box, memory.data(), pitch, nullptr);
  };
  EXPECT_TRUE(refused(copy(part(0, 0, 0, 0)), "from passes the end of its allocation"));
  EXPECT_TRUE(
      refused(copy(part(1, 0, 2, 0, 1)), "passes the width of level 1, which is 2 x 2 x 1"));
  EXPECT_TRUE(refused(copy(part(0, 4, 0, 0)), "passes the height"));
  EXPECT_TRUE(refused(copy(part(0, 0, 0, 0, 2)), "level = 2, but the array has only 2"));
  EXPECT_TRUE(refused(copy(part(0, 0, 2, 2), 7), "pitch = 7"));
  EXPECT_TRUE(
      refused(cudppCopyFromArray(nullptr, 0, array.handle(), nullptr, nullptr), "to is null"));
  const CUDPPArrayPart corner = part(0, 0, 2, 2);
  const CUDPPArrayPart middle = part(1, 1, 2, 2);
  EXPECT_TRUE(refused(cudppCopyArray(array.handle(), &corner, array.handle(), &middle, nullptr),
                      "overlap"));
  EXPECT_TRUE(refused(cudppCopyArray(array.handle(), &corner, array.handle(), nullptr, nullptr),
                      "toPart is 2 x 2 x 1"));
  EXPECT_THROW(array.upload({1, 2, 3}), cudpp::Error);
}

TEST_F(Arrays, RefuseSamplingThatTheDriverWouldIgnore) {
  const TexelArray<int> integers({4});
  const TexelArray<float> mipmap({4, 0, 0, 0, 2});
  const auto try_texture = [](CUDPPHandle array, auto change) {
    CUDPPTextureInfo info{};
    info.size = sizeof info;
    change(info);
    CUDPPHandle texture = 0;
    return cudppCreateTexture(&texture, array, &info);
  };
  EXPECT_TRUE(
      refused(try_texture(integers.handle(), [](auto& info) { info.filter = CUDPP_FILTER_LINEAR; }),
              "a linear filter needs"));
  EXPECT_TRUE(refused(
      try_texture(integers.handle(), [](auto& info) { info.reads = CUDPP_READS_NORMALIZED; }),
      "8 or 16 bits"));
  EXPECT_TRUE(refused(
      try_texture(integers.handle(), [](auto& info) { info.addressY = CUDPP_ADDRESS_WRAP; }),
      "need normalised coordinates"));
  EXPECT_TRUE(
      refused(try_texture(integers.handle(),
                          [](auto& info) { info.addressZ = static_cast<CUDPPAddressing>(7); }),
              "addressZ = 7 is unknown"));
  EXPECT_TRUE(refused(try_texture(mipmap.handle(), [](auto& /*info*/) {}), "several levels"));
  CUDPPHandle surface = 0;
  EXPECT_TRUE(refused(cudppCreateSurface(&surface, mipmap.handle(), 2), "level = 2"));
  EXPECT_TRUE(refused(cudppDestroyTexture(mipmap.handle()), "not a texture"));
}

class Sampling : public GpuTest {
 protected:
  void SetUp() override {
    GpuTest::SetUp();
    if (!IsSkipped() && is_emulated()) GTEST_SKIP() << "The emulator has no texture units";
  }

  // Of a CUDA expression, in which t is the object.
  static float value_of(const std::string& expression, std::uint64_t object) {
    cudpp::Buffer<float> out(1);
    cudpp::Module::from_source(
        "extern \"C\" __global__ void read(float* out, unsigned long long t) { *out = (" +
        expression + "); }")
        .kernel<float*, std::uint64_t>("read")
        .launch({1, 1}, out, object);
    return out.download()[0];
  }

  static TexelArray<float> counting(const TexelShape& shape) {
    TexelArray<float> array(shape);
    std::vector<float> texels = array.download();
    std::iota(texels.begin(), texels.end(), 0.F);
    array.upload(texels);
    return array;
  }

  static float sampled(const TexelShape& shape, const CUDPPTextureInfo& info,
                       const std::string& expression) {
    const cudpp::TextureObject texture(counting(shape).handle(), info);  // It outlives its array.
    return value_of(expression, texture.object());
  }

  CUDPPTextureInfo info{};
};

TEST_F(Sampling, ReachesEachShapeAndFilters) {
  EXPECT_EQ(sampled({4}, info, "tex1D<float>(t, 2.75f)"), 2);
  EXPECT_EQ(sampled({100'000}, info, "tex1D<float>(t, 99999)"), 99'999);
  EXPECT_EQ(sampled({4, 3, 2}, info, "tex3D<float>(t, 1, 2, 1)"), 21);
  EXPECT_EQ(sampled({4, 0, 0, 3}, info, "tex1DLayered<float>(t, 1, 2)"), 9);
  info.filter = CUDPP_FILTER_LINEAR;
  EXPECT_EQ(sampled({4, 3}, info, "tex2D<float>(t, 1.75f, 1)"), 3.25F);
  EXPECT_EQ(sampled({4, 3, 0, 2}, info, "tex2DLayered<float>(t, 1.75f, 1, 1)"), 15.25F);
}

TEST_F(Sampling, AddressesEachAxisInItsOwnWay) {
  info.addressY = CUDPP_ADDRESS_BORDER;
  info.border[0] = -7;
  EXPECT_EQ(sampled({4, 4}, info, "tex2D<float>(t, 9, 1) + 100 * tex2D<float>(t, 1, 9)"), 7 - 700);
  info.coordinates = CUDPP_COORDINATES_NORMALIZED;
  info.addressX = CUDPP_ADDRESS_WRAP;
  info.addressY = CUDPP_ADDRESS_MIRROR;
  EXPECT_EQ(sampled({4, 4}, info, "tex2D<float>(t, 1.375f, 1.375f)"), 9);
}

TEST_F(Sampling, NormalisesReadsOrLeavesThem) {
  const TexelArray<signed char, 4> array({1});
  array.upload({0, 127, -127, 5});
  EXPECT_EQ(value_of("tex1D<char4>(t, 0).w", cudpp::TextureObject(array.handle()).object()), 5);
  info.reads = CUDPP_READS_NORMALIZED;
  EXPECT_EQ(value_of("tex1D<float4>(t, 0).z", cudpp::TextureObject(array.handle(), info).object()),
            -1);
}

TEST_F(Sampling, BlendsLevelsThatASurfaceHasWritten) {
  const TexelArray<float> array({2, 2, 0, 0, 2});
  array.upload({8, 8, 8, 8});
  const cudpp::SurfaceObject smallest(array.handle(), 1);
  value_of("surf2Dwrite(16.f, t, 0, 0), 0", smallest.object());
  EXPECT_EQ(array.download({1}), std::vector{16.F});
  EXPECT_EQ(value_of("surf2Dread<float>(t, 4, 1)", cudpp::SurfaceObject(array.handle()).object()),
            8);
  info.coordinates = CUDPP_COORDINATES_NORMALIZED;
  info.levelFilter = CUDPP_FILTER_LINEAR;
  EXPECT_EQ(value_of("tex2DLod<float>(t, 0.5f, 0.5f, 0.25f)",
                     cudpp::TextureObject(array.handle(), info).object()),
            10);
}

}  // namespace
}  // namespace tests
