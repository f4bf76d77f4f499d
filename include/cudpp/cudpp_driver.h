/* Devices, memory, streams, timers, the caller's own kernels and OpenGL buffers, so that a program
 * needs no CUDA toolkit. All but the last two work on the CPU back end too. Arrays and textures are
 * in cudpp_texture.h, which this includes.
 *
 * A call works on the thread's device: the one of its bound context, or the one that it picked, or
 * else the caller's current CUDA context. With none of those, device 0's primary context is made
 * current. Memory and streams from the CUDA runtime or driver serve as well as those made here.
 *
 * Timers, modules, kernels and OpenGL buffers belong to a context as plans do: a call under another
 * is refused, and destroying succeeds on any thread, even once the context is gone. A handle that a
 * call failed to make is CUDPP_INVALID_HANDLE. Pointers to results are host pointers.
 */
#ifndef CUDPP_CUDPP_DRIVER_H
#define CUDPP_CUDPP_DRIVER_H

#include <stdint.h>

#include "cudpp_ext.h"
#include "cudpp_texture.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Devices are numbered from 0: the GPUs in CUDA's order, and then the CPU. */

typedef enum CUDPPBackend { CUDPP_BACKEND_CPU = 0, CUDPP_BACKEND_CUDA = 1 } CUDPPBackend;

typedef enum CUDPPDeviceAttribute {
  CUDPP_DEVICE_BACKEND = 0, /* A CUDPPBackend. */
  CUDPP_DEVICE_MEMORY_BYTES = 1,
  /* A GPU's peak. For the CPU, the first query measures a copy, which takes a moment. */
  CUDPP_DEVICE_BYTES_PER_SECOND = 2,
  CUDPP_DEVICE_PROCESSORS = 3, /* Multiprocessors, or the CPU back end's threads. */
  /* The rest are 0 for the CPU. */
  CUDPP_DEVICE_COMPUTE_CAPABILITY = 4, /* 90 for 9.0. */
  CUDPP_DEVICE_L2_BYTES = 5,
  CUDPP_DEVICE_MAX_SHARED_BYTES = 6, /* Of one block. */
  CUDPP_DEVICE_MAX_THREADS = 7,      /* Of one block. */
  CUDPP_DEVICE_MAX_THREADS_X = 8,
  CUDPP_DEVICE_MAX_THREADS_Y = 9,
  CUDPP_DEVICE_MAX_THREADS_Z = 10,
  CUDPP_DEVICE_MAX_BLOCKS_X = 11,
  CUDPP_DEVICE_MAX_BLOCKS_Y = 12,
  CUDPP_DEVICE_MAX_BLOCKS_Z = 13
} CUDPPDeviceAttribute;

/* The newest CUDA that the driver supports, such as 12040 for 12.4, or 0 if no GPU is listed. */
CUDPP_DLL CUDPPResult cudppGetDriverVersion(int* version);

/* At least 1. With the environment variable CUDPP_BACKEND set to "cpu", no GPU is listed; with
 * "cuda", having none is an error. */
CUDPP_DLL CUDPPResult cudppGetDeviceCount(int* count);

/* The name is cut to fit `size` bytes, and always ends in a null. 256 are enough. */
CUDPP_DLL CUDPPResult cudppGetDeviceName(int device, char* name, size_t size);

/* Such as "sm_90" or "x86-64", cut like a name. */
CUDPP_DLL CUDPPResult cudppGetDeviceArchitecture(int device, char* name, size_t size);

/* An unknown device or attribute is refused. */
CUDPP_DLL CUDPPResult cudppGetDeviceAttribute(int device, CUDPPDeviceAttribute attribute,
                                              uint64_t* value);

/* Of the GPUs that are Turing or later and open to compute, the first with the most bandwidth. The
 * CPU if there is none. */
CUDPP_DLL CUDPPResult cudppGetFastestDevice(int* device);

/* Picks the thread's device. For a GPU, makes its primary context current, as cudaSetDevice does.
 * Refused while the thread has a context bound. */
CUDPP_DLL CUDPPResult cudppSetDevice(int device);

/* The device that a plan made now, on this thread, would run on; its back end; its name. */
CUDPP_DLL CUDPPResult cudppGetDevice(int* device);
CUDPP_DLL CUDPPResult cudppGetBackend(CUDPPBackend* backend);
CUDPP_DLL CUDPPResult cudppGetCurrentDeviceName(char* name, size_t size);

/* Contexts. Most programs need none of their own. */

/* Makes a new context on any device, and does not bind it. */
CUDPP_DLL CUDPPResult cudppCreateContext(CUDPPHandle* context, int device);

/* Makes a handle to the context that the thread works in now, to bind on other threads or later.
 * The context stays its owner's. */
CUDPP_DLL CUDPPResult cudppAdoptContext(CUDPPHandle* context);

/* The thread works in the context until it unbinds it. Bindings nest, up to 32 deep, and several
 * threads may bind one context. */
CUDPP_DLL CUDPPResult cudppBindContext(CUDPPHandle context);

/* Undoes the thread's latest binding, which must be of this context. */
CUDPP_DLL CUDPPResult cudppUnbindContext(CUDPPHandle context);

/* Refused while any thread has it bound. An adopted context loses only its handle. A created one
 * waits for its work, and is refused while it has memory, streams or adopted handles from here. */
CUDPP_DLL CUDPPResult cudppDestroyContext(CUDPPHandle context);

/* Streams. On the CPU back end every call finishes its work before it returns. */

/* Its work may overlap that of other streams, but keeps its order with the default stream's. On
 * failure *stream is null. */
CUDPP_DLL CUDPPResult cudppCreateStream(CUDPPStream* stream);

/* Queued work still runs, and plans that were set to it keep it. Null is ignored, and a stream from
 * elsewhere is refused. */
CUDPP_DLL CUDPPResult cudppDestroyStream(CUDPPStream stream);

/* Makes the later work of `stream` wait for what is queued on `awaited` now. */
CUDPP_DLL CUDPPResult cudppWaitForStream(CUDPPStream stream, CUDPPStream awaited);

/* Wait for the work queued on one stream, or in the whole context, and report a fault in it. The
 * first is refused during the stream's capture, and the second breaks any capture. */
CUDPP_DLL CUDPPResult cudppSynchronizeStream(CUDPPStream stream);
CUDPP_DLL CUDPPResult cudppSynchronize(void);

/* Stores 1 if a graph is capturing the stream's work, and otherwise 0. */
CUDPP_DLL CUDPPResult cudppIsStreamCapturing(CUDPPStream stream, int* isCapturing);

/* Timers measure on the device, between two points in the queued work. */

/* A new timer is not started. Destroying one is safe with its work queued. */
CUDPP_DLL CUDPPResult cudppCreateTimer(CUDPPHandle* timer);
CUDPP_DLL CUDPPResult cudppDestroyTimer(CUDPPHandle timer);

/* Starting forgets an earlier measurement. Stopping again moves the end. */
CUDPP_DLL CUDPPResult cudppStartTimer(CUDPPHandle timer, CUDPPStream stream);
CUDPP_DLL CUDPPResult cudppStopTimer(CUDPPHandle timer, CUDPPStream stream);

/* Waits for the work before the stop. Refused unless the timer was started and then stopped. */
CUDPP_DLL CUDPPResult cudppGetTimerSeconds(CUDPPHandle timer, double* seconds);

/* Memory is uninitialised and aligned to 256 bytes. For 0 bytes, and on failure, *pointer is null.
 * A copy or fill is refused if it starts in memory from here and would pass its end. */

typedef enum CUDPPMemoryKind {
  CUDPP_MEMORY_DEVICE = 0,
  CUDPP_MEMORY_PINNED = 1, /* Host memory, which copies reach at full speed and without waiting. */
  CUDPP_MEMORY_MAPPED = 2, /* Pinned memory that kernels and plans use through the same pointer. */
  CUDPP_MEMORY_MANAGED = 3 /* Moves to whichever of host and device uses it. */
} CUDPPMemoryKind;

/* The host must wait for queued work on mapped or managed memory before it touches that. */
CUDPP_DLL CUDPPResult cudppAllocate(void** pointer, size_t bytes, CUDPPMemoryKind kind);

/* Allocates device memory. */
CUDPP_DLL CUDPPResult cudppMalloc(void** pointer, size_t bytes);

/* Allocates device memory for rows that start *pitch bytes apart: rowBytes rounded up to 512. */
CUDPP_DLL CUDPPResult cudppMallocPitch(void** pointer, size_t* pitch, size_t rowBytes, size_t rows);

/* Waits for queued work and frees memory of any kind, on any thread. Null is ignored, and a pointer
 * that these functions did not return is refused. */
CUDPP_DLL CUDPPResult cudppFree(void* pointer);

/* Refuses a null pointer, and GPU memory that the host cannot read. The message calls it `name`. It
 * is for wrappers that must read an argument before they pass it on. */
CUDPP_DLL CUDPPResult cudppCheckOnHost(const void* pointer, const char* name);

/* Queues the writing of n copies of *item (host), of 1 to 1024 bytes. `to` is memory of any of the
 * four kinds. */
CUDPP_DLL CUDPPResult cudppFill(void* to, const void* item, size_t itemBytes, size_t n,
                                CUDPPStream stream);

/* Copies in any direction, after the work queued so far. Ranges that overlap are refused, unless
 * they are the same. A host range is ready to read or to reuse on return. */
CUDPP_DLL CUDPPResult cudppMemcpy(void* to, const void* from, size_t bytes);

/* The same for rows of rowBytes. A pitch counts bytes, from rowBytes up to 2^31 - 1. Padding
 * between rows is untouched. Within a GPU, the driver may fail a pitch that is no multiple of 512.
 */
CUDPP_DLL CUDPPResult cudppMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch,
                                    size_t rowBytes, size_t rows);

/* Queue those copies. Leave a host range alone until the stream has been waited for. If it is not
 * pinned, the call itself may wait. */
CUDPP_DLL CUDPPResult cudppMemcpyAsync(void* to, const void* from, size_t bytes,
                                       CUDPPStream stream);
CUDPP_DLL CUDPPResult cudppMemcpy2DAsync(void* to, size_t toPitch, const void* from,
                                         size_t fromPitch, size_t rowBytes, size_t rows,
                                         CUDPPStream stream);

/* The caller's own kernels. The CPU back end refuses to load them. */

typedef enum CUDPPKernelAttribute {
  CUDPP_KERNEL_MAX_THREADS = 0,  /* Of one block. */
  CUDPP_KERNEL_REGISTERS = 1,    /* Of one thread. */
  CUDPP_KERNEL_LOCAL_BYTES = 2,  /* Of one thread. */
  CUDPP_KERNEL_SHARED_BYTES = 3, /* Those that it declares, without a launch's. */
  CUDPP_KERNEL_CONSTANT_BYTES = 4,
  CUDPP_KERNEL_COMPUTE_CAPABILITY = 5 /* Of its machine code. */
} CUDPPKernelAttribute;

typedef struct CUDPPDim3 {
  unsigned int x, y, z;
} CUDPPDim3;

/* Where an argument of a kernel is in host memory, and its size: {&count, sizeof count}. */
typedef struct CUDPPArgument {
  const void* value;
  size_t bytes;
} CUDPPArgument;

/* Load PTX, a cubin or a fatbin of up to 2^30 bytes. PTX needs no final null. If the code does not
 * compile, cudppGetLastErrorMessage has the compiler's log. On Windows a path is UTF-8. */
CUDPP_DLL CUDPPResult cudppLoadModule(CUDPPHandle* module, const void* image, size_t bytes);
CUDPP_DLL CUDPPResult cudppLoadModuleFile(CUDPPHandle* module, const char* path);

/* Compiles up to 2^24 bytes of CUDA C++ for the thread's GPU with NVRTC, or finds its code in a
 * cache on disk. The log calls it `name`, or with a null "source". `options` are NVRTC's, such as
 * "-DWIDTH=4". If it does not compile, cudppGetLastErrorMessage has the log. */
CUDPP_DLL CUDPPResult cudppCompileModule(CUDPPHandle* module, const char* source, const char* name,
                                         const char* const* options, size_t count);

/* Stores in *log the compiler's warnings, which last as long as the module. It is empty if there
 * were none, or if the module was not compiled from source. */
CUDPP_DLL CUDPPResult cudppGetModuleLog(CUDPPHandle module, const char** log);

/* Waits for queued work. The module's kernels and globals go with it. */
CUDPP_DLL CUDPPResult cudppDestroyModule(CUDPPHandle module);

/* Finds a __device__ or __constant__ variable. Either result may be left out with a null. */
CUDPP_DLL CUDPPResult cudppGetGlobal(CUDPPHandle module, const char* name, void** pointer,
                                     size_t* bytes);

/* The name is the one in the PTX, so declare a C++ kernel extern "C". The handle is not destroyed
 * by itself, and a name always gives the same one. */
CUDPP_DLL CUDPPResult cudppGetKernel(CUDPPHandle module, const char* name, CUDPPHandle* kernel);

/* An unknown attribute is refused. */
CUDPP_DLL CUDPPResult cudppGetKernelAttribute(CUDPPHandle kernel, CUDPPKernelAttribute attribute,
                                              uint64_t* value);

/* Queues a grid of blocks, each with sharedBytes of dynamic shared memory. With no blocks it does
 * nothing. The arguments are copied; from CUDA 12.4's driver on, a wrong count or size is refused.
 * Several threads may launch one kernel at once. */
CUDPP_DLL CUDPPResult cudppLaunchKernel(CUDPPHandle kernel, CUDPPDim3 blocks, CUDPPDim3 threads,
                                        size_t sharedBytes, const CUDPPArgument* arguments,
                                        size_t count, CUDPPStream stream);

/* OpenGL buffers. Their OpenGL context is current on the thread for each of these calls, and is on
 * the same GPU. The CPU back end refuses to register them. */

/* `name` is from glGenBuffers, and has storage. Register again after glBufferData replaces that. */
CUDPP_DLL CUDPPResult cudppRegisterGLBuffer(CUDPPHandle* buffer, unsigned int name);

/* Unmaps it first if it is mapped. */
CUDPP_DLL CUDPPResult cudppUnregisterGLBuffer(CUDPPHandle buffer);

/* Lends the contents as device memory, to the stream's work after OpenGL's. The pointer may differ
 * each time, and `bytes` may be null. OpenGL must not use the buffer while it is mapped. */
CUDPP_DLL CUDPPResult cudppMapGLBuffer(CUDPPHandle buffer, void** pointer, size_t* bytes,
                                       CUDPPStream stream);

/* Gives the buffer back to OpenGL, whose later work follows the stream's. */
CUDPP_DLL CUDPPResult cudppUnmapGLBuffer(CUDPPHandle buffer, CUDPPStream stream);

#ifdef __cplusplus
}
#endif

#endif
