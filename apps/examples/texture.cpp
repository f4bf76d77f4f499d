// cudpp-texture: enlarges a tiny image, by sampling it as a texture in a kernel that is compiled
// from source when the program runs. It needs a GPU, but no nvcc.
#include <cmath>
#include <cudpp/cudpp.hpp>
#include <iomanip>
#include <iostream>

constexpr const char* kSource = R"(
extern "C" __global__ void enlarge(float* out, cudaTextureObject_t image) {
  const float x = threadIdx.x / (blockDim.x - 1.0f);
  const float y = threadIdx.y / (blockDim.y - 1.0f);
  out[threadIdx.y * blockDim.x + threadIdx.x] = tex2D<float>(image, 0.5f + x, 0.5f + y);
})";

int main() try {
  constexpr int kSkipped = 77;
  if (!cudpp::Device::current().is_gpu()) {
    std::cout << "Textures need a GPU.\n";
    return kSkipped;
  }
  const cudpp::TexelArray<unsigned char> image({2, 2});
  image.upload({0, 255, 255, 0});
  CUDPPTextureInfo smoothly{};
  smoothly.filter = CUDPP_FILTER_LINEAR;
  smoothly.reads = CUDPP_READS_NORMALIZED;
  const cudpp::TextureObject texture(image.handle(), smoothly);

  constexpr unsigned kSide = 5;
  cudpp::Buffer<float> enlarged(std::size_t{kSide} * kSide);
  cudpp::Module::from_source(kSource).kernel<float*, std::uint64_t>("enlarge").launch(
      {1, {kSide, kSide}}, enlarged, texture.object());

  const std::vector<float> pixels = enlarged.download();
  std::cout << std::fixed << std::setprecision(2);
  for (std::size_t i = 0; i < pixels.size(); ++i)
    std::cout << pixels[i] << (i % kSide == kSide - 1 ? '\n' : ' ');
  return std::abs(pixels[1] - 0.25F) < 0.01F && pixels[kSide - 1] == 1 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "cudpp-texture: " << error.what() << '\n';
  return 1;
}
