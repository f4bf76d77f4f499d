#include "cpu/machine.hpp"

#include <chrono>
#include <memory>

#include "core/error.hpp"
#include "core/os.hpp"
#include "cpu/parallel.hpp"

namespace cudpp::cpu {
namespace {

u64 measure_bytes_per_second() {
  // More than caches hold, but a small part of the memory.
  const u64 bytes = std::min(u64{256} << 20, memory_bytes() / 32);
  const std::unique_ptr<u8, void (*)(void*)> memory(
      static_cast<u8*>(operator new(2 * bytes)), operator delete);
  u8* const first = memory.get();
  for_each_chunk(2 * bytes,
                 [=](Range range) { std::memset(first + range.begin, 1, range.size()); });

  std::chrono::duration<double> best = std::chrono::hours(1);
  for (int run = 0; run < 3; ++run) {
    const auto start = std::chrono::steady_clock::now();
    copy(first + bytes, first, bytes);
    best = std::min<decltype(best)>(best, std::chrono::steady_clock::now() - start);
  }
  return static_cast<u64>(static_cast<double>(2 * bytes) / best.count());
}

}  // namespace

std::string describe() {
  return concat("CPU, ", thread_count(), thread_count() == 1 ? " thread" : " threads");
}

std::string_view architecture() {
#if defined(__x86_64__)
  return "x86-64";
#elif defined(__i386__)
  return "x86";
#elif defined(__aarch64__)
  return "arm64";
#else
  return "other";
#endif
}

u64 memory_bytes() {
  static const u64 bytes = std::min<u64>(os::physical_memory_bytes(), SIZE_MAX);
  return bytes;
}

u64 bytes_per_second() {
  static const u64 measured = measure_bytes_per_second();
  return measured;
}

}  // namespace cudpp::cpu
