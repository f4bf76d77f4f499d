/* Runs of equal keys, histograms and scatter, with plans from cudppCreatePlan. All three cover a
 * whole array. */
#ifndef CUDPP_CUDPP_GROUPS_H
#define CUDPP_CUDPP_GROUPS_H

#include "cudpp_plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/* In device memory. Any may be null. Those with an item for each run need room for as many runs as
 * there can be, and are untouched past those that there are. */
typedef struct CUDPPRunOutputs {
  size_t size;      /* sizeof(CUDPPRunOutputs) */
  void* keysOut;    /* The first key of each run. */
  void* offsets;    /* Where each starts, and then the number of keys; of the plan's offsetType. */
  void* lengths;    /* Of the plan's indexType. */
  void* runNumbers; /* For each key, counting from 0; of the plan's indexType. */
  void* results;    /* The values of each run, combined by the plan's op. */
  size_t* count;    /* The number of runs. */
} CUDPPRunOutputs;

/* Finds the runs of equal adjacent keys. NaNs equal each other here, and -0 equals +0. The offsets
 * and the count can serve as the offsets and deviceRows of a later call's extent.
 *
 * The plan is CUDPP_RUNS, and uses itemType for the keys, indexType and offsetType. For results it
 * needs a valueType, which may be any type, and uses op and resultType as a reduce does. `values`
 * is read only for results. */
CUDPP_DLL CUDPPResult cudppRunRuns(CUDPPHandle plan, const CUDPPRunOutputs* out, const void* keys,
                                   const void* values, const CUDPPExtent* extent,
                                   const CUDPPCallInfo* call);

/* Counts the items in each of `bins` bins, or adds up their weights. `range` (host) is two numbers,
 * between which the bins are even, as in NumPy: each has its lower edge, and the last its upper
 * edge too. With a null range the items are integers, and each is the number of its own bin. An
 * item that is in no bin, such as a NaN, is left out.
 *
 * The plan is CUDPP_HISTOGRAM, and uses itemType and maxBins. Weights need a valueType of 32 or 64
 * bits. Counts and integer weights give sums of resultType, an integer of 32 or 64 bits that is
 * INT64 by default, and may wrap. Float weights give sums of their own type, which repeat bit for
 * bit. */
CUDPP_DLL CUDPPResult cudppRunHistogram(CUDPPHandle plan, void* sums, const void* in,
                                        const void* weights, size_t bins, const double* range,
                                        const CUDPPExtent* extent, const CUDPPCallInfo* call);

/* The same for a range and at least one bin. It also writes the bins + 1 edges that it counted
 * between: as FLOAT32 for floats of up to 32 bits, and as FLOAT64 for other items. */
CUDPP_DLL CUDPPResult cudppRunHistogramWithEdges(CUDPPHandle plan, void* sums, void* edges,
                                                 const void* in, const void* weights, size_t bins,
                                                 const double* range, const CUDPPExtent* extent,
                                                 const CUDPPCallInfo* call);

/* out[indices[i]] = in[i], for records of 1 to 2^30 bytes and any alignment. An index that is
 * negative, or is not below outRecords, is skipped. A record that several indices name is
 * unspecified, and one that none names is untouched.
 *
 * The plan is CUDPP_SCATTER, and uses indexType but no itemType. */
CUDPP_DLL CUDPPResult cudppRunScatter(CUDPPHandle plan, void* out, size_t outRecords,
                                      const void* in, size_t recordBytes, const void* indices,
                                      const CUDPPExtent* extent, const CUDPPCallInfo* call);

#ifdef __cplusplus
}
#endif

#endif
