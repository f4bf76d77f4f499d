/* Plans from cudppCreatePlan, and what every plan has: a stream and scratch.
 *
 * These plans follow NumPy's rules for numbers, and each runs through one cudppRun function. They
 * do not work with the calls of cudppPlan's plans, nor those plans with theirs. cudppDestroyPlan
 * destroys both kinds.
 *
 * Each struct here is in host memory and starts with its own size, so that it can grow. Fill it
 * with zeros, which are the defaults, and then set what you need. A field that the plan has no use
 * for must stay zero. The enums' values lie apart, so that one in the wrong field is refused. */
#ifndef CUDPP_CUDPP_PLAN_H
#define CUDPP_CUDPP_PLAN_H

#include "cudpp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The same type as cudaStream_t and CUstream. Null is the legacy default stream. */
typedef struct CUstream_st* CUDPPStream;

typedef enum CUDPPType {
  CUDPP_TYPE_DEFAULT = 0,
  CUDPP_INT8 = 101,
  CUDPP_INT16 = 102,
  CUDPP_INT32 = 103,
  CUDPP_INT64 = 104,
  CUDPP_UINT8 = 105, /* Also for bools. */
  CUDPP_UINT16 = 106,
  CUDPP_UINT32 = 107,
  CUDPP_UINT64 = 108,
  CUDPP_FLOAT16 = 109, /* These two are added and multiplied as FLOAT32. */
  CUDPP_BFLOAT16 = 110,
  CUDPP_FLOAT32 = 111,
  CUDPP_FLOAT64 = 112
} CUDPPType;

/* What a plan's calls cover, and so which fields of a CUDPPExtent they use. */
typedef enum CUDPPShape {
  CUDPP_SHAPE_WHOLE = 0,
  CUDPP_SHAPE_ROWS = 201,
  CUDPP_SHAPE_AXIS = 202,    /* Down the columns of matrices. */
  CUDPP_SHAPE_SEGMENTS = 203 /* Of any lengths, which offsets give. */
} CUDPPShape;

typedef enum CUDPPDirection {
  CUDPP_DIRECTION_FORWARD = 0,
  CUDPP_DIRECTION_BACKWARD = 303
} CUDPPDirection;

typedef enum CUDPPScanMode { CUDPP_MODE_INCLUSIVE = 0, CUDPP_MODE_EXCLUSIVE = 412 } CUDPPScanMode;

/* Which items a compact keeps: those with a nonzero flag, or those that compare so with a constant.
 */
typedef enum CUDPPKeep {
  CUDPP_KEEP_FLAGGED = 0,
  CUDPP_KEEP_LESS = 501,
  CUDPP_KEEP_LESS_EQUAL = 502,
  CUDPP_KEEP_EQUAL = 503,
  CUDPP_KEEP_NOT_EQUAL = 504,
  CUDPP_KEEP_GREATER_EQUAL = 505,
  CUDPP_KEEP_GREATER = 506
} CUDPPKeep;

/* The smallest key comes first by default. Top-k has no default, since libraries disagree on it. */
typedef enum CUDPPOrder {
  CUDPP_ORDER_DEFAULT = 0,
  CUDPP_SMALLEST_FIRST = 801,
  CUDPP_LARGEST_FIRST = 802
} CUDPPOrder;

typedef enum CUDPPKeyOrder {
  CUDPP_BY_VALUE = 0, /* -0 ties with +0. NaNs tie, and are greater than all numbers. */
  CUDPP_BY_BITS = 901 /* As cudppSortBits orders keys. */
} CUDPPKeyOrder;

/* What every call of a plan will keep to. */
typedef enum CUDPPPromise {
  CUDPP_NO_PROMISE = 0,
  CUDPP_SORTED_QUERIES = 1101, /* For a search. */
  CUDPP_WITH_KEY_OUTPUT = 1102 /* For an argsort. */
} CUDPPPromise;

/* Where a search places a query among the keys that tie with it: before them, or after them. */
typedef enum CUDPPSide { CUDPP_LOWER_BOUND = 0, CUDPP_UPPER_BOUND = 1001 } CUDPPSide;

/* Where a plan runs. One thread may use plans of both places, whatever device it has picked. */
typedef enum CUDPPPlace {
  CUDPP_PLACE_DEFAULT = 0, /* On the thread's device, as cudppPlan chooses. */
  CUDPP_PLACE_CPU = 601,   /* On host memory. It does not start CUDA. */
  CUDPP_PLACE_GPU = 602    /* In the current CUDA context. Refused if there is no GPU. */
} CUDPPPlace;

/* Each call lends a plan that borrows its memory, in a CUDPPCallInfo. */
typedef enum CUDPPScratch {
  CUDPP_SCRATCH_OWNED = 0,
  CUDPP_SCRATCH_BORROWED = 701,       /* The plan holds none. */
  CUDPP_SCRATCH_MOSTLY_BORROWED = 702 /* It holds up to 64 KiB, which makes short calls quicker. */
} CUDPPScratch;

typedef struct CUDPPPlanInfo {
  size_t size;              /* sizeof(CUDPPPlanInfo) */
  CUDPPAlgorithm algorithm; /* Each cudppRun function names its own. */
  CUDPPType itemType;       /* It has no default. */
  /* itemType by default. Sums and products may widen: integers to 64 bits, and 16-bit floats to
   * FLOAT32. */
  CUDPPType resultType;
  CUDPPType valueType;  /* Of what goes with each key. */
  CUDPPType indexType;  /* An integer of 32 or 64 bits; INT64 by default, but none for a sort. */
  CUDPPType offsetType; /* An integer of 32 or 64 bits; INT64 by default. */
  CUDPPType flagType;   /* An integer of 8 or 32 bits; UINT8 by default. */
  CUDPPOperator op;
  CUDPPDirection direction;
  CUDPPScanMode mode;
  CUDPPKeep keep;
  CUDPPOrder order;
  CUDPPKeyOrder keyOrder;
  int beginBit; /* For BY_BITS: the bits from this one up to endBit count. */
  int endBit;   /* The keys' width by default. */
  CUDPPPromise promise;
  CUDPPSide side;
  CUDPPShape shape;
  CUDPPPlace place;
  CUDPPScratch scratch;
  size_t maxItems;    /* In all the rows of one call, without their padding. At most 2^40. */
  size_t maxSegments; /* The rows or segments of one call; maxItems by default. */
  CUDPPStream stream; /* As cudppSetStream would set it. */
  size_t maxK;        /* For top-k. */
  size_t maxQueries;  /* For a search or a hash table. */
  size_t maxBins;     /* For a histogram. At most 2^31. */
  /* From cudppCreateOperator. It replaces op, resultType, and the itemType of a scan or a reduce or
   * the valueType of runs. */
  CUDPPHandle userOperator;
} CUDPPPlanInfo;

/* What one call covers. Its arrays have room for all of it. Float results depend on the extent, and
 * not on the plan's limits. */
typedef struct CUDPPExtent {
  size_t size;   /* sizeof(CUDPPExtent) */
  size_t length; /* The items of each row, or else of the array. */
  /* For WHOLE, and optional: a count in device memory, which is read when the work runs. The call
   * covers the lesser of it and `length`, and leaves the other items untouched. */
  const size_t* deviceLength;
  size_t rows; /* The count of ROWS or SEGMENTS. With 0 the call covers nothing. */
  /* For ROWS: the items from the start of one row to the next, in the input and in the output. 0
   * stands for packed rows. Padding between rows is untouched. */
  size_t pitch;
  /* For SEGMENTS: rows + 1 of the plan's offsetType, in device memory. Segment i has the items from
   * offsets[i] up to offsets[i + 1], and may be empty. Items in no segment are untouched. Offsets
   * that fall, or that pass `length`, give unspecified values in the outputs, and do no other harm.
   */
  const void* offsets;
  const size_t* deviceRows; /* For SEGMENTS, and optional: as deviceLength, but for `rows`. */
  /* For AXIS: the array is `rows` matrices, each of `length` rows of `inner` columns, and the call
   * covers each column by itself. All their rows are `pitch` items apart, or with 0 are packed. At
   * most 2^35. */
  size_t inner;
} CUDPPExtent;

/* What else comes with one call. A null pointer stands for all the defaults. */
typedef struct CUDPPCallInfo {
  size_t size; /* sizeof(CUDPPCallInfo) */
  /* For a plan that borrows: device memory of any alignment and any contents, apart from the call's
   * arrays. It is free again for whatever follows the call on its stream. A graph that captures the
   * call does not keep it alive. */
  void* scratch;
  size_t scratchBytes; /* At least what cudppGetRequiredScratch gave. */
} CUDPPCallInfo;

/* Makes a plan, with all that its calls need. On failure *plan (host) is CUDPP_INVALID_HANDLE. */
CUDPP_DLL CUDPPResult cudppCreatePlan(CUDPPHandle* plan, const CUDPPPlanInfo* info);

/* Stores in *bytes (host) how much scratch the plan's calls use: what each must lend, if the plan
 * borrows. It may be 0. */
CUDPP_DLL CUDPPResult cudppGetRequiredScratch(CUDPPHandle plan, size_t* bytes);

/* Streams and graphs.
 *
 * Every call that runs a plan can be captured into a CUDA graph, with its arguments and constants
 * as they are then. The graph keeps the plan's scratch alive, so the plan may be destroyed first.
 * A captured call that would have to grow the scratch is refused, and the capture goes on. Plans
 * may be made and destroyed during a capture.
 *
 * One plan's calls must not overlap each other: make them from one thread at a time, and order
 * the launches of its graphs with each other and with its direct calls. */

/* Sends the later calls of a plan or a matrix to a stream of its context. Work that is still queued
 * elsewhere is safe, since they wait for it if they share scratch; ordering the caller's arrays is
 * up to the caller. A stream that is not from cudppCreateStream must exist whenever a call uses it.
 */
CUDPP_DLL CUDPPResult cudppSetStream(CUDPPHandle plan, CUDPPStream stream);

/* Stores in *stream (host) the one that was set, which is null at first. */
CUDPP_DLL CUDPPResult cudppGetStream(CUDPPHandle plan, CUDPPStream* stream);

/* The bytes of device memory that a plan or a matrix holds now, stored in *bytes (host). With
 * CUDPP_SCRATCH_BORROWED it is 0; see cudppGetRequiredScratch. */
CUDPP_DLL CUDPPResult cudppGetScratchBytes(CUDPPHandle plan, size_t* bytes);

/* Stores in *slot (host) the address of 32 bytes of the plan's scratch, to pass as the result of
 * its reduce or the count of its compact. That spares cudppMalloc and cudppFree, which waits for
 * the whole device. Copy the result out, and wait for that, before destroying the plan. Refused
 * during capture, and for a plan that borrows. */
CUDPP_DLL CUDPPResult cudppGetResultSlot(CUDPPHandle plan, void** slot);

#ifdef __cplusplus
}
#endif

#endif
