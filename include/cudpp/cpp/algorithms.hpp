// One-line calls, each of which makes a plan, runs it and destroys it.
//
// Each takes device arrays (Buffer, Span or thrust::device_vector), or device pointers and then a
// count. Those that return a value wait for it; the others may return with their work queued.
#pragma once

#include "buffer.hpp"
#include "plans.hpp"

namespace cudpp {
inline namespace v1 {
namespace detail {

// A T that takes no part in deduction, so that 0 serves as a float.
template <class T>
using Constant = std::enable_if_t<true, T>;

template <class T, class Run>
T fetch(Run run) {
  Buffer<T> on_device(1);
  run(on_device.span());
  T result{};
  on_device.download(&result, 1);
  return result;
}

}  // namespace detail

template <class In, class T = ItemOf<In>>
void inclusive_scan(const In& in, Span<ItemOf<In>> out, Op op = Op::add) {
  ScanPlan<T>(in.size(), Mode::inclusive, op).run(in, out);
}

template <class In, class T = ItemOf<In>>
void exclusive_scan(const In& in, Span<ItemOf<In>> out, Op op = Op::add) {
  ScanPlan<T>(in.size(), Mode::exclusive, op).run(in, out);
}

template <class In, class T = ItemOf<In>>
void inclusive_segmented_scan(const In& in, Span<const unsigned> flags, Span<ItemOf<In>> out,
                              Op op = Op::add) {
  SegmentedScanPlan<T>(in.size(), Mode::inclusive, op).run(in, flags, out);
}

template <class In, class T = ItemOf<In>>
void exclusive_segmented_scan(const In& in, Span<const unsigned> flags, Span<ItemOf<In>> out,
                              Op op = Op::add) {
  SegmentedScanPlan<T>(in.size(), Mode::exclusive, op).run(in, flags, out);
}

template <class In, class T = ItemOf<In>>
T reduce(const In& in, Op op = Op::add) {
  ReducePlan<T> plan(in.size(), op);
  return detail::fetch<T>([&](Span<T> result) { plan.run(in, result); });
}

// Both return the number of items kept.
template <class In, class T = ItemOf<In>>
std::size_t compact(const In& in, Span<const unsigned> flags, Span<ItemOf<In>> out) {
  CompactPlan<T> plan(in.size());
  return detail::fetch<std::size_t>(
      [&](Span<std::size_t> count) { plan.run(in, flags, out, count); });
}

template <class In, class T = ItemOf<In>>
std::size_t compact_if(const In& in, Compare compare, ItemOf<In> constant, Span<ItemOf<In>> out) {
  CompactPlan<T> plan(in.size());
  return detail::fetch<std::size_t>(
      [&](Span<std::size_t> count) { plan.run(in, compare, constant, out, count); });
}

template <class Keys, class Key = ItemOf<Keys>>
void sort(Keys&& keys, Order order = Order::ascending, Bits bits = {0, 8 * sizeof(Key)}) {
  SortPlan<Key>(keys.size()).run(keys, order, bits);
}

template <class Keys, class Payloads, class Key = ItemOf<Keys>, class Value = ItemOf<Payloads>>
void sort_pairs(Keys&& keys, Payloads&& values, Order order = Order::ascending,
                Bits bits = {0, 8 * sizeof(Key)}) {
  SortPlan<Key, Value>(keys.size()).run(keys, values, order, bits);
}

template <class Out, class T = ItemOf<Out>>
void sequence(Out&& out, ItemOf<Out> first = 0, ItemOf<Out> step = 1) {
  SequencePlan<T>().run(out, first, step);
}

template <class Out, class T = ItemOf<Out>>
void random(Out&& out, unsigned seed) {
  RandomPlan<T>(seed).run(out);
}

template <class In, class Indices, class Index = ItemOf<Indices>>
void gather(const In& in, const Indices& indices, Span<ItemOf<In>> out) {
  GatherPlan<ItemOf<In>, Index>().run(in, indices, out);
}

// The same for pointers.

template <class T>
void inclusive_scan(const T* in, T* out, std::size_t n, Op op = Op::add) {
  cudpp::inclusive_scan(Span(in, n), {out, n}, op);
}

template <class T>
void exclusive_scan(const T* in, T* out, std::size_t n, Op op = Op::add) {
  cudpp::exclusive_scan(Span(in, n), {out, n}, op);
}

template <class T>
void inclusive_segmented_scan(const T* in, const unsigned* flags, T* out, std::size_t n,
                              Op op = Op::add) {
  cudpp::inclusive_segmented_scan(Span(in, n), {flags, n}, {out, n}, op);
}

template <class T>
void exclusive_segmented_scan(const T* in, const unsigned* flags, T* out, std::size_t n,
                              Op op = Op::add) {
  cudpp::exclusive_segmented_scan(Span(in, n), {flags, n}, {out, n}, op);
}

template <class T>
T reduce(const T* in, std::size_t n, Op op = Op::add) {
  return cudpp::reduce(Span(in, n), op);
}

template <class T>
std::size_t compact(const T* in, const unsigned* flags, T* out, std::size_t n) {
  return cudpp::compact(Span(in, n), {flags, n}, {out, n});
}

template <class T>
std::size_t compact_if(const T* in, Compare compare, detail::Constant<T> constant, T* out,
                       std::size_t n) {
  return cudpp::compact_if(Span(in, n), compare, constant, {out, n});
}

template <class Key>
void sort(Key* keys, std::size_t n, Order order = Order::ascending,
          Bits bits = {0, 8 * sizeof(Key)}) {
  cudpp::sort(Span(keys, n), order, bits);
}

template <class Key, class Value>
void sort_pairs(Key* keys, Value* values, std::size_t n, Order order = Order::ascending,
                Bits bits = {0, 8 * sizeof(Key)}) {
  cudpp::sort_pairs(Span(keys, n), Span(values, n), order, bits);
}

template <class T>
void sequence(T* out, std::size_t n, detail::Constant<T> first = 0, detail::Constant<T> step = 1) {
  cudpp::sequence(Span(out, n), first, step);
}

template <class T>
void random(T* out, std::size_t n, unsigned seed) {
  cudpp::random(Span(out, n), seed);
}

template <class Record, class Index>
void gather(const Record* in, std::size_t in_records, const Index* indices, Record* out,
            std::size_t n) {
  cudpp::gather(Span(in, in_records), Span(indices, n), {out, n});
}

}  // namespace v1
}  // namespace cudpp
