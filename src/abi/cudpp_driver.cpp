// The functions of cudpp_driver.h for streams, timers, memory and OpenGL buffers.
#include "cudpp/cudpp_driver.h"

#include "abi/call.hpp"
#include "driver/client/gl_object.hpp"
#include "driver/client/memory.hpp"
#include "driver/client/stream.hpp"
#include "driver/client/timer.hpp"
#include "driver/client/transfer.hpp"
#include "plan/fill.hpp"

using namespace cudpp;
using namespace cudpp::abi;

CUDPPResult cudppCreateStream(CUDPPStream* stream) {
  return guarded(__func__, [&] {
    result_at(stream, "stream") = nullptr;
    *stream = driver::create_stream();
  });
}

CUDPPResult cudppDestroyStream(CUDPPStream stream) {
  return guarded(__func__, [&] { driver::destroy_stream(stream); });
}

CUDPPResult cudppWaitForStream(CUDPPStream stream, CUDPPStream awaited) {
  return guarded(__func__, [&] { driver::wait_for_stream(stream, awaited); });
}

CUDPPResult cudppSynchronizeStream(CUDPPStream stream) {
  return guarded(__func__, [&] { driver::synchronize_stream(stream); });
}

CUDPPResult cudppSynchronize() { return guarded(__func__, driver::synchronize); }

CUDPPResult cudppIsStreamCapturing(CUDPPStream stream, int* isCapturing) {
  return guarded(__func__, [&] {
    result_at(isCapturing, "isCapturing") = driver::is_stream_capturing(stream) ? 1 : 0;
  });
}

CUDPPResult cudppCreateTimer(CUDPPHandle* timer) {
  return create(__func__, timer, [] { return std::make_shared<driver::Timer>(); });
}

CUDPPResult cudppDestroyTimer(CUDPPHandle timer) { return destroy<driver::Timer>(__func__, timer); }

CUDPPResult cudppStartTimer(CUDPPHandle timer, CUDPPStream stream) {
  return call(__func__, timer, &driver::Timer::start, stream);
}

CUDPPResult cudppStopTimer(CUDPPHandle timer, CUDPPStream stream) {
  return call(__func__, timer, &driver::Timer::stop, stream);
}

CUDPPResult cudppGetTimerSeconds(CUDPPHandle timer, double* seconds) {
  return with_resource<driver::Timer>(__func__, timer, [&](const driver::Timer& found) {
    result_at(seconds, "seconds") = found.seconds();
  });
}

CUDPPResult cudppAllocate(void** pointer, size_t bytes, CUDPPMemoryKind kind) {
  return guarded(__func__, [&] {
    using enum driver::MemoryKind;
    constexpr std::array kKinds{kDevice, kPinned, kMapped, kManaged};
    result_at(pointer, "pointer") = nullptr;
    *pointer = driver::allocate(bytes, look_up(kKinds, "kind", number_of(kind)));
  });
}

CUDPPResult cudppMalloc(void** pointer, size_t bytes) {
  return guarded(__func__, [&] {
    result_at(pointer, "pointer") = nullptr;
    *pointer = driver::allocate(bytes, driver::MemoryKind::kDevice);
  });
}

CUDPPResult cudppMallocPitch(void** pointer, size_t* pitch, size_t rowBytes, size_t rows) {
  return guarded(__func__, [&] {
    result_at(pointer, "pointer") = nullptr;
    size_t& stored_pitch = result_at(pitch, "pitch");
    const u64 chosen = driver::pitch_for(rowBytes, rows);
    *pointer = driver::allocate(chosen * rows, driver::MemoryKind::kDevice);
    stored_pitch = chosen;
  });
}

CUDPPResult cudppFree(void* pointer) {
  return guarded(__func__, [&] { driver::release(pointer); });
}

CUDPPResult cudppCheckOnHost(const void* pointer, const char* name) {
  return guarded(new_function(__func__), [&] {
    driver::notice_clients_driver();
    driver::check_on_host("name", name);
    driver::check_on_host(name, pointer);
  });
}

CUDPPResult cudppFill(void* to, const void* item, size_t itemBytes, size_t n, CUDPPStream stream) {
  return guarded(__func__, [&] { plan::fill(to, item, itemBytes, n, stream); });
}

CUDPPResult cudppMemcpy(void* to, const void* from, size_t bytes) {
  return guarded(__func__, [&] { driver::copy(to, from, bytes, std::nullopt); });
}

CUDPPResult cudppMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch,
                          size_t rowBytes, size_t rows) {
  return guarded(__func__, [&] {
    driver::copy_rows({to, toPitch, from, fromPitch, rowBytes, rows}, std::nullopt);
  });
}

CUDPPResult cudppMemcpyAsync(void* to, const void* from, size_t bytes, CUDPPStream stream) {
  return guarded(__func__, [&] { driver::copy(to, from, bytes, stream); });
}

CUDPPResult cudppMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                               size_t rowBytes, size_t rows, CUDPPStream stream) {
  return guarded(__func__, [&] {
    driver::copy_rows({to, toPitch, from, fromPitch, rowBytes, rows}, stream);
  });
}

CUDPPResult cudppRegisterGLBuffer(CUDPPHandle* buffer, unsigned int name) {
  return create(__func__, buffer, [&] { return std::make_shared<driver::GlBuffer>(name); });
}

CUDPPResult cudppUnregisterGLBuffer(CUDPPHandle buffer) {
  return destroy<driver::GlBuffer>(__func__, buffer);
}

CUDPPResult cudppMapGLBuffer(CUDPPHandle buffer, void** pointer, size_t* bytes,
                             CUDPPStream stream) {
  return with_resource<driver::GlBuffer>(__func__, buffer, [&](driver::GlBuffer& found) {
    void*& start = result_at(pointer, "pointer");
    const driver::DeviceRange range = found.map(stream);
    start = range.start;
    if (bytes != nullptr) *bytes = range.bytes;
  });
}

CUDPPResult cudppUnmapGLBuffer(CUDPPHandle buffer, CUDPPStream stream) {
  return with_resource<driver::GlBuffer>(__func__, buffer,
                                         [&](driver::GlBuffer& found) { found.unmap(stream); });
}
