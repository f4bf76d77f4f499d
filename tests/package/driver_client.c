/* A CUDPP 1.1 client that makes, destroys and remakes a context of its own with the CUDA driver. */
#include <cuda.h>
#include <stdio.h>
#include <stdlib.h>

#include "cudpp.h"

enum { N = 3000000 };

static void expect(int holds, int line) {
  if (holds) return;
  printf("Line %d failed.\n", line);
  exit(EXIT_FAILURE);
}
#define EXPECT(condition) expect(condition, __LINE__)
#define OK(call) EXPECT((call) == 0)

static unsigned words[N], seen[N];

static void* allocate(size_t bytes) {
  CUdeviceptr address = 0;
  OK(cuMemAlloc(&address, bytes));
  return (void*)address; /* NOLINT(performance-no-int-to-ptr) */
}

static void download(void* to, const void* from, size_t bytes) {
  OK(cuMemcpyDtoH(to, (CUdeviceptr)from, bytes));
}

static CUDPPHandle plan(CUDPPAlgorithm algorithm, unsigned options) {
  const CUDPPConfiguration config = {algorithm, CUDPP_ADD, CUDPP_UINT, options};
  CUDPPHandle handle = 0;
  OK(cudppPlan(&handle, config, N, 1, 0));
  return handle;
}

static int compare(const void* left, const void* right) {
  const unsigned first = *(const unsigned*)left;
  const unsigned second = *(const unsigned*)right;
  return (first > second) - (first < second);
}

static void check_rand_and_sort(unsigned* keys) {
  OK(cudppRand(plan(CUDPP_RAND_MD5, 0), keys, N));
  download(words, keys, sizeof words);
  qsort(words, N, sizeof *words, compare);
  OK(cudppSort(plan(CUDPP_SORT_RADIX, CUDPP_OPTION_KEYS_ONLY), keys, NULL, 32, N));
  download(seen, keys, sizeof seen);
  for (size_t i = 0; i < N; ++i) EXPECT(seen[i] == words[i]);
  EXPECT(words[0] < words[N - 1]);
}

static void check_scans_and_compact(const unsigned* keys, unsigned* out) {
  enum { SEGMENT = 1000 };
  unsigned* flags = allocate(sizeof seen);
  size_t* count = allocate(sizeof *count);
  for (size_t i = 0; i < N; ++i) seen[i] = i % SEGMENT == 0;
  OK(cuMemcpyHtoD((CUdeviceptr)flags, seen, sizeof seen));

  OK(cudppScan(plan(CUDPP_SCAN, 0), out, keys, N));
  download(seen, out, sizeof seen);
  for (size_t i = 0; i < N; ++i) EXPECT(seen[i] == words[i] + (i > 0 ? seen[i - 1] : 0));

  OK(cudppSegmentedScan(plan(CUDPP_SEGMENTED_SCAN, 0), out, keys, flags, N));
  download(seen, out, sizeof seen);
  for (size_t i = 0; i < N; ++i) EXPECT(seen[i] == words[i] + (i % SEGMENT ? seen[i - 1] : 0));

  size_t kept = 0;
  OK(cudppCompact(plan(CUDPP_COMPACT, 0), out, count, keys, flags, N));
  download(&kept, count, sizeof kept);
  download(seen, out, sizeof seen);
  EXPECT(kept == N / SEGMENT);
  for (size_t i = 0; i < kept; ++i) EXPECT(seen[i] == words[i * SEGMENT]);
}

static void check_product(unsigned* y, const unsigned* x) {
  const CUDPPConfiguration config = {CUDPP_SPMVMULT, CUDPP_ADD, CUDPP_UINT, 0};
  const unsigned values[] = {2, 3};
  const unsigned columns[] = {5, N - 1};
  const unsigned row_start = 0;
  CUDPPHandle matrix = 0;
  OK(cudppSparseMatrix(&matrix, config, 2, 1, values, &row_start, columns));
  download(&seen[0], y, sizeof *y);
  OK(cudppSparseMatrixVectorMultiply(matrix, y, x));
  download(&seen[1], y, sizeof *y);
  EXPECT(seen[1] == seen[0] + 2 * words[5] + 3 * words[N - 1]);
}

int main(void) {
  OK(cuInit(0));
  for (int round = 0; round < 2; ++round) {
    CUcontext context = NULL;
#if CUDA_VERSION >= 13000
    OK(cuCtxCreate(&context, NULL, 0, 0));
#else
    OK(cuCtxCreate(&context, 0, 0));
#endif
    unsigned* keys = allocate(sizeof words);
    unsigned* out = allocate(sizeof words);
    check_rand_and_sort(keys);
    check_scans_and_compact(keys, out);
    check_product(out, keys);
    const CUDPPHandle late = plan(CUDPP_SCAN, 0);
    OK(cuCtxDestroy(context));
    OK(cudppDestroyPlan(late));
  }
  puts("All right.");
  return 0;
}
