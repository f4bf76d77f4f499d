// A stand-in for NVRTC. It has the host's compiler make a shared library of the source, with the
// emulator's headers. Loading that as an image registers its kernels, like those built in.
#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <span>
#include <sstream>
#include <utility>

#include "driver/compiler/nvrtc_abi.hpp"
#include "emulator/functions.hpp"
#include "emulator_paths.hpp"

struct _nvrtcProgram {  // NOLINT: the name is NVRTC's.
  std::string source;
  std::string log;
  std::string image;
};

namespace emulator {
namespace {

namespace fs = std::filesystem;

// An image is this line, the size of the library on another, and the library.
constexpr std::string_view kImageStart = "emulated image\n";

// Enough for a client's kernel to compile, though only its twin runs.
constexpr std::string_view kPrelude =
    "#define __global__\n#define __constant__\n"
    "static const struct { unsigned x, y, z; } threadIdx{}, blockIdx{}, blockDim{};\n";

// The library takes the emulator for NVRTC too, and keeps its code out of the user's cache.
[[gnu::constructor]] void stand_in_for_nvrtc() {
  setenv("CUDPP_NVRTC", "libcuda.so.1", 1);
  setenv("CUDPP_CACHE_HOME", EMULATOR_FOLDER, 0);
}

std::string contents_of(const fs::path& file) {
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return bytes.str();
}

// It is gone at the end of its scope.
struct OwnFolder {
  OwnFolder() {
    std::string pattern = fs::temp_directory_path() / "cudpp-emulator-XXXXXX";
    path = mkdtemp(pattern.data());
  }
  ~OwnFolder() { fs::remove_all(path); }

  fs::path path;
};

cudpp::nvrtc::Result give(const std::string& text, std::size_t* size, char* bytes) {
  if (size != nullptr) *size = text.size() + 1;
  if (bytes != nullptr) std::copy_n(text.c_str(), text.size() + 1, bytes);
  return {};
}

}  // namespace

const char* driver::module_in(const char* image) {
  if (!std::string_view(image).starts_with(kImageStart)) return image;
  char* library = nullptr;
  const auto bytes = std::strtol(image + kImageStart.size(), &library, 10);
  const OwnFolder folder;
  std::ofstream(folder.path / "kernels.so", std::ios::binary).write(library + 1, bytes);
  if (dlopen((folder.path / "kernels.so").c_str(), RTLD_NOW) == nullptr) misuse(dlerror());
  return "cudpp";  // The name that the kernels' lines give their file.
}

}  // namespace emulator

using cudpp::nvrtc::Program;

// NOLINTBEGIN(readability-identifier-naming): the names are NVRTC's.
extern "C" {

cudpp::nvrtc::Result nvrtcVersion(int* major, int* minor) {
  *major = 13;
  *minor = 0;
  return {};
}

cudpp::nvrtc::Result nvrtcGetNumSupportedArchs(int* count) {
  return *count = 1, cudpp::nvrtc::Result{};
}
cudpp::nvrtc::Result nvrtcGetSupportedArchs(int* all) { return *all = 75, cudpp::nvrtc::Result{}; }

cudpp::nvrtc::Result nvrtcCreateProgram(Program* program, const char* source, const char* name,
                                        int /*count*/, const char* const* /*headers*/,
                                        const char* const* /*names*/) {
  *program = new _nvrtcProgram{
      std::string(emulator::kPrelude) + "#line 1 \"" + name + "\"\n" + source, {}, {}};
  return {};
}

cudpp::nvrtc::Result nvrtcDestroyProgram(Program* program) {
  delete std::exchange(*program, nullptr);
  return {};
}

// Of the options it heeds only definitions.
cudpp::nvrtc::Result nvrtcCompileProgram(Program program, int count, const char* const* options) {
  const emulator::OwnFolder folder;
  std::ofstream(folder.path / "source.cpp") << program->source;
  std::string command = "cd '" + folder.path.string() + "' && LD_PRELOAD= " EMULATOR_COMPILE;
  for (const std::string_view option : std::span(options, static_cast<std::size_t>(count))) {
    if (option.starts_with("-D")) command.append(" '").append(option).append("'");
  }
  command += " source.cpp -o kernels.so 2>log";
  const bool has_compiled = std::system(command.c_str()) == 0;  // NOLINT(cert-env33-c)
  const std::string library = emulator::contents_of(folder.path / "kernels.so");
  program->log = emulator::contents_of(folder.path / "log");
  program->image =
      std::string(emulator::kImageStart) + std::to_string(library.size()) + '\n' + library;
  return has_compiled ? cudpp::nvrtc::Result::kSuccess : cudpp::nvrtc::Result::kCompilation;
}

#define CUDPP_EMULATE_TEXT(Name, field)                                           \
  cudpp::nvrtc::Result nvrtcGet##Name##Size(Program program, std::size_t* size) { \
    return emulator::give(program->field, size, nullptr);                         \
  }                                                                               \
  cudpp::nvrtc::Result nvrtcGet##Name(Program program, char* bytes) {             \
    return emulator::give(program->field, nullptr, bytes);                        \
  }
CUDPP_EMULATE_TEXT(ProgramLog, log)
CUDPP_EMULATE_TEXT(CUBIN, image)
CUDPP_EMULATE_TEXT(PTX, image)
}
// NOLINTEND(readability-identifier-naming)
