/* cudpp-matrix-products: a running product of 2 x 2 matrices, which do not commute.
 *
 * The k-th product of the matrices (a 1, 1 0) holds the k-th fraction that approximates the
 * continued fraction of those a. Here they are the terms of e: 2, 1, 2, 1, 1, 4, 1, 1, 6 and so on.
 */
#include <cudpp/cudpp_driver.h>
#include <stdio.h>
#include <stdlib.h>

enum { kTerms = 24 };

typedef struct Matrix {
  double a, b, c, d;
} Matrix;

/* The product, for a GPU and for the CPU. */
static const char kSource[] =
    "struct Matrix { double a, b, c, d; };\n"
    "Matrix combine(Matrix l, Matrix r) {\n"
    "  return {l.a * r.a + l.b * r.c, l.a * r.b + l.b * r.d,\n"
    "          l.c * r.a + l.d * r.c, l.c * r.b + l.d * r.d};\n"
    "}\n";

static void multiply(void* out, const void* left, const void* right) {
  const Matrix l = *(const Matrix*)left;
  const Matrix r = *(const Matrix*)right;
  *(Matrix*)out = (Matrix){l.a * r.a + l.b * r.c, l.a * r.b + l.b * r.d, l.c * r.a + l.d * r.c,
                           l.c * r.b + l.d * r.d};
}

static void check(CUDPPResult result) {
  if (result == CUDPP_SUCCESS) return;
  (void)fprintf(stderr, "cudpp-matrix-products: %s\n", cudppGetLastErrorMessage());
  exit(1);
}

int main(void) {
  Matrix matrices[kTerms];
  for (int k = 0; k < kTerms; ++k) {
    const int term = k == 0 ? 2 : k % 3 == 2 ? 2 * (k + 1) / 3 : 1;
    matrices[k] = (Matrix){term, 1, 1, 0};
  }

  const Matrix one = {1, 0, 0, 1};
  const CUDPPOperatorInfo product = {sizeof product, sizeof one, &one, kSource, multiply};
  CUDPPPlanInfo info = {.size = sizeof info, .algorithm = CUDPP_SCAN, .maxItems = kTerms};
  CUDPPHandle plan = CUDPP_INVALID_HANDLE;
  check(cudppCreateOperator(&info.userOperator, &product));
  check(cudppCreatePlan(&plan, &info));
  check(cudppDestroyOperator(info.userOperator));

  const CUDPPExtent extent = {.size = sizeof extent, .length = kTerms};
  void* items = NULL;
  check(cudppMalloc(&items, sizeof matrices));
  check(cudppMemcpy(items, matrices, sizeof matrices));
  check(cudppRunScan(plan, items, items, NULL, &extent, NULL));
  check(cudppMemcpy(matrices, items, sizeof matrices));
  check(cudppFree(items));
  check(cudppDestroyPlan(plan));

  for (int k = 2; k < kTerms; k += 3)
    printf("%.0f / %.0f = %.15f\n", matrices[k].a, matrices[k].c, matrices[k].a / matrices[k].c);
  const double error = matrices[kTerms - 1].a / matrices[kTerms - 1].c - 2.718281828459045;
  return error * error < 1e-28 ? 0 : 1;
}
