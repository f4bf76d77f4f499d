#include "driver/device.hpp"

#include <array>

#include "driver/api.hpp"

namespace cudpp::driver {

Device Device::describe(cuda::Device handle) {
  const auto attribute = [handle](cuda::DeviceAttribute which) {
    int value = 0;
    check(api().cuDeviceGetAttribute(&value, which, handle), "querying the device");
    return value;
  };
  std::array<char, 256> name{};
  check(api().cuDeviceGetName(name.data(), name.size() - 1, handle), "querying the device");
  return {handle, name.data(), attribute(cuda::DeviceAttribute::kComputeMajor),
          static_cast<u32>(attribute(cuda::DeviceAttribute::kMultiprocessors)),
          static_cast<u32>(attribute(cuda::DeviceAttribute::kMostBlockSharedBytes))};
}

}  // namespace cudpp::driver
