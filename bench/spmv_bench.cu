#include <cusparse.h>

#include "bench/gpu.cuh"
#include "bench/problems.hpp"

namespace bench {
namespace {

void check_cusparse(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw std::runtime_error(cusparseGetErrorString(status));
}

// One algorithm's product, with its scratch allocated and its preprocessing done.
class Product {
 public:
  Product(const SpmvProblem& problem, cusparseSpMVAlg_t algorithm)
      : problem_(problem), algorithm_(algorithm) {
    const int rows = count_of(problem.y.size());
    check_cusparse(cusparseCreate(&handle_));
    check_cusparse(cusparseCreateCsr(&matrix_, rows, rows, count_of(problem.values.size()),
                                     problem.row_starts.data(), problem.columns.data(),
                                     problem.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                     CUSPARSE_INDEX_BASE_ZERO, CUDA_R_32F));
    check_cusparse(cusparseCreateDnVec(&x_, rows, problem.x.data(), CUDA_R_32F));
    check_cusparse(cusparseCreateDnVec(&y_, rows, problem.y.data(), CUDA_R_32F));
    size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    scratch_ = Array<char>(bytes);
    call(cusparseSpMV_preprocess, scratch_.data());
  }

  ~Product() {
    cusparseDestroyDnVec(y_);
    cusparseDestroyDnVec(x_);
    cusparseDestroySpMat(matrix_);
    cusparseDestroy(handle_);
  }

  Product(const Product&) = delete;
  Product& operator=(const Product&) = delete;

  void run() const { call(cusparseSpMV, scratch_.data()); }

 private:
  template <class Function, class Last>
  void call(Function function, Last last) const {
    const float one = 1;
    check_cusparse(function(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_, x_, &one, y_,
                            CUDA_R_32F, algorithm_, last));
  }

  SpmvProblem problem_;
  cusparseSpMVAlg_t algorithm_;
  cusparseHandle_t handle_ = nullptr;
  cusparseSpMatDescr_t matrix_ = nullptr;
  cusparseDnVecDescr_t x_ = nullptr;
  cusparseDnVecDescr_t y_ = nullptr;
  Array<char> scratch_{0};
};

}  // namespace

std::vector<Job> SpmvProblem::gpu_peers() const {
  const auto job = [this](const char* name, cusparseSpMVAlg_t algorithm) {
    return Job{name, [product = std::make_shared<Product>(*this, algorithm)] { product->run(); }};
  };
  return {job("cuSPARSE CSR ALG1", CUSPARSE_SPMV_CSR_ALG1),
          job("cuSPARSE CSR ALG2", CUSPARSE_SPMV_CSR_ALG2)};
}

}  // namespace bench
