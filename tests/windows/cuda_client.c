/* Plans with old_driver.c loaded, and prints the outcome. */
#include <stdio.h>
#include <windows.h>

#include "cudpp/cudpp_ext.h"

int main(void) {
  const CUDPPConfiguration config = {CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0};
  CUDPPHandle plan;
#ifdef _WIN64
  if (LoadLibraryA("driver\\nvcuda.dll") == NULL) return 1;
#else
  int item = 0;
  if (cudppPlan(&plan, config, 1, 1, 0) != CUDPP_SUCCESS) return 1;
  if (LoadLibraryA("driver\\nvcuda.dll") == NULL) return 1;
  if (cudppScan(plan, &item, &item, 1) != CUDPP_ERROR_UNKNOWN) return 1;
#endif
  const CUDPPResult result = cudppPlan(&plan, config, 1, 1, 0);
  printf("%d %s\n", result, cudppGetLastErrorMessage());
  return 0;
}
