#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core.hpp"

namespace cudpp {
inline namespace v1 {

// Names a GPU or the CPU, and owns nothing.
class Device {
 public:
  explicit Device(int index) noexcept : index_(index) {}

  // The thread's; the one that cudppGetFastestDevice picks; the CPU, which is always there.
  static Device current() { return Device(number(cudppGetDevice)); }
  static Device fastest() { return Device(number(cudppGetFastestDevice)); }
  static Device cpu() { return Device(number(cudppGetDeviceCount) - 1); }

  // The GPUs in CUDA's order, and then the CPU.
  static std::vector<Device> all() {
    std::vector<Device> devices;
    for (int index = 0; index <= cpu().index(); ++index) devices.emplace_back(index);
    return devices;
  }

  // As the C functions number and describe it. An unknown index throws when it is used.
  int index() const noexcept { return index_; }
  bool is_gpu() const { return attribute(CUDPP_DEVICE_BACKEND) == CUDPP_BACKEND_CUDA; }
  std::string name() const { return text(cudppGetDeviceName); }
  std::string architecture() const { return text(cudppGetDeviceArchitecture); }

  std::uint64_t attribute(CUDPPDeviceAttribute which) const {
    std::uint64_t value = 0;
    cudpp::check(cudppGetDeviceAttribute(index_, which, &value));
    return value;
  }

  // Picks it for the calling thread.
  void use() const { cudpp::check(cudppSetDevice(index_)); }

 private:
  static int number(CUDPPResult (*get)(int*)) {
    int value = 0;
    cudpp::check(get(&value));
    return value;
  }

  std::string text(CUDPPResult (*get)(int, char*, std::size_t)) const {
    std::array<char, 256> letters{};
    cudpp::check(get(index_, letters.data(), letters.size()));
    return letters.data();
  }

  int index_;
};

}  // namespace v1
}  // namespace cudpp
