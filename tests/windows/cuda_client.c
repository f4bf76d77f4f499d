/* Plans with old_driver.c loaded, and prints the outcome. */
#include <stdio.h>
#include <windows.h>

#include "cudpp/cudpp_ext.h"

int main(void) {
  const CUDPPConfiguration config = {CUDPP_SCAN, CUDPP_ADD, CUDPP_INT, 0};
  CUDPPHandle plan;
  if (LoadLibraryA("driver\\nvcuda.dll") == NULL) return 1;
  const CUDPPResult result = cudppPlan(&plan, config, 10, 1, 0);
  printf("%d %s\n", result, cudppGetLastErrorMessage());
  return 0;
}
