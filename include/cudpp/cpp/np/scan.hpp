// Scan and reduce. A Result is the items' type, or for sums and products a wider one: a 64-bit
// integer for integers and bools, or float for the 16-bit floats.
#pragma once

#include "operator.hpp"

namespace cudpp {
inline namespace v1 {
namespace np {

// What comes before the first item, if anything.
template <class Result>
using Initial = std::optional<detail::Scalar<Result>>;

namespace detail {

template <class T, class Result>
class FoldPlan : public VerbPlan {
  static constexpr bool kWidens = std::is_integral_v<T>
                                      ? std::is_integral_v<Result> && sizeof(Result) == 8
                                      : sizeof(T) == 2 && std::is_same_v<Result, float>;
  static_assert(kWidens || (std::is_same_v<T, Result> && !std::is_same_v<T, bool>),
                "cudpp: results must have the items' type, or be 64-bit integers for integers, or "
                "floats for 16-bit floats");

 protected:
  FoldPlan(const CUDPPPlanInfo& info, Op op, Mode mode = Mode::inclusive,
           Direction direction = Direction::forward)
      : VerbPlan(directed(completed(info, op), mode, direction)) {}

  FoldPlan(const CUDPPPlanInfo& info, const Operator<T>& op, Mode mode = Mode::inclusive,
           Direction direction = Direction::forward)
      : VerbPlan(directed(op.set_in(info), mode, direction)) {
    static_assert(std::is_same_v<T, Result>, "cudpp: an operator's results are its items");
  }

  static const void* address_of(const Initial<Result>& initial) noexcept {
    return initial ? &initial->value : nullptr;
  }

 private:
  static CUDPPPlanInfo completed(CUDPPPlanInfo info, Op op) {
    info.resultType = type_of<Result>();
    info.op = static_cast<CUDPPOperator>(op);
    return info;
  }

  static CUDPPPlanInfo directed(CUDPPPlanInfo info, Mode mode, Direction direction) {
    if (mode == Mode::exclusive) info.mode = CUDPP_MODE_EXCLUSIVE;
    if (direction == Direction::backward) info.direction = CUDPP_DIRECTION_BACKWARD;
    return info;
  }
};

}  // namespace detail

// As cudppRunScan.
template <class T, class Result = T>
class ScanPlan : public detail::FoldPlan<T, Result> {
 public:
  explicit ScanPlan(const Limits& most, Mode mode = Mode::inclusive, Op op = Op::add,
                    Direction direction = Direction::forward, Where where = {},
                    Scratch scratch = Scratch::owned)
      : detail::FoldPlan<T, Result>(
            ScanPlan::info_for(CUDPP_SCAN, type_of<T>(), most, where, scratch), op, mode,
            direction) {}

  ScanPlan(const Limits& most, const Operator<T>& op, Mode mode = Mode::inclusive,
           Direction direction = Direction::forward, Where where = {},
           Scratch scratch = Scratch::owned)
      : detail::FoldPlan<T, Result>(
            ScanPlan::info_for(CUDPP_SCAN, CUDPP_TYPE_DEFAULT, most, where, scratch), op, mode,
            direction) {}

  // A forward, inclusive sum.
  ScanPlan(const Limits& most, Where where, Scratch scratch = Scratch::owned)
      : ScanPlan(most, Mode::inclusive, Op::add, Direction::forward, where, scratch) {}

  // out may be in.
  void run(Span<const T> in, Span<Result> out, const Call& call = {},
           const Initial<Result>& initial = {}) {
    const Extent extent = this->extent_of(call, in.size());
    const CUDPPCallInfo info = this->info_of(call);
    detail::check_size("in", in.size(), extent.items());
    detail::check_size("out", out.size(), extent.items());
    cudpp::check(cudppRunScan(this->handle(), out.data(), in.data(), this->address_of(initial),
                              extent.get(), &info));
  }
};

// As cudppRunReduce.
template <class T, class Result = T>
class ReducePlan : public detail::FoldPlan<T, Result> {
 public:
  explicit ReducePlan(const Limits& most, Op op = Op::add, Where where = {},
                      Scratch scratch = Scratch::owned)
      : detail::FoldPlan<T, Result>(
            ReducePlan::info_for(CUDPP_REDUCE, type_of<T>(), most, where, scratch), op) {}

  ReducePlan(const Limits& most, const Operator<T>& op, Where where = {},
             Scratch scratch = Scratch::owned)
      : detail::FoldPlan<T, Result>(
            ReducePlan::info_for(CUDPP_REDUCE, CUDPP_TYPE_DEFAULT, most, where, scratch), op) {}

  // `out` gets a result for each row, segment or column, or else in its first item.
  void run(Span<const T> in, Span<Result> out, const Call& call = {},
           const Initial<Result>& initial = {}) {
    const Extent extent = this->extent_of(call, in.size());
    const CUDPPCallInfo info = this->info_of(call);
    detail::check_size("in", in.size(), extent.items());
    detail::check_size("out", out.size(), extent.parts());
    cudpp::check(cudppRunReduce(this->handle(), out.data(), in.data(), this->address_of(initial),
                                extent.get(), &info));
  }
};

// As cudppRunFindExtreme. The operator is Op::min or Op::max.
template <class T, class Index = std::int64_t>
class ExtremePlan : public detail::VerbPlan {
 public:
  ExtremePlan(const Limits& most, Op op, Where where = {}, Scratch scratch = Scratch::owned)
      : VerbPlan(completed(info_for(CUDPP_FIND_EXTREME, type_of<T>(), most, where, scratch), op)) {}

  // Either output may be empty.
  void run(Span<const T> in, Span<Index> indices, Span<T> out = {}, const Call& call = {}) {
    const Extent extent = extent_of(call, in.size());
    const CUDPPCallInfo info = info_of(call);
    detail::check_size("in", in.size(), extent.items());
    if (indices.data() != nullptr) detail::check_size("indices", indices.size(), extent.parts());
    if (out.data() != nullptr) detail::check_size("out", out.size(), extent.parts());
    cudpp::check(
        cudppRunFindExtreme(handle(), out.data(), indices.data(), in.data(), extent.get(), &info));
  }

 private:
  static CUDPPPlanInfo completed(CUDPPPlanInfo info, Op op) {
    info.op = static_cast<CUDPPOperator>(op);
    info.indexType = detail::index_type_of<Index>();
    return info;
  }
};

// As cudppRunDot.
template <class T, class Result = T>
class DotPlan : public detail::FoldPlan<T, Result> {
 public:
  explicit DotPlan(const Limits& most, Where where = {}, Scratch scratch = Scratch::owned)
      : detail::FoldPlan<T, Result>(
            DotPlan::info_for(CUDPP_DOT, type_of<T>(), most, where, scratch), Op::add) {}

  void run(Span<const T> a, Span<const T> b, Span<Result> out, const Call& call = {}) {
    const Extent extent = this->extent_of(call, a.size());
    const CUDPPCallInfo info = this->info_of(call);
    detail::check_size("a", a.size(), extent.items());
    detail::check_size("b", b.size(), extent.items());
    detail::check_size("out", out.size(), extent.parts());
    cudpp::check(cudppRunDot(this->handle(), out.data(), a.data(), b.data(), extent.get(), &info));
  }
};

// As cudppRunRecurrence: h[i] = a[i] * h[i - 1] + b[i].
template <class T, class Result = T>
class RecurrencePlan : public detail::FoldPlan<T, Result> {
  static_assert(!std::is_integral_v<T>, "cudpp: a recurrence takes floats");

 public:
  explicit RecurrencePlan(const Limits& most, Direction direction = Direction::forward,
                          Mode mode = Mode::inclusive, Where where = {},
                          Scratch scratch = Scratch::owned)
      : detail::FoldPlan<T, Result>(
            RecurrencePlan::info_for(CUDPP_RECURRENCE, type_of<T>(), most, where, scratch), Op::add,
            mode, direction) {}

  // h may be a or b.
  void run(Span<const T> a, Span<const T> b, Span<Result> h, const Call& call = {},
           const Initial<Result>& initial = {}) {
    const Extent extent = this->extent_of(call, a.size());
    const CUDPPCallInfo info = this->info_of(call);
    detail::check_size("a", a.size(), extent.items());
    detail::check_size("b", b.size(), extent.items());
    detail::check_size("h", h.size(), extent.items());
    cudpp::check(cudppRunRecurrence(this->handle(), h.data(), a.data(), b.data(),
                                    this->address_of(initial), extent.get(), &info));
  }
};

// One-line calls, each of which makes a plan, runs it and destroys it.

// out[i] combines in[0..i]. out may be in, or be of a wider type.
template <class In, class Out>
void inclusive_scan(const In& in, Out&& out, Op op = Op::add, Where where = {},
                    const Initial<ItemOf<Out>>& initial = {}) {
  ScanPlan<ItemOf<In>, ItemOf<Out>>(in.size(), Mode::inclusive, op, Direction::forward, where)
      .run(in, out, {}, initial);
}

// The same, with in[i] left out of out[i].
template <class In, class Out>
void exclusive_scan(const In& in, Out&& out, Op op = Op::add, Where where = {},
                    const Initial<ItemOf<Out>>& initial = {}) {
  ScanPlan<ItemOf<In>, ItemOf<Out>>(in.size(), Mode::exclusive, op, Direction::forward, where)
      .run(in, out, {}, initial);
}

// All the items combined. It waits for its stream. reduce<std::int64_t>(in) widens.
template <class Wider = void, class In,
          class Result = std::conditional_t<std::is_void_v<Wider>, ItemOf<In>, Wider>>
Result reduce(const In& in, Op op = Op::add, Where where = {},
              const Initial<std::common_type_t<Result>>& initial = {}) {
  ReducePlan<ItemOf<In>, Result> plan(in.size(), op, where);
  return detail::fetch_result<Result>(plan, where,
                                      [&](Span<Result> out) { plan.run(in, out, {}, initial); });
}

// A result for each row, segment or column. `out` may be of a wider type.
template <class In, class Out>
void reduce_each(const In& in, Out&& out, const Extent& extent, Op op = Op::add, Where where = {}) {
  ReducePlan<ItemOf<In>, ItemOf<Out>>(extent.limits(), op, where).run(in, out, extent);
}

// An inclusive scan of each row, segment or column.
template <class In, class Out>
void scan_each(const In& in, Out&& out, const Extent& extent, Op op = Op::add, Where where = {}) {
  ScanPlan<ItemOf<In>, ItemOf<Out>>(extent.limits(), Mode::inclusive, op, Direction::forward, where)
      .run(in, out, extent);
}

// With the caller's own operator.
template <class In, class Out>
void inclusive_scan(const In& in, Out&& out, const Operator<ItemOf<In>>& op, Where where = {}) {
  ScanPlan<ItemOf<In>>(in.size(), op, Mode::inclusive, Direction::forward, where).run(in, out);
}

template <class In>
ItemOf<In> reduce(const In& in, const Operator<ItemOf<In>>& op, Where where = {}) {
  ReducePlan<ItemOf<In>> plan(in.size(), op, where);
  return detail::fetch_result<ItemOf<In>>(plan, where,
                                          [&](Span<ItemOf<In>> out) { plan.run(in, out); });
}

// The index of the minimum or maximum, or -1 if there are no items. It waits for its stream.
template <class In>
std::int64_t index_of(const In& in, Op op, Where where = {}) {
  ExtremePlan<ItemOf<In>> plan(in.size(), op, where);
  return detail::fetch_result<std::int64_t>(plan, where,
                                            [&](Span<std::int64_t> index) { plan.run(in, index); });
}

// It waits for its stream. dot<std::int64_t>(a, b) widens.
template <class Wider = void, class In,
          class Result = std::conditional_t<std::is_void_v<Wider>, ItemOf<In>, Wider>>
Result dot(const In& a, Span<const ItemOf<In>> b, Where where = {}) {
  DotPlan<ItemOf<In>, Result> plan(a.size(), where);
  return detail::fetch_result<Result>(plan, where, [&](Span<Result> out) { plan.run(a, b, out); });
}

template <class In, class Out>
void recurrence(const In& a, Span<const ItemOf<In>> b, Out&& h,
                Direction direction = Direction::forward, const std::optional<Extent>& extent = {},
                Where where = {}) {
  const Extent covered = extent.value_or(Extent::whole(a.size()));
  RecurrencePlan<ItemOf<In>, ItemOf<Out>>(covered.limits(), direction, Mode::inclusive, where)
      .run(a, b, h, covered);
}

}  // namespace np
}  // namespace v1
}  // namespace cudpp
