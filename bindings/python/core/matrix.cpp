// A sparse matrix, which is its own plan.
#include <mutex>

#include "call.hpp"
#include "owned.hpp"

namespace cudpp::python {
namespace {

struct Matrix : Owned {
  using Owned::Owned;

  Type type{};
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::mutex products;  // They share scratch. It is taken only without the GIL.
};

std::unique_ptr<Matrix> make_matrix(Call& call, nb::handle data, nb::handle indices,
                                    nb::handle indptr, std::size_t rows, std::size_t columns,
                                    std::size_t expected_products) {
  const Array values = call.input("the matrix's values", data);
  const Array places = call.input("the matrix's column indices", indices);
  const Array offsets = call.input("the matrix's row offsets", indptr);
  call.check_may_wait();
  check_one_dimension(values);
  check_same_shape(places, values);
  check_holds_positions(places);
  check_holds_positions(offsets);
  if (offsets.shape != Shape{rows + 1}) {
    raise_value_error("a matrix of ", rows, " rows has row offsets of the shape ",
                      name_of(offsets.shape));
  }
  const CUDPPMatrixInfo info{.size = sizeof info,
                             .itemType = values.type.in_library,
                             .offsetType = offsets.type.in_library,
                             .indexType = places.type.in_library,
                             .place = place_of(call.device()),
                             .rows = rows,
                             .columns = columns,
                             .nonzeros = values.size(),
                             .expectedProducts = expected_products,
                             .rowOffsets = offsets.data,
                             .columnIndices = places.data,
                             .values = values.data,
                             .stream = call.stream()};
  auto matrix = std::make_unique<Matrix>(call.device());
  matrix->type = values.type;
  matrix->rows = rows;
  matrix->columns = columns;
  call.submit([&] {
    check(cudppCreateMatrix(&matrix->handle, &info));
    matrix->destroy = cudppDestroySparseMatrix;
  });
  return matrix;
}

const void* one_of(const Type& type) {
  static constexpr float kFloat = 1;
  static constexpr double kDouble = 1;
  static constexpr std::int32_t kInteger = 1;
  if (type.in_library == CUDPP_FLOAT32) return &kFloat;
  return type.in_library == CUDPP_FLOAT64 ? static_cast<const void*>(&kDouble) : &kInteger;
}

nb::object multiply(Call& call, Matrix& matrix, nb::handle x) {
  const Array vector = call.input("x", x);
  if (vector.device != matrix.device) {
    raise_value_error("x is on ", name_of(vector.device), ", but the matrix is on ",
                      name_of(matrix.device));
  }
  if (vector.type != matrix.type)
    raise_type_error("x holds ", vector.type.name, ", but the matrix holds ", matrix.type.name);
  if (vector.shape != Shape{matrix.columns}) {
    raise_value_error("x has the shape ", name_of(vector.shape), ", but must be a vector of ",
                      matrix.columns, " items, one for each column");
  }
  const Array out = call.output(vector, matrix.type, {matrix.rows});
  call.submit([&] {
    constexpr std::uint64_t kZero = 0;  // In every type.
    const std::scoped_lock lock(matrix.products);
    check(cudppSetStream(matrix.handle, call.stream()));
    check(cudppSparseMatrixVectorMultiplyScaled(matrix.handle, out.data, vector.data,
                                                one_of(matrix.type), &kZero));
  });
  return call.result(out);
}

}  // namespace

void define_matrix(nb::module_& module, nb::class_<Framework>& owner) {
  const nb::class_<Matrix> matrix(module, "Matrix");
  Method<make_matrix>::define(owner, "make_matrix");
  Method<multiply>::define(owner, "multiply");
}

}  // namespace cudpp::python
