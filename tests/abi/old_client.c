/* A client as CUDPP 1.1 knew them, for C99 and C++98. It pins the ABI, and makes one call. */
#include "cudpp.h"

#include <cudpp/cudpp_driver.h>

#include "pins.h"

int main(void) {
  const CUDPPConfiguration config = {CUDPP_SCAN, CUDPP_MAX, CUDPP_INT, CUDPP_OPTION_BACKWARD};
  int items[3] = {1, 5, 2};
  CUDPPHandle plan = 0;
  void* device = NULL;
  if (cudppPlan(&plan, config, 3, 1, 0) || cudppMalloc(&device, sizeof items) ||
      cudppMemcpy(device, items, sizeof items) || cudppScan(plan, device, device, 3) ||
      cudppMemcpy(items, device, sizeof items) || cudppFree(device) || cudppDestroyPlan(plan)) {
    return 1;
  }
  return items[0] == 5 && items[1] == 5 && items[2] == 2 ? 0 : 2;
}
