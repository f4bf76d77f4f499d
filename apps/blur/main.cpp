// cudpp-blur: blurs a PNG image on the back end that the library chooses.
#include <cudpp/cudpp.hpp>
#include <stdexcept>

#include "apps/blur/blur.hpp"
#include "apps/blur/options.hpp"
#include "apps/blur/png_file.hpp"
#include "apps/common/output_file.hpp"

namespace blur {
namespace {

void blur_file(const Options& options) try {
  const apps::OutputFile output(options.output);
  PngFile png = read_png(options.input);
  box_blur(png.image, options.radius);
  output.write([&](std::FILE* file) { write_png(file, png); });
} catch (const std::bad_alloc&) {
  throw std::runtime_error(options.input + ": there is not enough memory for this image");
} catch (const cudpp::Error& error) {
  throw std::runtime_error("cannot blur " + options.input + ": " + error.what());
}

}  // namespace
}  // namespace blur

int main(int argc, char** argv) {
  try {
    const auto parsed = blur::parse_options(argc, argv);
    if (const int* status = std::get_if<int>(&parsed)) return *status;
    blur::blur_file(std::get<blur::Options>(parsed));
    return 0;
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "cudpp-blur: %s\n", error.what()));
    return 1;
  }
}
