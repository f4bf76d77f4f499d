// Items are read into a small buffer of values and written from it, so the loops between are
// compiled once for each algebra. Threads share a long segment, and take short ones whole.
#include "job/groups.hpp"

#include "cpu/parallel.hpp"

namespace cudpp::cpu {
namespace {

// Each value brings its function with it, and one with none is the identity.
struct ClientAlgebra {
  static constexpr bool kCommutes = false;

  struct T {
    alignas(sizeof(UserItem)) UserItem item;
    UserCombine combine;
  };

  struct Op {
    using Value = T;
    static constexpr T identity() { return {}; }
    static T combine(const T& left, const T& right) {
      if (left.combine == nullptr) return right;
      T both = left;
      if (right.combine != nullptr)
        left.combine(both.item.data(), left.item.data(), right.item.data());
      return both;
    }
  };

  static T start(const Operands& operands) { return {operands.user_start, operands.user_combine}; }

  template <bool Reduces, class Use>
  static void with_reader(const Operands& operands, Use use) {
    use([&, bytes = operands.in_format.bytes](u64 i) {
      T value{{}, operands.user_combine};
      std::memcpy(value.item.data(), static_cast<const u8*>(operands.in) + i * bytes, bytes);
      return value;
    });
  }

  template <class Use>
  static void with_writer(const Operands& operands, Use use) {
    use([&, bytes = operands.in_format.bytes](u64 i, const T& value, Origin /*origin*/) {
      std::memcpy(static_cast<u8*>(operands.out) + i * bytes, value.item.data(), bytes);
    });
  }
};

template <class Algebra>
class GroupWork {
 public:
  static void run(const GroupsJob& job) {
    const GroupWork work(job);
    job.groups.inner != 0 ? work.in_columns() : work.in_segments();
  }

 private:
  using Op = typename Algebra::Op;
  using T = typename Op::Value;
  static constexpr u64 kAtOnce = 256;
  using Values = std::array<T, kAtOnce>;

  explicit GroupWork(const GroupsJob& job)
      : job_(job), segments_(job.groups.segments), start_(Algebra::start(job.operands)) {}

  [[gnu::noinline]] void read(const Range range, Values& values) const {
    Algebra::template with_reader<true>(job_.operands, [&](auto item) {
      vectorised([&] {
        const auto own = item;  // Loops vectorise only with a local copy.
        for (u64 i = 0, first = range.begin, count = range.size(); i < count; ++i)
          values[i] = own(first + i);
      });
    });
  }

  [[gnu::noinline]] void write(u64 first, const T* values, u64 count, Origin origin = {}) const {
    Algebra::with_writer(job_.operands, [&](auto put) {
      for (u64 i = 0; i < count; ++i)
        put(first + i, values[i], Origin{origin.first + i, origin.step});
    });
  }

  // Calls visit(piece, its values) for each few items, in the order of a scan.
  template <class Visit>
  void in_pieces(Range range, Visit visit) const {
    Values values;
    for (u64 done = 0; done < range.size(); done += kAtOnce) {
      const u64 count = std::min(range.size() - done, kAtOnce);
      const u64 begin = job_.backward ? range.end - done - count : range.begin + done;
      read({begin, begin + count}, values);
      if (job_.backward) std::reverse(values.data(), values.data() + count);
      visit(Range{begin, begin + count}, values);
    }
  }

  // Adding one half to the other vectorises, and rounds little.
  static T fold(T* values, u64 count) {
    constexpr u64 kFew = 16;
    for (; Algebra::kCommutes && count >= kFew; count -= count / 2) {
      const T* upper = values + count - count / 2;
      for (u64 i = 0; i < count / 2; ++i) values[i] = Op::combine(values[i], upper[i]);
    }
    T total = Op::identity();
#pragma GCC unroll 1
    for (u64 i = 0; i < count; ++i) total = Op::combine(total, values[i]);
    return total;
  }

  T total_of(Range range) const {
    T total = Op::identity();
    in_pieces(range, [&](Range piece, Values& values) {
      total = Op::combine(total, fold(values.data(), piece.size()));
    });
    return total;
  }

  // A piece's running total stays apart from `before`, or small floats would vanish in that.
  void scan(Range range, T before) const {
    in_pieces(range, [&](Range piece, Values& values) {
      T running = Op::identity();
      for (u64 i = 0; i < piece.size(); ++i) {
        const T through = Op::combine(running, values[i]);
        values[i] = Op::combine(before, job_.exclusive ? running : through);
        running = through;
      }
      before = Op::combine(before, running);
      if (job_.backward) std::reverse(values.data(), values.data() + piece.size());
      write(piece.begin, values.data(), piece.size());
    });
  }

  Range range_of(u64 segment) const {
    if (!segments_.is_ragged())
      return {segment * segments_.pitch, segment * segments_.pitch + segments_.length.get()};
    const u64 begin = segments_.offset(segment);
    return {begin, std::max(segments_.offset(segment + 1), begin)};
  }

  T in_chunks(Range range) const {
    const auto moved = [&](Range chunk) {
      return Range{range.begin + chunk.begin, range.begin + chunk.end};
    };
    return chain_chunks<Op>(
        range.size(), job_.backward, [&](Range chunk) { return total_of(moved(chunk)); },
        [&](Range chunk, T before, T /*total*/) {
          if (job_.scans) scan(moved(chunk), Op::combine(start_, before));
        });
  }

  void take_segments(Range some, bool takes_long) const {
    for (u64 segment = some.begin; segment < some.end; ++segment) {
      const Range range = range_of(segment);
      if (takes_long != (range.size() > kChunkItems)) continue;
      if (job_.scans) {
        takes_long ? static_cast<void>(in_chunks(range)) : scan(range, start_);
      } else {
        const T result = Op::combine(start_, takes_long ? in_chunks(range) : total_of(range));
        write(segment, &result, 1, {segments_.is_ragged() ? 0 : range.begin, 1});
      }
    }
  }

  void in_segments() const {
    const u64 count = segments_.count.get();
    if (count == 0 || segments_.has_falling_offsets()) return;
    for_each_chunk(
        count, [&](Range some) { take_segments(some, false); },
        ceil_div(count, ceil_div(segments_.most_items() + count, kChunkItems)));
    if (segments_.length.most > kChunkItems) take_segments({0, count}, true);
  }

  // A task walks down a strip of columns.
  void in_columns() const {
    const u64 inner = job_.groups.inner;
    const u64 strips = ceil_div(inner, kAtOnce);
    const u64 strip_items = std::max<u64>(segments_.length.most, 1) * std::min(inner, kAtOnce);
    for_each_chunk(
        segments_.count.most * strips,
        [&](Range some) {
          for (u64 i = some.begin; i < some.end; ++i)
            walk_down(i / strips, chunk_range(i % strips, inner, kAtOnce));
        },
        ceil_div(kChunkItems, strip_items));
  }

  void walk_down(u64 matrix, Range columns) const {
    const u64 rows = segments_.length.most;
    const u64 top = matrix * rows * segments_.pitch + columns.begin;
    Values before;
    Values running;
    Values values;
    std::fill_n(before.data(), columns.size(), start_);
    for (u64 first = 0; first < rows; first += kAtOnce) {
      std::fill_n(running.data(), columns.size(), Op::identity());
      for (u64 row = first; row < std::min(first + kAtOnce, rows); ++row) {
        const u64 begin = top + (job_.backward ? rows - 1 - row : row) * segments_.pitch;
        read({begin, begin + columns.size()}, values);
        for (u64 i = 0; i < columns.size(); ++i) {
          const T through = Op::combine(running[i], values[i]);
          values[i] = Op::combine(before[i], job_.exclusive ? running[i] : through);
          running[i] = through;
        }
        if (job_.scans) write(begin, values.data(), columns.size());
      }
      for (u64 i = 0; i < columns.size(); ++i) before[i] = Op::combine(before[i], running[i]);
    }
    const u64 result = matrix * job_.groups.inner + columns.begin;
    if (!job_.scans) write(result, before.data(), columns.size(), {top, segments_.pitch});
  }

  const GroupsJob& job_;
  const Segments& segments_;
  T start_;
};

}  // namespace

GroupsFunction groups_function(std::string_view algebra) {
  using Named = std::pair<std::string_view, GroupsFunction>;
#define CUDPP_NAMED_ALGEBRA(name, Algebra) Named{#name, GroupWork<Algebra>::run},
  static constexpr std::array kAll{CUDPP_FOR_EACH_REDUCED_ALGEBRA(CUDPP_NAMED_ALGEBRA)
                                       CUDPP_FOR_EACH_RECURRENCE(CUDPP_NAMED_ALGEBRA)
                                           CUDPP_NAMED_ALGEBRA(user, ClientAlgebra)};
  return std::ranges::find(kAll, algebra, &Named::first)->second;
}

}  // namespace cudpp::cpu
