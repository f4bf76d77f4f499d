#include "plan/spmv.hpp"

#include <limits>

#include "plan/checks.hpp"

namespace cudpp::plan {

Spmv::Spmv(const Csr& matrix, Values values)
    : Plan(kKind), type_(matrix.type), nonzeros_(matrix.nonzeros), rows_(matrix.rows) {
  note("nnz = ", nonzeros_, ", rows = ", rows_);
  if (values == Values::kUpdatable) {
    constexpr u64 kMost = std::numeric_limits<u32>::max();
    if (nonzeros_ > kMost)
      refuse("nnz = ", nonzeros_, ", but an updatable matrix has at most ", kMost);
    gather_.emplace(context().get());
  }
  spmv::check_matrix(matrix);
  const spmv::Survey survey = spmv::survey(matrix);
  width_ = survey.width;
  layout_ = spmv::choose_layout({matrix, survey, gather_.has_value(), context(), queue()});
  note(layout_.description);
}

void Spmv::accumulate(void* y, const void* x) const { run({y, x, type_.one(), type_.one()}); }

void Spmv::multiply(void* y, const void* x, const void* alpha, const void* beta) const {
  run({y, x, host_item("alpha", alpha, type_), host_item("beta", beta, type_)});
}

void Spmv::run(Product product) const {
  const Region y = checked_array("y", product.y, type_.bytes, rows_);
  const Region x = checked_array("x", product.x, type_.bytes, width_);
  if (!type_.is_zero(product.alpha)) check_apart(y, x);
  if (!on_gpu()) return multiply_parts({}, product);
  queue().submit([&](const driver::Stream& stream) { multiply_parts(stream, product); });
}

void Spmv::multiply_parts(const driver::Stream& stream, Product product) const {
  if (type_.is_zero(product.alpha)) return layout_.no_values->multiply(stream, product);
  layout_.all_rows->multiply(stream, product);
  product.beta = type_.one();
  if (layout_.rest) layout_.rest->multiply(stream, product);
}

void Spmv::set_values(const void* values) const {
  if (!gather_) refuse("the matrix was not made by cudppUpdatableSparseMatrix");
  const u64 bytes = nonzeros_ * type_.bytes;
  if (on_gpu() && values != nullptr && !driver::is_on_device(values) &&
      !driver::may_be_graph_memory(values, driver::Stream(queue().stream()))) {
    const auto give_back = [this](void* memory) { queue().shrink(memory); };
    const std::unique_ptr<void, decltype(give_back)> copy(
        queue().grow(bytes, "values from the host"), give_back);
    return queue().submit([&](const driver::Stream& stream) {
      stream.copy(copy.get(), values, bytes);
      const driver::OutsideCapture outside;
      stream.wait();
      gather_values(stream, copy.get());
    });
  }
  checked_array("A", values, type_.bytes, nonzeros_);
  if (!on_gpu()) return cpu::copy(layout_.all_rows->value_map().values, values, bytes);
  queue().submit([&](const driver::Stream& stream) { gather_values(stream, values); });
}

void Spmv::gather_values(const driver::Stream& stream, const void* values) const {
  for (const spmv::Part* part : {layout_.all_rows.get(), layout_.rest.get()}) {
    const spmv::ValueMap map = part != nullptr ? part->value_map() : spmv::ValueMap{};
    if (map.count == 0) continue;
    gather_->launch(stream,
                    {map.values, values, map.sources, map.count, nonzeros_, type_.bytes, false});
  }
}

}  // namespace cudpp::plan
