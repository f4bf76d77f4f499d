// Runs of equal keys, histograms and scatter.
#pragma once

#include <array>

#include "operator.hpp"

namespace cudpp {
inline namespace v1 {
namespace np {

// As cudppRunRuns. Offsets are of the type Index too. A Value is needed only for results.
template <class Key, class Value = Key, class Result = Value, class Index = std::int64_t>
class RunsPlan : public detail::VerbPlan {
 public:
  // Each may be left out. All but the count have room for every key, and the offsets for one more.
  struct Outputs {
    Span<Key> keys = {};
    Span<Result> results = {};
    Span<Index> lengths = {};
    Span<Index> offsets = {};
    Span<Index> run_numbers = {};
    Span<std::size_t> count = {};
  };

  // With no operator it gives no results, and needs far less scratch.
  explicit RunsPlan(std::size_t n, std::optional<Op> op = {}, Where where = {},
                    Scratch scratch = Scratch::owned)
      : VerbPlan(completed(indexed_info(n, where, scratch), op)) {}

  RunsPlan(std::size_t n, const Operator<Value>& op, Where where = {},
           Scratch scratch = Scratch::owned)
      : VerbPlan(op.set_in(indexed_info(n, where, scratch))) {
    static_assert(std::is_same_v<Value, Result>, "cudpp: an operator's results are its items");
  }

  void run(Span<const Key> keys, Span<const Value> values, const Outputs& out,
           const Call& call = {}) {
    const Extent extent = extent_of(call, keys.size());
    const CUDPPCallInfo info = info_of(call);
    const std::size_t n = extent.items();
    const auto checked = [](const char* name, auto array, std::size_t items) {
      if (array.data() != nullptr) detail::check_size(name, array.size(), items);
      return array.data();
    };
    detail::check_size("keys", keys.size(), n);
    const CUDPPRunOutputs outputs{sizeof outputs,
                                  checked("keys_out", out.keys, n),
                                  checked("offsets", out.offsets, n + 1),
                                  checked("lengths", out.lengths, n),
                                  checked("run_numbers", out.run_numbers, n),
                                  checked("results", out.results, n),
                                  checked("count", out.count, 1)};
    cudpp::check(cudppRunRuns(handle(), &outputs, keys.data(), checked("values", values, n),
                              extent.get(), &info));
  }

 private:
  static CUDPPPlanInfo indexed_info(std::size_t n, Where where, Scratch scratch) {
    CUDPPPlanInfo info = info_for(CUDPP_RUNS, type_of<Key>(), n, where, scratch);
    info.indexType = info.offsetType = detail::index_type_of<Index>();
    return info;
  }

  static CUDPPPlanInfo completed(CUDPPPlanInfo info, std::optional<Op> op) {
    if (!op) return info;
    info.valueType = type_of<Value>();
    info.resultType = type_of<Result>();
    info.op = static_cast<CUDPPOperator>(*op);
    return info;
  }
};

// The ends of a histogram's even bins.
struct Range {
  double low;
  double high;
};

// As cudppRunHistogram. With a Weight of void it counts.
template <class T, class Sum = std::int64_t, class Weight = void>
class HistogramPlan : public detail::VerbPlan {
 public:
  HistogramPlan(std::size_t n, std::size_t most_bins, Where where = {},
                Scratch scratch = Scratch::owned)
      : VerbPlan(completed(info_for(CUDPP_HISTOGRAM, type_of<T>(), n, where, scratch), most_bins)) {
  }

  // There is a bin for each item of `sums`. With no range, each item is its own bin's number.
  void run(Span<const T> in, Span<Sum> sums, std::optional<Range> range = {},
           const Call& call = {}) {
    static_assert(std::is_void_v<Weight>, "cudpp: the plan needs weights");
    add_up(in, nullptr, sums, range, call);
  }

  template <class Given = Weight>
  void run(Span<const T> in, Span<const std::enable_if_t<!std::is_void_v<Given>, Given>> weights,
           Span<Sum> sums, std::optional<Range> range = {}, const Call& call = {}) {
    detail::check_size("weights", weights.size(), extent_of(call, in.size()).items());
    add_up(in, weights.data(), sums, range, call);
  }

 private:
  static CUDPPPlanInfo completed(CUDPPPlanInfo info, std::size_t most_bins) {
    if constexpr (!std::is_void_v<Weight>) info.valueType = type_of<Weight>();
    info.resultType = type_of<Sum>();
    info.maxBins = most_bins;
    return info;
  }

  void add_up(Span<const T> in, const void* weights, Span<Sum> sums, std::optional<Range> range,
              const Call& call) {
    const Extent extent = extent_of(call, in.size());
    const CUDPPCallInfo info = info_of(call);
    const std::array<double, 2> ends{range ? range->low : 0, range ? range->high : 0};
    detail::check_size("in", in.size(), extent.items());
    cudpp::check(cudppRunHistogram(handle(), sums.data(), in.data(), weights, sums.size(),
                                   range ? ends.data() : nullptr, extent.get(), &info));
  }
};

// As cudppRunScatter: out[indices[i]] = in[i].
template <class Record, class Index = std::int64_t>
class ScatterPlan : public detail::VerbPlan {
  static_assert(std::is_trivially_copyable_v<Record>, "cudpp: records must be trivially copyable");

 public:
  explicit ScatterPlan(std::size_t n, Where where = {})
      : VerbPlan(completed(info_for(CUDPP_SCATTER, CUDPP_TYPE_DEFAULT, n, where, Scratch::owned))) {
  }

  void run(Span<const Record> in, Span<const Index> indices, Span<Record> out,
           const Call& call = {}) {
    const Extent extent = extent_of(call, in.size());
    detail::check_size("in", in.size(), extent.items());
    detail::check_size("indices", indices.size(), extent.items());
    cudpp::check(cudppRunScatter(handle(), out.data(), out.size(), in.data(), sizeof(Record),
                                 indices.data(), extent.get(), nullptr));
  }

 private:
  static CUDPPPlanInfo completed(CUDPPPlanInfo info) {
    info.indexType = detail::index_type_of<Index>();
    return info;
  }
};

namespace detail {

template <class Plan, class Keys, class Values>
std::size_t count_runs(Plan plan, const Keys& keys, const Values& values,
                       typename Plan::Outputs out, Where where) {
  return fetch_result<std::size_t>(plan, where, [&](Span<std::size_t> count) {
    out.count = count;
    plan.run(keys, values, out);
  });
}

}  // namespace detail

// One-line calls, each of which makes a plan, runs it and destroys it. The first three return the
// number of runs, and so wait for their stream.

// Keeps the first of each run of equal keys. Sort them first to keep each key once.
template <class Keys, class Key = ItemOf<Keys>>
std::size_t unique(const Keys& keys, Span<ItemOf<Keys>> keys_out, Where where = {}) {
  return detail::count_runs(RunsPlan<Key>(keys.size(), {}, where), keys, Span<Key>(), {keys_out},
                            where);
}

template <class Keys, class Lengths, class Key = ItemOf<Keys>>
std::size_t run_lengths(const Keys& keys, Span<ItemOf<Keys>> keys_out, Lengths&& lengths,
                        Where where = {}) {
  return detail::count_runs(RunsPlan<Key, Key, Key, ItemOf<Lengths>>(keys.size(), {}, where), keys,
                            Span<Key>(), {keys_out, {}, lengths}, where);
}

template <class Keys, class Values, class Results>
std::size_t reduce_by_key(const Keys& keys, const Values& values, Span<ItemOf<Keys>> keys_out,
                          Results&& results, Op op = Op::add, Where where = {}) {
  return detail::count_runs(
      RunsPlan<ItemOf<Keys>, ItemOf<Values>, ItemOf<Results>>(keys.size(), op, where), keys, values,
      {keys_out, results}, where);
}

template <class In, class Sums>
void histogram(const In& in, Sums&& counts, std::optional<Range> range = {}, Where where = {}) {
  HistogramPlan<ItemOf<In>, ItemOf<Sums>>(in.size(), counts.size(), where).run(in, counts, range);
}

template <class In, class Weights, class Sums>
void weighted_histogram(const In& in, const Weights& weights, Sums&& sums,
                        std::optional<Range> range = {}, Where where = {}) {
  HistogramPlan<ItemOf<In>, ItemOf<Sums>, ItemOf<Weights>>(in.size(), sums.size(), where)
      .run(in, weights, sums, range, {});
}

template <class In, class Indices>
void scatter(const In& in, const Indices& indices, Span<ItemOf<In>> out, Where where = {}) {
  ScatterPlan<ItemOf<In>, ItemOf<Indices>>(in.size(), where).run(in, indices, out);
}

}  // namespace np
}  // namespace v1
}  // namespace cudpp
