#include "step/groups.hpp"

#include <bit>

#include "kernels/tuning/groups.hpp"
#include "step/user_kernels.hpp"

namespace cudpp::step {
namespace {

using Verb = Groups::Verb;

// Fewer chunks of a strip would not repay their waiting.
constexpr u64 kLeastChunks = 3;

std::string algebra_of(const Groups::Kind& kind) {
  if (kind.user) return "user";
  const Datatype number = kind.monoid.number_type();
  if (kind.verb == Verb::kFindExtreme) return concat("extreme_", number.bits_name());
  const Operator op = kind.monoid.op;
  return concat(kind.verb == Verb::kRecurrence ? "recurrence_"
                : op == Operator::kAdd         ? "add_"
                : op == Operator::kMultiply    ? "multiply_"
                                               : "min_",
                number.arithmetic_name());
}

u32 value_bytes_of(const Groups::Kind& kind) {
  if (kind.user) return user_value_bytes(kind.user->bytes);
  const bool is_pair = kind.verb == Verb::kFindExtreme || kind.verb == Verb::kRecurrence;
  return kind.monoid.number_type().bytes * (is_pair ? 2 : 1);
}

// The bits of the number that a result of that type is read as.
u64 as_number(Datatype type, Datatype number, u64 bits) {
  number.visit_arithmetic([&]<class T>(T /*number*/) {
    if constexpr (sizeof(T) >= sizeof(u32))
      NumberFormat::of(type).with_reader<T>(
          [&, item = bits](auto read) { bits = to_bits(read(&item, 0)); });
  });
  return bits;
}

}  // namespace

Groups::Compiled::Compiled(Site& site, const std::string& module, const std::string& algebra,
                           u32 bytes, bool scans, const Room& room)
    : value_bytes(bytes),
      on_cpu(cpu::groups_function(algebra)),
      segments(site.context(), module, concat(scans ? "scan_" : "reduce_", algebra),
               scans ? kernels::groups_scan_shape(bytes)
                     : kernels::groups_reduce_shape(bytes, algebra != "user")),
      columns(room.has_columns ? site.context() : nullptr, module, concat("columns_", algebra),
              kernels::columns_shape(bytes)) {
  // A reduce's work includes its segments, of which any number may be empty.
  site.reserve_tile_states(
      states_of(scans ? segments.tiles(room.items) : segments.resident_blocks()));
  if (!room.has_columns) return;
  // A strip of several chunks is at most a warp wide, and only its last chunk is short.
  const u64 chunks = columns.tiles(room.items + room.items / (kLeastChunks - 1));
  site.reserve_tile_states(states_of(
      (scans ? chunks : std::min<u64>(chunks, columns.resident_blocks())) * kernels::kWarpSize));
}

Groups::Groups(Site site, const Kind& kind, const Room& room)
    : kind_(kind),
      usual_(site,
             kind.user
                 ? UserKernels::for_groups(*kind.user, kind.scans(), room.has_columns).load(site)
                 : "groups",
             algebra_of(kind), value_bytes_of(kind), kind.scans(), room),
      head_marker_(kind.scans() && room.is_ragged ? site.context() : nullptr, "groups", "heads",
                   kernels::kGroupHeadsShape) {
  if (kind.verb == Verb::kFindExtreme)
    wide_.emplace(site, "groups", "extreme_u64", 2 * u32{sizeof(u64)}, false, room);
  if (!site.on_gpu()) return;
  const u64 threads = kernels::groups_scan_shape(0).threads;
  if (kind.scans() && room.is_ragged)
    heads_ = site.reserve(usual_.segments.tiles(room.items) * threads * sizeof(u32));
}

Operands Groups::operands_of(const Request& request) const {
  const Monoid& monoid = kind_.monoid;
  const Datatype number = monoid.number_type();
  const bool is_max = monoid.op == Operator::kMax;
  Operands operands{request.out,
                    request.in,
                    request.factors,
                    NumberFormat::of(monoid.type),
                    NumberFormat::of(monoid.result),
                    0,
                    0,
                    request.indices,
                    request.index_bytes,
                    {},
                    0};
  if (kind_.user) {
    operands.user_start = request.initial.value_or(kind_.user->identity);
    operands.user_combine = kind_.user->on_cpu;
    return operands;
  }
  if (kind_.verb == Verb::kFindExtreme) {
    operands.start = monoid.type.last_number(is_max);
    operands.ranks = KeyRanks::of(monoid.type, {0, monoid.type.bits(), is_max, true});
    if (monoid.type.is_float()) operands.nan_rank = operands.ranks(monoid.type.infinity() + 1);
    return operands;
  }
  if (monoid.is_extreme()) {
    const Datatype extended{monoid.result.is_float() ? number.kind : monoid.result.kind,
                            number.bytes};
    operands.flip = Monoid{monoid.op, extended}.flip();
  }
  if (request.initial || monoid.is_extreme()) {
    const u64 result =
        request.initial ? request.initial->front() : monoid.result.last_number(is_max);
    operands.start = as_number(monoid.result, number, result) ^ operands.flip;
  } else if (monoid.op == Operator::kMultiply) {
    operands.start = number.one();
  } else if (kind_.verb == Verb::kScan && !kind_.exclusive) {
    operands.start = number.sign_bit();  // -0, so that a scan's first output is its first input.
  }
  return operands;
}

void Groups::run(const Workspace& space, const Request& request) const {
  GroupsJob job{operands_of(request), request.groups, kind_.scans(), kind_.backward,
                kind_.exclusive};
  const Segments& segments = job.groups.segments;
  if (segments.count.most == 0 || (job.scans && segments.length.most == 0)) return;
  const u64 rows = job.groups.inner != 0 ? segments.length.most : 1;
  const u64 reach =
      segments.is_ragged() ? segments.length.most : segments.count.most * rows * segments.pitch;
  if (job.groups.inner == 1 && segments.pitch == 1)
    job.groups = {{segments.length, segments.count, segments.length.most}};

  const Compiled& code = wide_ && reach > ~0U ? *wide_ : usual_;
  if (!space.on_gpu()) return code.on_cpu(job);
  job.groups.inner != 0 ? launch_columns(space, code, job) : launch_segments(space, code, job);
}

// The number of blocks decides how floats are grouped, so it is that of the whole device.
void Groups::launch_segments(const Workspace& space, const Compiled& code,
                             const GroupsJob& job) const {
  const Segments& segments = job.groups.segments;
  const kernels::TileShape shape = kernels::groups_scan_shape(code.value_bytes);
  const u32 blocks =
      job.scans ? code.segments.tiles(segments.most_items())
                : std::min(code.segments.tiles(segments.most_items() + segments.count.most),
                           code.segments.resident_blocks());
  kernels::SegmentsParams params{job, {}, nullptr, shape.items_per_thread};
  if (job.scans && segments.is_ragged()) {
    params.heads = space.at<u32>(heads_);
    space.stream().zero(params.heads, u64{blocks} * shape.threads * sizeof(u32));
    space.stream().launch(
        head_marker_.kernel(),
        std::min(head_marker_.tiles(segments.count.most), head_marker_.resident_blocks(space)),
        params);
  }
  params.states = space.tile_states(code.states_of(blocks));
  space.stream().launch(code.segments.kernel(), blocks, params);
}

void Groups::launch_columns(const Workspace& space, const Compiled& code, const GroupsJob& job) {
  const kernels::TileShape shape = kernels::columns_shape(code.value_bytes);
  const u64 rows = job.groups.segments.length.most;

  // A strip is a warp wide, or wider if there are too few rows for a band in each warp.
  const u64 filling = shape.threads / std::bit_ceil(ceil_div(rows, shape.items_per_thread));
  const u64 strip = std::min(std::clamp<u64>(filling, kernels::kWarpSize, shape.threads),
                             std::bit_ceil(job.groups.inner));
  const u64 strips = ceil_div(job.groups.inner, strip);
  const u64 matrices = job.groups.segments.count.most;

  // A reduce needs only enough chunks to fill the GPU.
  const u64 at_once = shape.items() / strip;
  const u64 steps = ceil_div(rows, at_once);
  const u64 wanted = std::min(code.columns.resident_blocks() / (strips * matrices), steps);
  const u64 chunk_rows = wanted < kLeastChunks ? rows
                         : job.scans           ? at_once
                                               : ceil_div(steps, wanted) * at_once;
  const auto chunks = static_cast<u32>(wanted < kLeastChunks ? 1 : ceil_div(rows, chunk_rows));
  kernels::ColumnsParams params{
      job, {}, lowest_bit(strip), static_cast<u32>(strips), 0, 0, chunks, chunk_rows, chunks, 0};
  if (chunks > 1)
    params.states = space.tile_states(code.states_of(chunks * job.groups.most_results()));
  if (chunks > 1 && job.scans) {
    const u64 bands = shape.threads / strip;
    params.window = static_cast<u32>(std::clamp(kernels::kColumnsWindowBlocks / (strips * matrices),
                                                bands, bands * kernels::kColumnsMostReadByBand));
    const u64 read = u64{job.operands.in_format.bytes} * (job.operands.factors != nullptr ? 2 : 1);
    if (job.groups.segments.pitch == job.groups.inner)
      params.chunks_ahead =
          static_cast<u32>(ceil_div(code.columns.prefetch_tiles(read), strips * matrices));
  }

  constexpr u64 kMostBlocks = (u64{1} << 31) - 1;  // Of one launch. Only one chunk can pass it.
  for (; params.first_matrix < matrices; params.first_matrix += params.matrices) {
    params.matrices =
        static_cast<u32>(std::min(matrices - params.first_matrix, kMostBlocks / strips));
    space.stream().launch(code.columns.kernel(), params.matrices * params.strips * chunks, params);
  }
}

}  // namespace cudpp::step
