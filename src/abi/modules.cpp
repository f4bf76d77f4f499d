// The functions of cudpp_driver.h for the client's own kernels.
#include <map>
#include <mutex>

#include "abi/call.hpp"
#include "cudpp/cudpp_driver.h"
#include "driver/client/module.hpp"

using namespace cudpp;
using namespace cudpp::abi;

namespace {

using driver::ClientKernel;
using driver::CodeImage;

// Owns the handles of its kernels.
class Module : public driver::ClientModule {
 public:
  Module(std::shared_ptr<driver::Context> current, const CodeImage& image)
      : ClientModule(std::move(current), image), log_(image.log) {}

  ~Module() override {
    for (const auto& kernel : kernels_) drop_handle(kernel.second);
  }

  const std::string& log() const { return log_; }

  CUDPPHandle kernel(const char* name) {
    const std::scoped_lock lock(mutex_);
    if (const auto known = kernels_.find(name); known != kernels_.end() && known->second != 0) {
      return known->second;
    }
    auto found = std::make_shared<ClientKernel>(*this, name);
    CUDPPHandle& handle = kernels_[name];
    return handle = add_handle(std::move(found));
  }

 private:
  std::string log_;
  std::mutex mutex_;
  std::map<std::string, CUDPPHandle> kernels_;  // 0 where adding the handle failed.
};

// Refuses on the CPU before it reads anything.
template <class Read>
CUDPPResult load_module(Function function, CUDPPHandle* module, Read read) {
  return create(function, module, [&] {
    auto context = driver::gpu_context_for("run CUDA kernels");
    return std::make_shared<Module>(context, read(*context));
  });
}

const char* checked_name(const char* name) {
  if (name == nullptr) refuse("name is null");
  if (*name == '\0') refuse("name is empty");
  return name;
}

driver::Source source_of(const char* text, const char* name, const char* const* options,
                         size_t count) {
  driver::check_on_host("source", text);
  driver::Source source{name != nullptr ? checked_name(name) : "source",
                        driver::checked_source("source", text)};
  if (count != 0) driver::check_on_host("options", options);
  for (size_t i = 0; i < count; ++i) {
    if (options[i] == nullptr) refuse("options[", i, "] is null");
    source.options.emplace_back(options[i]);
  }
  return source;
}

std::vector<void*> checked_values(const ClientKernel& kernel, const CUDPPArgument* arguments,
                                  size_t count) {
  kernel.check_argument_count(count);
  if (count != 0 && arguments == nullptr) refuse("arguments is null");
  std::vector<void*> values(count);
  for (size_t i = 0; i < count; ++i) {
    kernel.check_argument(i, arguments[i].value, arguments[i].bytes);
    values[i] = const_cast<void*>(arguments[i].value);  // The driver only reads it.
  }
  return values;
}

}  // namespace

CUDPPResult cudppLoadModule(CUDPPHandle* module, const void* image, size_t bytes) {
  return load_module(__func__, module,
                     [&](const auto& /*context*/) { return CodeImage::from_memory(image, bytes); });
}

CUDPPResult cudppLoadModuleFile(CUDPPHandle* module, const char* path) {
  return load_module(__func__, module,
                     [&](const auto& /*context*/) { return CodeImage::from_file(path); });
}

CUDPPResult cudppCompileModule(CUDPPHandle* module, const char* source, const char* name,
                               const char* const* options, size_t count) {
  return load_module(new_function(__func__), module, [&](const driver::Context& context) {
    const driver::Source given = source_of(source, name, options, count);
    driver::Compiled made = driver::compile(given, driver::target_of(context));
    return CodeImage{given.name, std::move(made.code), std::move(made.log)};
  });
}

CUDPPResult cudppGetModuleLog(CUDPPHandle module, const char** log) {
  return with_resource<Module>(new_function(__func__), module, [&](const Module& found) {
    result_at(log, "log") = found.log().c_str();
  });
}

CUDPPResult cudppDestroyModule(CUDPPHandle module) { return destroy<Module>(__func__, module); }

CUDPPResult cudppGetGlobal(CUDPPHandle module, const char* name, void** pointer, size_t* bytes) {
  return with_resource<Module>(__func__, module, [&](const Module& found) {
    const driver::DeviceRange range = found.global(checked_name(name));
    if (pointer != nullptr) *pointer = range.start;
    if (bytes != nullptr) *bytes = range.bytes;
  });
}

CUDPPResult cudppGetKernel(CUDPPHandle module, const char* name, CUDPPHandle* kernel) {
  if (kernel != nullptr) *kernel = CUDPP_INVALID_HANDLE;
  return with_resource<Module>(__func__, module, [&](Module& found) {
    result_at(kernel, "kernel") = found.kernel(checked_name(name));
  });
}

CUDPPResult cudppGetKernelAttribute(CUDPPHandle kernel, CUDPPKernelAttribute attribute,
                                    uint64_t* value) {
  return with_resource<ClientKernel>(__func__, kernel, [&](const ClientKernel& found) {
    using enum cuda::FunctionAttribute;
    constexpr std::array kAttributes{kMostThreads, kRegisters,     kLocalBytes,
                                     kSharedBytes, kConstantBytes, kBinaryVersion};
    result_at(value, "value") =
        found.attribute(look_up(kAttributes, "attribute", number_of(attribute)));
  });
}

CUDPPResult cudppLaunchKernel(CUDPPHandle kernel, CUDPPDim3 blocks, CUDPPDim3 threads,
                              size_t sharedBytes, const CUDPPArgument* arguments, size_t count,
                              CUDPPStream stream) {
  return with_resource<ClientKernel>(__func__, kernel, [&](const ClientKernel& found) {
    found.launch(
        {{blocks.x, blocks.y, blocks.z}, {threads.x, threads.y, threads.z}, sharedBytes, stream},
        checked_values(found, arguments, count).data());
  });
}
