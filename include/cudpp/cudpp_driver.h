/* Memory for the primitives, so that one program runs on both back ends with no CUDA toolkit.
 *
 * On the GPU these work in the caller's current context or, if there is none, make device 0's
 * primary context current. Memory from cudaMalloc or cuMemAlloc serves the primitives as well.
 */
#ifndef CUDPP_CUDPP_DRIVER_H
#define CUDPP_CUDPP_DRIVER_H

#include "cudpp.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CUDPPBackend { CUDPP_BACKEND_CPU = 0, CUDPP_BACKEND_CUDA = 1 } CUDPPBackend;

/* The back end of this process: CUDA if there is a driver and a device, and otherwise the CPU.
 * The environment variable CUDPP_BACKEND, "cuda" or "cpu", forces one. */
CUDPP_DLL CUDPPResult cudppGetBackend(CUDPPBackend* backend);

/* Names the device that a plan made now would run on. The name is cut to fit `size` bytes, and
 * always ends in a null. */
CUDPP_DLL CUDPPResult cudppGetCurrentDeviceName(char* name, size_t size);

/* Allocates uninitialised device memory, aligned to 256 bytes. For 0 bytes, and on failure,
 * *pointer is null. */
CUDPP_DLL CUDPPResult cudppMalloc(void** pointer, size_t bytes);

/* Waits for queued work and frees memory from cudppMalloc. Null is ignored, and any other pointer
 * is refused. */
CUDPP_DLL CUDPPResult cudppFree(void* pointer);

/* Copies in any direction, after the work queued so far. The ranges do not overlap. A host range is
 * ready to read or to reuse on return. */
CUDPP_DLL CUDPPResult cudppMemcpy(void* to, const void* from, size_t bytes);

/* Waits for the work queued in the current context, and reports a fault in it. */
CUDPP_DLL CUDPPResult cudppSynchronize(void);

#ifdef __cplusplus
}
#endif

#endif
