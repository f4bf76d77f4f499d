/* Arrays, which only textures, surfaces and copies can reach; those textures and surfaces; and
 * OpenGL's textures as arrays. The CPU back end refuses to make any of them.
 *
 * They belong to a context as modules do, and destroying one waits for queued work. Each struct
 * here is in host memory and starts with its own size. Zeros are its defaults. */
#ifndef CUDPP_CUDPP_TEXTURE_H
#define CUDPP_CUDPP_TEXTURE_H

#include <stdint.h>

#include "cudpp_plan.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct CUDPPArrayInfo {
  size_t size;           /* sizeof(CUDPPArrayInfo) */
  size_t width;          /* In texels. */
  size_t height;         /* 0 for one dimension. */
  size_t depth;          /* 0 for fewer than three. */
  size_t layers;         /* 0 unless it is layered, which an array of three dimensions cannot be. */
  size_t levels;         /* Of a mipmap, each half the size of the one before. 1 by default. */
  CUDPPType channelType; /* An integer of up to 32 bits, FLOAT16 or FLOAT32. */
  int channels;          /* Of a texel: 1, 2 or 4. 1 by default. */
} CUDPPArrayInfo;

/* A box in one level of an array, in texels. For layers, z and depth count those. An extent of 0
 * reaches to the end. A null pointer stands for all of level 0. */
typedef struct CUDPPArrayPart {
  size_t size; /* sizeof(CUDPPArrayPart) */
  size_t level;
  size_t x, y, z;
  size_t width, height, depth;
} CUDPPArrayPart;

/* Its texels are uninitialised, in every level. */
CUDPP_DLL CUDPPResult cudppCreateArray(CUDPPHandle* array, const CUDPPArrayInfo* info);

/* Its memory stays until its textures and surfaces are destroyed too. */
CUDPP_DLL CUDPPResult cudppDestroyArray(CUDPPHandle array);

/* Fills in *info, whose size must be set. */
CUDPP_DLL CUDPPResult cudppGetArrayInfo(CUDPPHandle array, CUDPPArrayInfo* info);

/* Queue a copy from or to memory of any kind, as cudppMemcpyAsync does. There the part's rows lie
 * `pitch` bytes apart, through all its layers or its depth. With 0 they are packed. */
CUDPP_DLL CUDPPResult cudppCopyToArray(CUDPPHandle array, const CUDPPArrayPart* part,
                                       const void* from, size_t pitch, CUDPPStream stream);
CUDPP_DLL CUDPPResult cudppCopyFromArray(void* to, size_t pitch, CUDPPHandle array,
                                         const CUDPPArrayPart* part, CUDPPStream stream);

/* Queues a copy between two parts that do not overlap, and have the same extents and size of
 * texel. */
CUDPP_DLL CUDPPResult cudppCopyArray(CUDPPHandle to, const CUDPPArrayPart* toPart, CUDPPHandle from,
                                     const CUDPPArrayPart* fromPart, CUDPPStream stream);

/* LINEAR needs reads that give floats. */
typedef enum CUDPPFilter { CUDPP_FILTER_NEAREST = 0, CUDPP_FILTER_LINEAR = 1201 } CUDPPFilter;

/* What a read outside the array gives. WRAP and MIRROR need normalised coordinates. */
typedef enum CUDPPAddressing {
  CUDPP_ADDRESS_CLAMP = 0,
  CUDPP_ADDRESS_BORDER = 1301,
  CUDPP_ADDRESS_WRAP = 1302,
  CUDPP_ADDRESS_MIRROR = 1303
} CUDPPAddressing;

/* Normalised ones run from 0 to 1. An array of several levels needs them. */
typedef enum CUDPPCoordinates {
  CUDPP_COORDINATES_TEXELS = 0,
  CUDPP_COORDINATES_NORMALIZED = 1401
} CUDPPCoordinates;

/* Normalised reads turn integers of 8 or 16 bits into floats from 0 to 1, or if signed from -1. */
typedef enum CUDPPReads { CUDPP_READS_AS_STORED = 0, CUDPP_READS_NORMALIZED = 1501 } CUDPPReads;

typedef struct CUDPPTextureInfo {
  size_t size;             /* sizeof(CUDPPTextureInfo) */
  CUDPPFilter filter;      /* Between texels. */
  CUDPPFilter levelFilter; /* Between levels. */
  CUDPPAddressing addressX, addressY, addressZ;
  CUDPPCoordinates coordinates;
  CUDPPReads reads;
  float levelBias; /* Added to the level that a read asks for. */
  float border[4]; /* The channels outside the array, for BORDER and reads that give floats. */
} CUDPPTextureInfo;

/* Kernels read an array through a texture. A null info stands for all the defaults. */
CUDPP_DLL CUDPPResult cudppCreateTexture(CUDPPHandle* texture, CUDPPHandle array,
                                         const CUDPPTextureInfo* info);
CUDPP_DLL CUDPPResult cudppDestroyTexture(CUDPPHandle texture);

/* They read and write one of its levels through a surface. */
CUDPP_DLL CUDPPResult cudppCreateSurface(CUDPPHandle* surface, CUDPPHandle array, size_t level);
CUDPP_DLL CUDPPResult cudppDestroySurface(CUDPPHandle surface);

/* What to pass for a kernel's cudaTextureObject_t or cudaSurfaceObject_t. */
CUDPP_DLL CUDPPResult cudppGetTextureObject(CUDPPHandle texture, uint64_t* object);
CUDPP_DLL CUDPPResult cudppGetSurfaceObject(CUDPPHandle surface, uint64_t* object);

/* OpenGL textures, which keep the rules of OpenGL buffers in cudpp_driver.h. `target` is
 * GL_TEXTURE_2D, GL_TEXTURE_RECTANGLE, GL_TEXTURE_2D_ARRAY or GL_TEXTURE_3D. */
CUDPP_DLL CUDPPResult cudppRegisterGLTexture(CUDPPHandle* texture, unsigned int name,
                                             unsigned int target);
CUDPP_DLL CUDPPResult cudppUnregisterGLTexture(CUDPPHandle texture);

/* Lends it as an array, whose handle lasts until it is unmapped. From then on, textures and
 * surfaces over that array can only be destroyed. */
CUDPP_DLL CUDPPResult cudppMapGLTexture(CUDPPHandle texture, CUDPPHandle* array,
                                        CUDPPStream stream);
CUDPP_DLL CUDPPResult cudppUnmapGLTexture(CUDPPHandle texture, CUDPPStream stream);

#ifdef __cplusplus
}
#endif

#endif
