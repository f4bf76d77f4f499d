#include "step/spmv/primitives.hpp"

#include "step/compact.hpp"
#include "step/runs.hpp"
#include "step/scan.hpp"

namespace cudpp::step::spmv {

void sum_up(const Workshop& shop, const Array<u32>& counts) {
  shop.run<Scan>(ScanJob{counts.data(), counts.data(), {counts.size}},
                 ScanKind{{Operator::kAdd, kWords}, false, true}, Scan::Limits{counts.size});
}

Array<u32> sort_keys(const Workshop& shop, void* keys, u32 key_bytes, const Segments& segments,
                     Ordering order) {
  Array<u32> origins = shop.array<u32>(segments.length.most);
  shop.run<Sort>(
      Sort::Request{{keys, nullptr}, {keys, origins.data()}, sizeof(u32), segments, order},
      Datatype{Datatype::Kind::kUnsigned, key_bytes},
      SortRoom{origins.size, segments.count.most, sizeof(u32)});
  return origins;
}

Array<u32> find_runs(const Workshop& shop, const void* keys, u32 key_bytes, u64 n) {
  const Datatype type{Datatype::Kind::kUnsigned, key_bytes};
  Array<u32> starts = shop.array<u32>(n + 1);
  const Array<std::size_t> count = shop.array<std::size_t>(1);
  const RunsJob job{.keys = keys,
                    .n = {n},
                    .ranks = KeyRanks::of(type, {0, type.bits(), false}),
                    .key_bytes = key_bytes,
                    .first_keys = nullptr,
                    .offsets = {starts.data(), sizeof(u32)},
                    .lengths = {},
                    .numbers = {},
                    .count = count.data()};
  shop.run<Runs>(Runs::Request{job, nullptr, nullptr}, key_bytes, std::nullopt, n);
  starts.size = shop.download(count)[0];
  return starts;
}

Array<u32> find_flagged(const Workshop& shop, const Array<u8>& flags, u64 count) {
  Array<u32> indices = shop.array<u32>(count);
  PartitionJob job{};
  job.indices = indices.data();
  job.flags = flags.data();
  job.n = {flags.size};
  job.has_byte_flags = true;
  shop.run<Partition>(job, kWords, flags.size);
  return indices;
}

}  // namespace cudpp::step::spmv
