#include "plan/spmv.hpp"

#include <limits>

#include "driver/memory.hpp"
#include "plan/checks.hpp"

namespace cudpp::plan {

Spmv::Spmv(const Csr& matrix, Values values)
    : Plan(kKind), type_(matrix.type), nonzeros_(matrix.nonzeros) {
  if (values == Values::kUpdatable) {
    constexpr u64 kMost = std::numeric_limits<u32>::max();
    if (nonzeros_ > kMost)
      refuse("nnz = ", nonzeros_, ", but an updatable matrix has at most ", kMost);
    gather_.emplace(Datatype{Datatype::Kind::kUnsigned, sizeof(u32)});
  }
  spmv::check_matrix(matrix);
  layout_ =
      spmv::choose_layout({matrix, spmv::survey(matrix), gather_.has_value(), context(), stream()});
}

void Spmv::accumulate(void* y, const void* x) const { run({y, x, type_.one(), type_.one()}); }

void Spmv::multiply(void* y, const void* x, const void* alpha, const void* beta) const {
  run({y, x, host_item("alpha", alpha, type_), host_item("beta", beta, type_)});
}

void Spmv::run(Product product) const {
  check_array("y", product.y, type_.bytes);
  check_array("x", product.x, type_.bytes);
  if (type_.is_zero(product.alpha)) return layout_.no_values->multiply(stream(), product);
  layout_.all_rows->multiply(stream(), product);
  product.beta = type_.one();
  if (layout_.rest) layout_.rest->multiply(stream(), product);
}

void Spmv::set_values(const void* values) const {
  if (!gather_) refuse("the matrix was not made by cudppUpdatableSparseMatrix");
  check_array("A", values, type_.bytes);
  const u64 bytes = nonzeros_ * type_.bytes;
  if (!on_gpu()) return cpu::copy(layout_.all_rows->value_map().values, values, bytes);
  if (driver::is_on_device(values)) return gather_values(values);
  const driver::Scratch copy(context(), bytes);
  driver::Stream::copy_and_wait(copy.data(), values, bytes);
  gather_values(copy.data());
}

void Spmv::gather_values(const void* values) const {
  for (const spmv::Part* part : {layout_.all_rows.get(), layout_.rest.get()}) {
    const spmv::ValueMap map = part != nullptr ? part->value_map() : spmv::ValueMap{};
    gather_->run(map.values, values, nonzeros_, type_.bytes, map.sources, map.count);
  }
}

u64 Spmv::bytes() const {
  return layout_.all_rows->bytes() + (layout_.rest ? layout_.rest->bytes() : 0);
}

}  // namespace cudpp::plan
