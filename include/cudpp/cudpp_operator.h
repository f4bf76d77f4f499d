/* The caller's own operators, for scans, reduces and the results of runs. A plan takes one as its
 * userOperator, in place of its op and of the types of what it combines. */
#ifndef CUDPP_CUDPP_OPERATOR_H
#define CUDPP_CUDPP_OPERATOR_H

#include "cudpp_plan.h"

#ifdef __cplusplus
extern "C" {
#endif

#define CUDPP_MAX_ITEM_BYTES 32

/* Stores at `out` the combination of two items. The three do not overlap. It is called on several
 * threads at once, and must neither throw nor call this library. */
typedef void (*CUDPPCombine)(void* out, const void* left, const void* right);

/* The combination must be associative, and need not commute. Its left item is the one that comes
 * first, which in a BACKWARD scan is the one at the higher index. */
typedef struct CUDPPOperatorInfo {
  size_t size;          /* sizeof(CUDPPOperatorInfo) */
  size_t itemBytes;     /* From 1 to CUDPP_MAX_ITEM_BYTES. */
  const void* identity; /* On the host: the item that changes no other, on either side of it. */
  /* For plans on a GPU: up to 2^24 bytes of CUDA C++ that define `Item combine(Item, Item)`, where
   * Item is any trivially copyable type of that size. Its functions need no __device__. */
  const char* source;
  CUDPPCombine onCpu; /* For plans on the CPU. Either of these two may be null. */
} CUDPPOperatorInfo;

/* Copies the info, and compiles nothing. An operator serves every device and thread. On failure *op
 * (host) is CUDPP_INVALID_HANDLE.
 *
 * cudppCreatePlan compiles the source with NVRTC, or finds its code in a cache on disk. If it does
 * not compile, cudppGetLastErrorMessage has the compiler's log. On a GPU, an array of items must be
 * aligned to the greatest power of two, up to 16, that divides itemBytes. */
CUDPP_DLL CUDPPResult cudppCreateOperator(CUDPPHandle* op, const CUDPPOperatorInfo* info);

/* The plans that were made with it go on working. */
CUDPP_DLL CUDPPResult cudppDestroyOperator(CUDPPHandle op);

#ifdef __cplusplus
}
#endif

#endif
