#include "plan/sort.hpp"

#include <algorithm>

#include "cpu/sort.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

Sort::Sort(Datatype type, Values values, u64 most_items)
    : Plan(kKind),
      type_(type),
      values_(values),
      most_items_(within_memory("n", most_items)),
      cpu_counters_(context(), on_gpu() ? 0 : cpu::sort_counter_bytes(most_items)),
      spare_keys_(context(), most_items * type.bytes) {
  if (values != Values::kIgnored) make_room_for_values(sizeof(u32));
  if (on_gpu()) gpu_.emplace(context(), type.bytes, most_items);
}

void Sort::make_room_for_values(u32 value_bytes) {
  if (value_bytes <= spare_value_bytes_) return;
  spare_values_ = std::make_unique<driver::Scratch>(context(), most_items_ * value_bytes);
  spare_value_bytes_ = value_bytes;
}

void Sort::run(void* keys, void* values, u32 key_bits, u64 n) {
  const bool pairs =
      values_ == Values::kRequired || (values_ == Values::kOptional && values != nullptr);
  run_exactly({keys, values}, pairs ? sizeof(u32) : 0,
              {0, static_cast<int>(std::min(key_bits, type_.bits())), false}, n);
}

void Sort::run_exactly(SortArrays data, u64 value_bytes, Order order, u64 n) {
  check_within_plan("n", n, most_items_);
  if (value_bytes != 0 && value_bytes != sizeof(u32) && value_bytes != sizeof(u64)) {
    refuse("valueBytes = ", value_bytes, " is not 0, 4 or 8");
  }
  if (order.begin_bit < 0 || order.begin_bit > order.end_bit ||
      order.end_bit > static_cast<int>(type_.bits())) {
    refuse("beginBit = ", order.begin_bit, " and endBit = ", order.end_bit,
           " are not a range within the keys' ", type_.bits(), " bits");
  }
  if (n == 0) return;
  check_array("keys", data.keys, type_.bytes);
  if (value_bytes != 0) check_array("values", data.values, value_bytes);
  if (order.begin_bit == order.end_bit) return;
  make_room_for_values(static_cast<u32>(value_bytes));

  KeyOrder key_order = type_.key_order();
  if (order.descending) key_order.flip_always ^= type_.all_bits();
  const SortJob job{
      .data = data,
      .spare = {spare_keys_.data(), spare_values_ ? spare_values_->data() : nullptr},
      .n = n,
      .order = key_order,
      .field = bits_between(static_cast<u32>(order.begin_bit), static_cast<u32>(order.end_bit)),
      .key_bytes = type_.bytes,
      .value_bytes = static_cast<u32>(value_bytes)};
  if (gpu_) {
    gpu_->launch(stream(), job);
  } else {
    cpu::sort(job, cpu_counters_.data());
  }
}

}  // namespace cudpp::plan
