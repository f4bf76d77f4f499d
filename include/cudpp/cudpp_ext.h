/* Additions to the CUDPP 1.1 interface: more calls for its plans here, and cudppCreatePlan and its
 * calls in the headers that this one includes. */
#ifndef CUDPP_CUDPP_EXT_H
#define CUDPP_CUDPP_EXT_H

#include <stdint.h>

#include "cudpp.h"
#include "cudpp_compact.h"
#include "cudpp_groups.h"
#include "cudpp_hash_table.h"
#include "cudpp_matrix.h"
#include "cudpp_operator.h"
#include "cudpp_plan.h"
#include "cudpp_scan.h"
#include "cudpp_search.h"
#include "cudpp_sort.h"
#include "cudpp_suffix_array.h"
#include "cudpp_top_k.h"
#include "cudpp_tridiagonal.h"

#ifdef __cplusplus
extern "C" {
#endif

/* This header's version: 10000 * major + 100 * minor + patch. */
#define CUDPP_VERSION 200

/* The same of the library that is running. */
CUDPP_DLL int cudppGetVersion(void);

/* A fixed description of a result code. Never null. */
CUDPP_DLL const char* cudppGetErrorString(CUDPPResult result);

/* Why this thread's latest failed call failed, such as "cudppScan: n = 5000 exceeds the plan's
 * 4096". Empty if none has. The text lasts until the thread's next failure or its end. */
CUDPP_DLL const char* cudppGetLastErrorMessage(void);

typedef enum CUDPPComparison {
  CUDPP_LESS = 0,
  CUDPP_LESS_EQUAL = 1,
  CUDPP_EQUAL = 2,
  CUDPP_NOT_EQUAL = 3,
  CUDPP_GREATER_EQUAL = 4,
  CUDPP_GREATER = 5
} CUDPPComparison;

/* Like cudppCompact, and with the same plan, but keeps each item for which `item comparison
 * *constant` holds. The constant (host) has the plan's type, and floats compare as in C. */
CUDPP_DLL CUDPPResult cudppCompactIf(CUDPPHandle plan, void* out, size_t* count, const void* in,
                                     CUDPPComparison comparison, const void* constant, size_t n);

typedef enum CUDPPSortOrder { CUDPP_ASCENDING = 0, CUDPP_DESCENDING = 1 } CUDPPSortOrder;

/* Like cudppSort, and with any sort plan, but by exactly the bits from beginBit up to, and not
 * including, endBit. They are bits of the key's ordered form, as keybits are. Ties keep their order
 * in both directions. valueBytes is 4, 8, or 0 for keys alone, whatever the plan's options. The
 * first call with wider values than the plan has room for allocates that room, even with n = 0. */
CUDPP_DLL CUDPPResult cudppSortBits(CUDPPHandle plan, void* keys, void* values, size_t valueBytes,
                                    int beginBit, int endBit, CUDPPSortOrder order, size_t n);

/* y = *alpha A x + *beta y. Both constants (host) have the matrix's type. With a beta of 0, y is
 * never read, and with an alpha of 0, neither is x. */
CUDPP_DLL CUDPPResult cudppSparseMatrixVectorMultiplyScaled(CUDPPHandle matrix, void* y,
                                                            const void* x, const void* alpha,
                                                            const void* beta);

/* Like cudppSparseMatrix, but the matrix takes cudppSparseMatrixSetValues. On a GPU that costs
 * 4 more bytes a nonzero. nnz must be below 2^32. */
CUDPP_DLL CUDPPResult cudppUpdatableSparseMatrix(CUDPPHandle* matrix, CUDPPConfiguration config,
                                                 size_t nnz, size_t rows, const void* A,
                                                 const unsigned int* rowStart,
                                                 const unsigned int* column);

/* Replaces all nnz values, which come in the order that they had when the matrix was made. A may be
 * in device or host memory; from the host, the call takes a device copy of it and waits, and so
 * cannot be captured. */
CUDPP_DLL CUDPPResult cudppSparseMatrixSetValues(CUDPPHandle matrix, const void* A);

/* Writes one line on the layout that was chosen for a matrix to text (host), cut to fit `size`
 * bytes with its terminator. 256 are enough. It is for people: the wording may change. */
CUDPP_DLL CUDPPResult cudppSparseMatrixGetLayout(CUDPPHandle matrix, char* text, size_t size);

/* The bytes of device memory that a matrix holds, stored in *bytes (host). */
CUDPP_DLL CUDPPResult cudppSparseMatrixGetBytes(CUDPPHandle matrix, size_t* bytes);

/* out[i] = *first + i * *step, with a CUDPP_SEQUENCE plan of any n. Both constants (host) have the
 * plan's type. Integers wrap; floats are computed in double and then rounded. */
CUDPP_DLL CUDPPResult cudppSequence(CUDPPHandle plan, void* out, const void* first,
                                    const void* step, size_t n);

/* Copies record indices[i] of `in` to record i of `out`, for n records of up to 2^30 bytes and any
 * alignment. An index that is negative, or not below inRecords, leaves its output untouched.
 * The plan is CUDPP_GATHER, of any n; its datatype is the indices': an integer of 4 or 8 bytes. */
CUDPP_DLL CUDPPResult cudppGather(CUDPPHandle plan, void* out, const void* in, size_t inRecords,
                                  size_t recordBytes, const void* indices, size_t n);

/* Makes the next cudppRand call of a CUDPP_RAND_PHILOX plan start `offset` items into the stream.
 */
CUDPP_DLL CUDPPResult cudppRandOffset(CUDPPHandle plan, uint64_t offset);

/* Counts on the device.
 *
 * These are the calls of the same names, but read *n from device memory when their work runs, and
 * take the plan's n if it is more. Arrays have room for the plan's n items, and those past the
 * count are untouched. No output overlaps *n, except that a compact's count or a reduce's out may
 * be n. Floats are grouped as for the plan's n, so their last bits may differ from the plain
 * call's. */

/* Scans one row, whatever the plan's rows. */
CUDPP_DLL CUDPPResult cudppScanIndirect(CUDPPHandle plan, void* out, const void* in,
                                        const size_t* n);

/* Flags past the count are not read. */
CUDPP_DLL CUDPPResult cudppSegmentedScanIndirect(CUDPPHandle plan, void* out, const void* in,
                                                 const unsigned int* flags, const size_t* n);

/* Both store the number kept in *count, which is 0 if *n is. */
CUDPP_DLL CUDPPResult cudppCompactIndirect(CUDPPHandle plan, void* out, size_t* count,
                                           const void* in, const unsigned int* valid,
                                           const size_t* n);
CUDPP_DLL CUDPPResult cudppCompactIfIndirect(CUDPPHandle plan, void* out, size_t* count,
                                             const void* in, CUDPPComparison comparison,
                                             const void* constant, const size_t* n);

/* Stores the identity if *n is 0. */
CUDPP_DLL CUDPPResult cudppReduceIndirect(CUDPPHandle plan, void* out, const void* in,
                                          const size_t* n);

/* Makes room for wider values as cudppSortBits does. */
CUDPP_DLL CUDPPResult cudppSortBitsIndirect(CUDPPHandle plan, void* keys, void* values,
                                            size_t valueBytes, int beginBit, int endBit,
                                            CUDPPSortOrder order, const size_t* n);

#ifdef __cplusplus
}
#endif

#endif
