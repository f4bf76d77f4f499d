#include "driver/compiler/nvrtc.hpp"

#include <algorithm>
#include <memory>

#include "core/error.hpp"
#include "core/os.hpp"
#include "driver/compiler/nvrtc_abi.hpp"

namespace cudpp::driver {
namespace {

using nvrtc::Program;

constexpr const char* kChoiceVariable = "CUDPP_NVRTC";
constexpr int kOldestMajor = 12;
constexpr int kOldestMinor = 4;

// The newest first.
std::vector<std::string> nvrtc_files(const Target& target) {
  if (std::string chosen = os::variable(kChoiceVariable); !chosen.empty()) return {chosen};
  std::vector<std::string> files;
  for (int major = target.driver_version / 1000; major >= kOldestMajor; --major) {
    for (std::string& file : os::nvrtc_files(major)) files.push_back(std::move(file));
  }
  return files;
}

bool is_recent(void* library) {
  std::pair version{0, 0};
  const auto ask =
      reinterpret_cast<nvrtc::Result (*)(int*, int*)>(os::symbol_in(library, "nvrtcVersion"));
  if (ask != nullptr) ask(&version.first, &version.second);
  return version >= std::pair(kOldestMajor, kOldestMinor);
}

void* find_loaded(const Target& target) {
  for (const std::string& file : nvrtc_files(target)) {
    if (void* library = os::loaded_library(file); library != nullptr && is_recent(library))
      return library;
  }
  return nullptr;
}

[[noreturn]] void advise_installing(const Target& target, const std::string& cause) {
  const int major = target.driver_version / 1000;
  throw Error(Fault::kSystem, "compiling source needs NVRTC ", kOldestMajor, ".", kOldestMinor,
              " or later, but ", cause, ". Install the CUDA toolkit ", major,
              " or its NVRTC package, ", "or `pip install nvidia-cuda-nvrtc",
              major == kOldestMajor ? "-cu12" : "", "`. If it is not on the library path, set ",
              kChoiceVariable, " to its file");
}

void* find_or_load(const Target& target) {
  if (void* library = find_loaded(target)) return library;
  std::string first_reason;
  for (const std::string& file : nvrtc_files(target)) {
    std::string reason;
    void* library = os::load_library(file, reason);
    if (library != nullptr && is_recent(library)) return library;
    if (library != nullptr)
      first_reason = concat(os::file_of(library), " is older, or is no NVRTC");
    if (first_reason.empty()) first_reason = reason;
  }
  advise_installing(target, concat("none was found (", first_reason, ")"));
}

void check_nvrtc(nvrtc::Result result) {
  if (result == nvrtc::Result::kSuccess) return;
  throw Error(result == nvrtc::Result::kOutOfMemory ? Fault::kMemory : Fault::kSystem,
              "NVRTC failed with error ", static_cast<int>(result));
}

// A message has room for only the start of a log, which warnings could fill.
std::string from_first_error(const std::string& log) {
  const std::size_t error = std::min(log.find(": error"), log.find(": catastrophic error"));
  return error == std::string::npos ? log : log.substr(log.rfind('\n', error) + 1);
}

class Nvrtc {
 public:
  explicit Nvrtc(const Target& target) : target_(target), library_(find_or_load(target)) {}

  Compiled compile(const Source& source) const {
    Program program = create(source);
    const std::unique_ptr<Program, decltype(nvrtcDestroyProgram)> owner(&program,
                                                                        nvrtcDestroyProgram);
    const std::string usual = architecture_option();
    std::vector<const char*> options;
    for (const std::string& option : source.options) options.push_back(option.c_str());
    if (std::ranges::none_of(source.options, names_architecture)) options.push_back(usual.c_str());
    const nvrtc::Result result =
        nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());

    std::string log = text_of(program, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
    log.erase(log.find_last_not_of(std::string_view("\n\0", 2)) + 1);
    if (result == nvrtc::Result::kCompilation || result == nvrtc::Result::kInvalidOption)
      refuse(source.name, " does not compile:\n", from_first_error(log));
    if (result != nvrtc::Result::kSuccess && !log.empty()) throw Error(Fault::kSystem, log);
    check_nvrtc(result);
    std::string code = text_of(program, nvrtcGetCUBINSize, nvrtcGetCUBIN);
    if (code.empty()) code = text_of(program, nvrtcGetPTXSize, nvrtcGetPTX);
    if (code.empty()) refuse("with those options, ", source.name, " gives neither a cubin nor PTX");
    return {std::move(code), std::move(log), os::file_of(library_)};
  }

 private:
  static bool names_architecture(const std::string& option) {
    return option.starts_with("-arch") || option.starts_with("--gpu-architecture");
  }

  template <class Size, class Get>
  static std::string text_of(Program program, Size size_of, Get get) {
    std::size_t size = 0;
    check_nvrtc(size_of(program, &size));
    std::string text(size, '\0');
    if (size != 0) check_nvrtc(get(program, text.data()));
    return text;
  }

  Program create(const Source& source) const {
    std::vector<const char*> names;
    std::vector<const char*> texts;
    for (const Header& header : source.headers) {
      names.push_back(header.name);
      texts.push_back(header.text);
    }
    Program program = nullptr;
    check_nvrtc(nvrtcCreateProgram(&program, source.text.c_str(), source.name.c_str(),
                                   static_cast<int>(names.size()), texts.data(), names.data()));
    return program;
  }

  // The driver can compile PTX for a GPU that is newer than NVRTC.
  std::string architecture_option() const {
    int count = 0;
    check_nvrtc(nvrtcGetNumSupportedArchs(&count));
    std::vector<int> rising(static_cast<std::size_t>(count));
    check_nvrtc(nvrtcGetSupportedArchs(rising.data()));
    const auto wanted = static_cast<int>(target_.compute_capability);
    const auto newer = std::ranges::upper_bound(rising, wanted);
    const int known = newer != rising.begin() ? *(newer - 1) : wanted;
    return concat(known == wanted ? "-arch=sm_" : "-arch=compute_", known);
  }

  void* symbol(const char* name) const {
    void* found = os::symbol_in(library_, name);
    if (found == nullptr)
      advise_installing(target_, concat(os::file_of(library_), " has no ", name));
    return found;
  }

  Target target_;
  void* library_;
#define CUDPP_FIND_NVRTC_FUNCTION(name, ...) \
  nvrtc::Result (*name)(__VA_ARGS__) =       \
      reinterpret_cast<nvrtc::Result (*)(__VA_ARGS__)>(symbol(#name));
  CUDPP_FOR_EACH_NVRTC_FUNCTION(CUDPP_FIND_NVRTC_FUNCTION)
#undef CUDPP_FIND_NVRTC_FUNCTION
};

}  // namespace

Compiled run_nvrtc(const Source& source, const Target& target) {
  return Nvrtc(target).compile(source);
}

std::string nvrtc_search_settings() {
  return concat(os::variable(kChoiceVariable), "\n", os::library_search_settings());
}

std::string loaded_nvrtc(const Target& target) {
  void* library = find_loaded(target);
  return library != nullptr ? os::file_of(library) : "";
}

}  // namespace cudpp::driver
