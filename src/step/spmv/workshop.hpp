// Where a matrix is planned, on either back end. Each operation is done when it returns, so that
// the host can decide on the next, and memory can go back as soon as it is not needed.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "cpu/parallel.hpp"
#include "driver/queue/work_queue.hpp"
#include "job/spmv/csr.hpp"
#include "job/spmv/pass.hpp"
#include "kernels/tuning/spmv.hpp"
#include "step/workspace.hpp"

namespace cudpp::step::spmv {

// Part of a plan's scratch. If a graph uses it, it stays for as long as the graph does.
struct GiveBack {
  void operator()(void* memory) const { queue->shrink(memory); }

  driver::WorkQueue* queue = nullptr;
};
using Block = std::unique_ptr<void, GiveBack>;

// Uninitialised at first, and null if it is empty.
template <class T>
struct Array {
  Block block;
  u64 size = 0;

  T* data() const { return static_cast<T*>(block.get()); }
};

class Workshop {
 public:
  // The context is null for the CPU. Without a stream it makes one, which no capture sees.
  Workshop(const std::shared_ptr<driver::Context>& context, driver::WorkQueue& queue,
           std::optional<driver::Stream> stream);

  bool on_gpu() const { return context_ != nullptr; }

  template <class T>
  Array<T> array(u64 size) const {
    return {take(size * sizeof(T)), size};
  }

  // From either memory.
  Block copy_of(const void* items, u64 bytes) const;

  template <class T>
  Array<T> upload(const std::vector<T>& items) const {
    return {copy_of(items.data(), items.size() * sizeof(T)), items.size()};
  }

  template <class T>
  std::vector<T> download(const T* items, u64 size) const {
    std::vector<T> on_host(size);
    copy(on_host.data(), items, size * sizeof(T));
    return on_host;
  }

  template <class T>
  std::vector<T> download(const Array<T>& items) const {
    return download(items.data(), items.size);
  }

  u64 read(Indices indices, u64 index) const;

  // Runs a pass for each index below `count`.
  template <class Pass>
  Tally each(u64 count, const Pass& pass) const {
    if (count == 0) return {};
    const u64 parts = parts_for(count, kTallies<Pass>);
    const Array<Tally> tallies = array<Tally>(kTallies<Pass> ? parts : 0);
    const PassJob<Pass> job{pass, count, tallies.data()};
    if (on_gpu()) {
      launch(Pass::kName, {static_cast<u32>(parts), kernels::kSpmvPassShape.threads, 0}, job);
    } else {
      cpu::parallel_for(parts, [&](u64 part) { run_on_cpu(job, part); });
    }
    return joined(tallies);
  }

  // For a kernel of kernels/spmv_plan.cu.
  template <class Params>
  void launch(std::string_view name, driver::Grid grid, const Params& params,
              u32 most_shared_bytes = 0) const {
    const driver::Kernel<Params> kernel{find(name, most_shared_bytes)};
    perform([&](const driver::Stream& stream) { stream.launch(kernel, grid, params); });
  }

  // Makes a step from the arguments, and runs it once.
  template <class Step, class Request, class... Arguments>
  void run(const Request& request, const Arguments&... arguments) const {
    Site site(context_.get());
    const Step step(site.phase(), arguments...);
    const Block scratch = take(site.bytes());
    perform([&](const driver::Stream& stream) {
      step.run(Workspace(site, stream, queue_.multiprocessors(), {scratch.get()}), request);
    });
  }

 private:
  static constexpr u64 kCpuPartIndices = 1U << 14;

  template <class Work>
  void perform(Work work) const {
    on_gpu() ? queue_.run_and_wait(stream_, work) : work(stream_);
  }

  template <class Pass>
  static void run_on_cpu(const PassJob<Pass> job, u64 part) {
    const cpu::Range range = cpu::chunk_range(part, job.count, kCpuPartIndices);
    if constexpr (kTallies<Pass>) {
      Tally all;
      for (u64 i = range.begin; i < range.end; ++i) all = Tally::Joined::combine(all, job.pass(i));
      job.tallies[part] = all;
    } else {
      for (u64 i = range.begin; i < range.end; ++i) job.pass(i);
    }
  }

  Block take(u64 bytes) const;
  void copy(void* to, const void* from, u64 bytes) const;
  driver::LoadedFunction find(std::string_view name, u32 most_shared_bytes) const;
  u64 parts_for(u64 count, bool tallies) const;
  Tally joined(const Array<Tally>& tallies) const;

  std::shared_ptr<driver::Context> context_;
  driver::WorkQueue& queue_;
  std::shared_ptr<CUstream_st> own_stream_;
  driver::Stream stream_;
};

}  // namespace cudpp::step::spmv
