// Scans or reduces down the columns of matrices. A block walks down a strip of columns, with
// neighbouring lanes on neighbouring columns. Its threads form bands of a few rows each.
//
// Where strips are too few to fill the GPU, they are cut into chunks, which pass their totals down.
#pragma once

#include "kernels/common/mailbox.cuh"
#include "kernels/groups/stretch.cuh"

namespace cudpp::kernels {

template <class Algebra, bool MayScan>
class ColumnWalker {
 public:
  CUDPP_DEVICE static void run(const ColumnsParams& params) {
    const GroupsJob& job = params.job;
    const ColumnWalker walker(params);
    const u64 spent_tags = Mailbox<T>::read_counter(params.states);
    T before = Algebra::start(job.operands);
    T chunk = Op::identity();  // Kept apart, so that floats round less.

    const u64 first = walker.chunk_ * params.chunk_rows;
    const u64 end = std::min(first + params.chunk_rows, job.groups.segments.length.most);
    CUDPP_NO_UNROLL
    for (u64 row = first; row < end; row += walker.rows_at_once()) {
      const Band own = walker.own_band(row, end);
      const Values scanned = walker.load_and_scan(own);
      if (thread_index() == 0) storage().spent_tags = spent_tags;
      const Scanned<T> bands = walker.scan_bands(scanned[kRows - 1]);
      if constexpr (MayScan) {
        if (job.scans && params.chunks > 1)
          before = Op::combine(before, walker.template earlier_chunks<2>(bands.total));
        if (job.scans)
          walker.write_rows(scanned, Op::combine(before, Op::combine(chunk, bands.before)), own);
      }
      chunk = Op::combine(chunk, bands.total);
    }

    if (job.scans) return;
    if (params.chunks > 1) before = Op::combine(before, walker.template earlier_chunks<8>(chunk));
    if (!walker.is_last_chunk() || !walker.leads_column()) return;
    Algebra::with_writer(job.operands, [&](auto write) {
      write(walker.result(), Op::combine(before, chunk),
            Origin{walker.top(), job.groups.segments.pitch});
    });
  }

 private:
  using Op = typename Algebra::Op;
  using T = typename Op::Value;
  static constexpr TileShape kShape = columns_shape(sizeof(T));
  static constexpr u32 kRows = kShape.items_per_thread;
  using Values = std::array<T, kRows>;

  struct Storage {
    std::array<std::array<T, kShape.threads>, 2> sums;  // They take turns.
    u64 spent_tags;
  };

  // Where a thread's rows lie.
  struct Band {
    u64 index;
    u64 step;
    u32 count;
  };

  CUDPP_DEVICE static Storage& storage() { return shared_memory<Storage>(); }

  CUDPP_DEVICE explicit ColumnWalker(const ColumnsParams& params)
      : params_(params),
        matrix_(params.first_matrix + block_index() / params.strips % params.matrices),
        column_((u64{block_index() % params.strips} << params.strip_bits) +
                thread_index() % (1U << params.strip_bits)),
        chunk_(block_index() / params.strips / params.matrices) {}

  CUDPP_DEVICE u32 bands() const { return kShape.threads >> params_.strip_bits; }
  CUDPP_DEVICE u32 band() const { return thread_index() >> params_.strip_bits; }
  CUDPP_DEVICE u32 rows_at_once() const { return bands() * kRows; }
  CUDPP_DEVICE bool has_column() const { return column_ < params_.job.groups.inner; }
  CUDPP_DEVICE bool leads_column() const { return band() == 0 && has_column(); }
  CUDPP_DEVICE bool is_last_chunk() const { return chunk_ + 1 == params_.chunks; }
  CUDPP_DEVICE u64 result() const { return matrix_ * params_.job.groups.inner + column_; }

  CUDPP_DEVICE u64 top() const {
    const Segments& rows = params_.job.groups.segments;
    return matrix_ * rows.length.most * rows.pitch + column_;
  }

  // Rows count in the order of the scan.
  CUDPP_DEVICE Band own_band(u64 first, u64 end) const {
    const GroupsJob& job = params_.job;
    const Segments& rows = job.groups.segments;
    const u64 own = first + u64{band()} * kRows;
    return {top() + (job.backward ? rows.length.most - 1 - own : own) * rows.pitch,
            job.backward ? -rows.pitch : rows.pitch,
            static_cast<u32>(has_column() && own < end ? std::min<u64>(end - own, kRows) : 0)};
  }

  CUDPP_DEVICE Values load_and_scan(const Band& own) const {
    Values values;
    Algebra::template with_reader<true>(params_.job.operands, [&](auto read) {
      unrolled<kRows>([&](u32 i) {
        values[i] = Op::identity();
        if (i < own.count) values[i] = read(own.index + i * own.step);
      });
    });
    if (thread_index() == 0 && params_.chunks_ahead != 0) prefetch_later_chunk();
    unrolled<kRows - 1>([&](u32 i) { values[i + 1] = Op::combine(values[i], values[i + 1]); });
    return values;
  }

  // Each strip asks for an equal piece of those rows, since one request takes adjacent bytes.
  CUDPP_DEVICE void prefetch_later_chunk() const {
    const GroupsJob& job = params_.job;
    const Segments& rows = job.groups.segments;
    const u64 later = (chunk_ + params_.chunks_ahead) * params_.chunk_rows;
    if (later + params_.chunk_rows >= rows.length.most) return;
    const u64 row = job.backward ? rows.length.most - later - params_.chunk_rows : later;
    const u32 piece = static_cast<u32>(params_.chunk_rows * job.groups.inner) / params_.strips;
    prefetch_operands(job.operands,
                      top() - column_ + row * rows.pitch + (column_ >> params_.strip_bits) * piece,
                      piece);
  }

  // Has barriers.
  CUDPP_DEVICE Scanned<T> scan_bands(T own) const {
    auto& sums = storage().sums;
    const u32 strip = 1U << params_.strip_bits;
    u32 turn = 0;
    sync_block();
    sums[turn][thread_index()] = own;
    sync_block();
    CUDPP_NO_UNROLL
    for (u32 distance = strip; distance < kShape.threads; distance *= 2) {
      if (thread_index() >= distance) own = Op::combine(sums[turn][thread_index() - distance], own);
      turn ^= 1;
      sums[turn][thread_index()] = own;
      sync_block();
    }
    return {band() != 0 ? sums[turn][thread_index() - strip] : Op::identity(),
            sums[turn][kShape.threads - strip + thread_index() % strip]};
  }

  // Posts the chunk's total, and returns that of all before it. The bands share out the nearest
  // `window` chunks, and the one before those has posted the rest. So the grouping of floats does
  // not depend on timing. Has barriers.
  template <u32 ReadsAtOnce>
  CUDPP_DEVICE T earlier_chunks(T total) const {
    const auto columns = static_cast<u32>(params_.job.groups.most_results());
    const auto state_of = [&](u32 chunk) { return chunk * columns + static_cast<u32>(result()); };
    const Mailbox<T> mailbox(params_.states, storage().spent_tags, state_of(chunk_));
    if (leads_column()) mailbox.post(total);
    if (thread_index() == kShape.threads - 1) mailbox.check_in();
    if (!params_.job.scans && !is_last_chunk()) return Op::identity();

    const u32 oldest = chunk_ - std::min(chunk_, params_.window);
    const u32 each = (chunk_ - oldest + bands() - 1) / bands();
    const u32 first = std::min(oldest + band() * each, chunk_);
    T own = mailbox.template combine_posts<Op, ReadsAtOnce>(
        state_of(first), has_column() ? std::min(each, chunk_ - first) : 0, columns);
    if (leads_column() && oldest != 0)
      own = Op::combine(mailbox.wait_for_group(state_of(oldest - 1)), own);
    const T earlier = scan_bands(own).total;
    if (leads_column()) mailbox.post_group(Op::combine(earlier, total), Stage::kComplete);
    return earlier;
  }

  CUDPP_DEVICE void write_rows(const Values& scanned, T before, const Band& own) const {
    Algebra::with_writer(params_.job.operands, [&](auto write) {
      T earlier = Op::identity();
      unrolled<kRows>([&](u32 i) {
        const T result = Op::combine(before, params_.job.exclusive ? earlier : scanned[i]);
        if (i < own.count) write(own.index + i * own.step, result, Origin{});
        earlier = scanned[i];
      });
    });
  }

  const ColumnsParams& params_;
  u64 matrix_;
  u64 column_;
  u32 chunk_;
};

}  // namespace cudpp::kernels
