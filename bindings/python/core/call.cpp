#include "call.hpp"

#include <cstring>

namespace cudpp::python {

Array Call::input(const char* name, nb::handle array) {
  Array read = framework_.read(name, array);
  if (!first_) {
    first_ = {name, read.owner, nullptr, read.type, {}, read.device};
    device_ = read.device;
    stream_ = framework_.current_stream(device_);
  } else if (read.device != device_) {
    raise_value_error(name, " is on ", name_of(read.device), ", but ", first_.name, " is on ",
                      name_of(device_));
  }
  return read;
}

bool Call::is_captured() const {
  if (stream_ == nullptr) return false;
  const OnDevice on_device(device_);
  int is_capturing = 0;
  check(cudppIsStreamCapturing(stream_, &is_capturing));
  return is_capturing != 0;
}

void Call::check_may_wait() const {
  if (!is_captured()) return;
  throw std::runtime_error("this call must wait for the GPU, so a CUDA graph cannot capture it");
}

std::uint64_t Call::wait_for(Answer& answer) const {
  if (device_ != kHost) {
    const OnDevice on_device(device_);
    check(cudppSynchronizeStream(stream_));
  }
  return *answer.address();
}

nb::object Call::result(const Array& array) const {
  return array ? framework_.hand_over(array, first_) : nb::none();
}

// A view keeps all the room alive, so a few items are copied instead. On a GPU that takes a launch,
// which a little room is not worth.
nb::object Call::result(const Array& array, std::size_t count) const {
  constexpr std::size_t kLittleRoom = std::size_t{1} << 20;
  if (!array) return nb::none();
  if (4 * count >= array.shape.front() ||
      (device_ != kHost && array.size() * array.type.bytes <= kLittleRoom))
    return framework_.hand_over_first(array, count, first_);
  Shape shape = array.shape;
  shape.front() = count;
  const Array exact = output(array, array.type, shape);
  copy(exact.data, array.data, exact.size() * array.type.bytes);
  return result(exact);
}

void Call::copy(void* to, const void* from, std::size_t bytes) const {
  if (bytes == 0) return;
  submit([&] {
    if (device_ == kHost) {
      std::memcpy(to, from, bytes);
    } else {
      check(cudppMemcpyAsync(to, from, bytes, stream_));
    }
  });
}

}  // namespace cudpp::python
