{ The C headers in Pascal. Their comments state each function's contract.
  `make bindings` writes this file from them and from scripts/abi/, so do not edit it.

  An array is an untyped parameter, so pass the memory itself: items^ for a pointer from cudppMalloc.
  So is a count in device memory, which is a NativeUInt. Pointer(nil)^ is a null array. Flags and a
  matrix's indices may also be given as a PCardinal. }

{$MINENUMSIZE 4}
{$IFDEF FPC}{$PACKRECORDS C}{$ELSE}{$ALIGN 8}{$ENDIF}

const
{$IFDEF MSWINDOWS}
  CUDPPDLL = 'cudpp32.dll';
{$ELSE}
  CUDPPDLL = 'libcudpp32.so';
{$ENDIF}
  CUDPP_INVALID_HANDLE = $C0DABAD1;
  CUDPP_MAX_ITEM_BYTES = 32;
  CUDPP_VERSION = 200;

  { Bits of a TCUDPPOption. Combine them with "or". }
  CUDPP_OPTION_FORWARD = 1;
  CUDPP_OPTION_BACKWARD = 2;
  CUDPP_OPTION_EXCLUSIVE = 4;
  CUDPP_OPTION_INCLUSIVE = 8;
  CUDPP_OPTION_CTA_LOCAL = 16;
  CUDPP_OPTION_KEYS_ONLY = 32;
  CUDPP_OPTION_KEY_VALUE_PAIRS = 64;

type
  TCUDPPHandle = NativeUInt;
  TCUDPPStream = Pointer;
  TCUDPPCombine = procedure(output: Pointer; left: Pointer; right: Pointer); cdecl;
  TCUDPPResult = (CUDPP_SUCCESS = 0, CUDPP_ERROR_INVALID_HANDLE = 1,
    CUDPP_ERROR_ILLEGAL_CONFIGURATION = 2, CUDPP_ERROR_OUT_OF_MEMORY = 4,
    CUDPP_ERROR_UNKNOWN = 9999);
  TCUDPPOption = Cardinal;
  TCUDPPDatatype = (CUDPP_CHAR = 0, CUDPP_UCHAR = 1, CUDPP_INT = 2, CUDPP_UINT = 3, CUDPP_FLOAT = 4,
    CUDPP_SHORT = 5, CUDPP_USHORT = 6, CUDPP_DOUBLE = 7, CUDPP_LONGLONG = 8, CUDPP_ULONGLONG = 9);
  TCUDPPOperator = (CUDPP_ADD = 0, CUDPP_MULTIPLY = 1, CUDPP_MIN = 2, CUDPP_MAX = 3);
  TCUDPPAlgorithm = (CUDPP_SCAN = 0, CUDPP_SEGMENTED_SCAN = 1, CUDPP_COMPACT = 2, CUDPP_REDUCE = 3,
    CUDPP_SORT_RADIX = 4, CUDPP_SPMVMULT = 5, CUDPP_RAND_MD5 = 6, CUDPP_ALGORITHM_INVALID = 7,
    CUDPP_RAND_PHILOX = 8, CUDPP_SEQUENCE = 9, CUDPP_GATHER = 10, CUDPP_TOP_K = 11,
    CUDPP_KTH_SMALLEST = 12, CUDPP_SEARCH = 13, CUDPP_MERGE = 14, CUDPP_FIND_EXTREME = 15,
    CUDPP_DOT = 16, CUDPP_RUNS = 17, CUDPP_HISTOGRAM = 18, CUDPP_SCATTER = 19,
    CUDPP_RECURRENCE = 20, CUDPP_SOLVE_TRIDIAGONAL = 21, CUDPP_SUFFIX_ARRAY = 22,
    CUDPP_HASH_TABLE = 23);
  TCUDPPType = (CUDPP_TYPE_DEFAULT = 0, CUDPP_INT8 = 101, CUDPP_INT16 = 102, CUDPP_INT32 = 103,
    CUDPP_INT64 = 104, CUDPP_UINT8 = 105, CUDPP_UINT16 = 106, CUDPP_UINT32 = 107,
    CUDPP_UINT64 = 108, CUDPP_FLOAT16 = 109, CUDPP_BFLOAT16 = 110, CUDPP_FLOAT32 = 111,
    CUDPP_FLOAT64 = 112);
  TCUDPPShape = (CUDPP_SHAPE_WHOLE = 0, CUDPP_SHAPE_ROWS = 201, CUDPP_SHAPE_AXIS = 202,
    CUDPP_SHAPE_SEGMENTS = 203);
  TCUDPPDirection = (CUDPP_DIRECTION_FORWARD = 0, CUDPP_DIRECTION_BACKWARD = 303);
  TCUDPPScanMode = (CUDPP_MODE_INCLUSIVE = 0, CUDPP_MODE_EXCLUSIVE = 412);
  TCUDPPKeep = (CUDPP_KEEP_FLAGGED = 0, CUDPP_KEEP_LESS = 501, CUDPP_KEEP_LESS_EQUAL = 502,
    CUDPP_KEEP_EQUAL = 503, CUDPP_KEEP_NOT_EQUAL = 504, CUDPP_KEEP_GREATER_EQUAL = 505,
    CUDPP_KEEP_GREATER = 506);
  TCUDPPOrder = (CUDPP_ORDER_DEFAULT = 0, CUDPP_SMALLEST_FIRST = 801, CUDPP_LARGEST_FIRST = 802);
  TCUDPPKeyOrder = (CUDPP_BY_VALUE = 0, CUDPP_BY_BITS = 901);
  TCUDPPPromise = (CUDPP_NO_PROMISE = 0, CUDPP_SORTED_QUERIES = 1101, CUDPP_WITH_KEY_OUTPUT = 1102);
  TCUDPPSide = (CUDPP_LOWER_BOUND = 0, CUDPP_UPPER_BOUND = 1001);
  TCUDPPPlace = (CUDPP_PLACE_DEFAULT = 0, CUDPP_PLACE_CPU = 601, CUDPP_PLACE_GPU = 602);
  TCUDPPScratch = (CUDPP_SCRATCH_OWNED = 0, CUDPP_SCRATCH_BORROWED = 701,
    CUDPP_SCRATCH_MOSTLY_BORROWED = 702);
  TCUDPPMatrixArrays = (CUDPP_ARRAYS_COPIED = 0, CUDPP_ARRAYS_UPDATABLE = 1201,
    CUDPP_ARRAYS_BORROWED = 1202);
  TCUDPPTranspose = (CUDPP_AS_GIVEN = 0, CUDPP_TRANSPOSED = 1301);
  TCUDPPComparison = (CUDPP_LESS = 0, CUDPP_LESS_EQUAL = 1, CUDPP_EQUAL = 2, CUDPP_NOT_EQUAL = 3,
    CUDPP_GREATER_EQUAL = 4, CUDPP_GREATER = 5);
  TCUDPPSortOrder = (CUDPP_ASCENDING = 0, CUDPP_DESCENDING = 1);
  TCUDPPFilter = (CUDPP_FILTER_NEAREST = 0, CUDPP_FILTER_LINEAR = 1201);
  TCUDPPAddressing = (CUDPP_ADDRESS_CLAMP = 0, CUDPP_ADDRESS_BORDER = 1301,
    CUDPP_ADDRESS_WRAP = 1302, CUDPP_ADDRESS_MIRROR = 1303);
  TCUDPPCoordinates = (CUDPP_COORDINATES_TEXELS = 0, CUDPP_COORDINATES_NORMALIZED = 1401);
  TCUDPPReads = (CUDPP_READS_AS_STORED = 0, CUDPP_READS_NORMALIZED = 1501);
  TCUDPPBackend = (CUDPP_BACKEND_CPU = 0, CUDPP_BACKEND_CUDA = 1);
  TCUDPPDeviceAttribute = (CUDPP_DEVICE_BACKEND = 0, CUDPP_DEVICE_MEMORY_BYTES = 1,
    CUDPP_DEVICE_BYTES_PER_SECOND = 2, CUDPP_DEVICE_PROCESSORS = 3,
    CUDPP_DEVICE_COMPUTE_CAPABILITY = 4, CUDPP_DEVICE_L2_BYTES = 5,
    CUDPP_DEVICE_MAX_SHARED_BYTES = 6, CUDPP_DEVICE_MAX_THREADS = 7, CUDPP_DEVICE_MAX_THREADS_X = 8,
    CUDPP_DEVICE_MAX_THREADS_Y = 9, CUDPP_DEVICE_MAX_THREADS_Z = 10, CUDPP_DEVICE_MAX_BLOCKS_X = 11,
    CUDPP_DEVICE_MAX_BLOCKS_Y = 12, CUDPP_DEVICE_MAX_BLOCKS_Z = 13);
  TCUDPPMemoryKind = (CUDPP_MEMORY_DEVICE = 0, CUDPP_MEMORY_PINNED = 1, CUDPP_MEMORY_MAPPED = 2,
    CUDPP_MEMORY_MANAGED = 3);
  TCUDPPKernelAttribute = (CUDPP_KERNEL_MAX_THREADS = 0, CUDPP_KERNEL_REGISTERS = 1,
    CUDPP_KERNEL_LOCAL_BYTES = 2, CUDPP_KERNEL_SHARED_BYTES = 3, CUDPP_KERNEL_CONSTANT_BYTES = 4,
    CUDPP_KERNEL_COMPUTE_CAPABILITY = 5);

  PCUDPPConfiguration = ^TCUDPPConfiguration;
  TCUDPPConfiguration = record
    algorithm: TCUDPPAlgorithm;
    op: TCUDPPOperator;
    datatype: TCUDPPDatatype;
    options: TCUDPPOption;
  end;

  PCUDPPPlanInfo = ^TCUDPPPlanInfo;
  TCUDPPPlanInfo = record
    size: NativeUInt;
    algorithm: TCUDPPAlgorithm;
    itemType: TCUDPPType;
    resultType: TCUDPPType;
    valueType: TCUDPPType;
    indexType: TCUDPPType;
    offsetType: TCUDPPType;
    flagType: TCUDPPType;
    op: TCUDPPOperator;
    direction: TCUDPPDirection;
    mode: TCUDPPScanMode;
    keep: TCUDPPKeep;
    order: TCUDPPOrder;
    keyOrder: TCUDPPKeyOrder;
    beginBit: Integer;
    endBit: Integer;
    promise: TCUDPPPromise;
    side: TCUDPPSide;
    shape: TCUDPPShape;
    place: TCUDPPPlace;
    scratch: TCUDPPScratch;
    maxItems: NativeUInt;
    maxSegments: NativeUInt;
    stream: TCUDPPStream;
    maxK: NativeUInt;
    maxQueries: NativeUInt;
    maxBins: NativeUInt;
    userOperator: TCUDPPHandle;
  end;

  PCUDPPExtent = ^TCUDPPExtent;
  TCUDPPExtent = record
    size: NativeUInt;
    length: NativeUInt;
    deviceLength: Pointer;
    rows: NativeUInt;
    pitch: NativeUInt;
    offsets: Pointer;
    deviceRows: Pointer;
    inner: NativeUInt;
  end;

  PCUDPPCallInfo = ^TCUDPPCallInfo;
  TCUDPPCallInfo = record
    size: NativeUInt;
    scratch: Pointer;
    scratchBytes: NativeUInt;
  end;

  PCUDPPRunOutputs = ^TCUDPPRunOutputs;
  TCUDPPRunOutputs = record
    size: NativeUInt;
    keysOut: Pointer;
    offsets: Pointer;
    lengths: Pointer;
    runNumbers: Pointer;
    results: Pointer;
    count: Pointer;
  end;

  PCUDPPMatrixInfo = ^TCUDPPMatrixInfo;
  TCUDPPMatrixInfo = record
    size: NativeUInt;
    itemType: TCUDPPType;
    offsetType: TCUDPPType;
    indexType: TCUDPPType;
    arrays: TCUDPPMatrixArrays;
    transpose: TCUDPPTranspose;
    place: TCUDPPPlace;
    rows: NativeUInt;
    columns: NativeUInt;
    nonzeros: NativeUInt;
    expectedProducts: NativeUInt;
    rowOffsets: Pointer;
    rowIndices: Pointer;
    columnIndices: Pointer;
    values: Pointer;
    stream: TCUDPPStream;
  end;

  PCUDPPOperatorInfo = ^TCUDPPOperatorInfo;
  TCUDPPOperatorInfo = record
    size: NativeUInt;
    itemBytes: NativeUInt;
    identity: Pointer;
    source: PAnsiChar;
    onCpu: TCUDPPCombine;
  end;

  PCUDPPArrayInfo = ^TCUDPPArrayInfo;
  TCUDPPArrayInfo = record
    size: NativeUInt;
    width: NativeUInt;
    height: NativeUInt;
    depth: NativeUInt;
    layers: NativeUInt;
    levels: NativeUInt;
    channelType: TCUDPPType;
    channels: Integer;
  end;

  PCUDPPArrayPart = ^TCUDPPArrayPart;
  TCUDPPArrayPart = record
    size: NativeUInt;
    level: NativeUInt;
    x: NativeUInt;
    y: NativeUInt;
    z: NativeUInt;
    width: NativeUInt;
    height: NativeUInt;
    depth: NativeUInt;
  end;

  PCUDPPTextureInfo = ^TCUDPPTextureInfo;
  TCUDPPTextureInfo = record
    size: NativeUInt;
    filter: TCUDPPFilter;
    levelFilter: TCUDPPFilter;
    addressX: TCUDPPAddressing;
    addressY: TCUDPPAddressing;
    addressZ: TCUDPPAddressing;
    coordinates: TCUDPPCoordinates;
    reads: TCUDPPReads;
    levelBias: Single;
    border: array[0..3] of Single;
  end;

  PCUDPPDim3 = ^TCUDPPDim3;
  TCUDPPDim3 = record
    x: Cardinal;
    y: Cardinal;
    z: Cardinal;
  end;

  PCUDPPArgument = ^TCUDPPArgument;
  TCUDPPArgument = record
    value: Pointer;
    bytes: NativeUInt;
  end;

{ cudpp.h }

function cudppPlan(var plan: TCUDPPHandle; config: TCUDPPConfiguration; n: NativeUInt;
  rows: NativeUInt; rowPitch: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppDestroyPlan(plan: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppScan(plan: TCUDPPHandle; var output; const input; n: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppMultiScan(plan: TCUDPPHandle; var output; const input; n: NativeUInt;
  rows: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppSegmentedScan(plan: TCUDPPHandle; var output; const input; const flags;
  n: NativeUInt): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppSegmentedScan';
function cudppSegmentedScan(plan: TCUDPPHandle; var output; const input; flags: PCardinal;
  n: NativeUInt): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppSegmentedScan';
function cudppCompact(plan: TCUDPPHandle; var output; var count; const input; const valid;
  n: NativeUInt): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppCompact';
function cudppCompact(plan: TCUDPPHandle; var output; var count; const input; valid: PCardinal;
  n: NativeUInt): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppCompact';
function cudppReduce(plan: TCUDPPHandle; var output; const input; n: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSort(plan: TCUDPPHandle; var keys; var values; keybits: Integer;
  n: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration; nnz: NativeUInt;
  rows: NativeUInt; const A; const rowStart; const column): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppSparseMatrix';
function cudppSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration; nnz: NativeUInt;
  rows: NativeUInt; const A; const rowStart; column: PCardinal): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppSparseMatrix';
function cudppSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration; nnz: NativeUInt;
  rows: NativeUInt; const A; rowStart: PCardinal; const column): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppSparseMatrix';
function cudppSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration; nnz: NativeUInt;
  rows: NativeUInt; const A; rowStart: PCardinal; column: PCardinal): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppSparseMatrix';
function cudppDestroySparseMatrix(matrix: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppSparseMatrixVectorMultiply(matrix: TCUDPPHandle; var y; const x): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppRand(plan: TCUDPPHandle; var output; n: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppRandSeed(plan: TCUDPPHandle; seed: Cardinal): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_plan.h }

function cudppCreatePlan(out plan: TCUDPPHandle; info: PCUDPPPlanInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetRequiredScratch(plan: TCUDPPHandle; out bytes: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSetStream(plan: TCUDPPHandle; stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetStream(plan: TCUDPPHandle; out stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetScratchBytes(plan: TCUDPPHandle; out bytes: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetResultSlot(plan: TCUDPPHandle; out slot: Pointer): TCUDPPResult;
  cdecl; external CUDPPDLL;

{ cudpp_compact.h }

function cudppRunCompact(plan: TCUDPPHandle; var kept; var indices; var rejected; var count;
  const input; const flags; const constant; extent: PCUDPPExtent;
  call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_groups.h }

function cudppRunRuns(plan: TCUDPPHandle; output: PCUDPPRunOutputs; const keys; const values;
  extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunHistogram(plan: TCUDPPHandle; var sums; const input; const weights;
  bins: NativeUInt; const range; extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppRunHistogramWithEdges(plan: TCUDPPHandle; var sums; var edges; const input;
  const weights; bins: NativeUInt; const range; extent: PCUDPPExtent;
  call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunScatter(plan: TCUDPPHandle; var output; outRecords: NativeUInt; const input;
  recordBytes: NativeUInt; const indices; extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;

{ cudpp_hash_table.h }

function cudppGetHashTableBytes(plan: TCUDPPHandle; keys: NativeUInt; room: Double;
  out bytes: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunHashBuild(plan: TCUDPPHandle; var table; tableBytes: NativeUInt; var count;
  const keys; const values; extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppRunHashFind(plan: TCUDPPHandle; var valuesOut; var found; const table;
  tableBytes: NativeUInt; const keys; const missing; extent: PCUDPPExtent;
  call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_matrix.h }

function cudppCreateMatrix(out matrix: TCUDPPHandle; info: PCUDPPMatrixInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;

{ cudpp_operator.h }

function cudppCreateOperator(out op: TCUDPPHandle; info: PCUDPPOperatorInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppDestroyOperator(op: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_scan.h }

function cudppRunScan(plan: TCUDPPHandle; var output; const input; const initial;
  extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunReduce(plan: TCUDPPHandle; var output; const input; const initial;
  extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunFindExtreme(plan: TCUDPPHandle; var output; var indices; const input;
  extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunDot(plan: TCUDPPHandle; var output; const a; const b; extent: PCUDPPExtent;
  call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunRecurrence(plan: TCUDPPHandle; var h; const a; const b; const initial;
  extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_search.h }

function cudppRunSearch(plan: TCUDPPHandle; var indices; const sorted; sortedExtent: PCUDPPExtent;
  const queries; queriesExtent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppRunMerge(plan: TCUDPPHandle; var keysOut; var valuesOut; const keysA; const valuesA;
  extentA: PCUDPPExtent; const keysB; const valuesB; extentB: PCUDPPExtent;
  call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_sort.h }

function cudppRunSort(plan: TCUDPPHandle; var keysOut; var valuesOut; var indices; const keys;
  const values; extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_suffix_array.h }

function cudppRunSuffixArray(plan: TCUDPPHandle; var indices; const text; extent: PCUDPPExtent;
  call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_top_k.h }

function cudppRunTopK(plan: TCUDPPHandle; var keysOut; var indices; const keys; k: NativeUInt;
  extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRunKthSmallest(plan: TCUDPPHandle; var keysOut; var indices; const keys;
  k: NativeUInt; quantile: Double; extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;

{ cudpp_tridiagonal.h }

function cudppRunTridiagonal(plan: TCUDPPHandle; var x; const below; const diagonal; const above;
  const right; extent: PCUDPPExtent; call: PCUDPPCallInfo): TCUDPPResult; cdecl; external CUDPPDLL;

{ cudpp_ext.h }

function cudppGetVersion: Integer; cdecl; external CUDPPDLL;
function cudppGetErrorString(code: TCUDPPResult): PAnsiChar; cdecl; external CUDPPDLL;
function cudppGetLastErrorMessage: PAnsiChar; cdecl; external CUDPPDLL;
function cudppCompactIf(plan: TCUDPPHandle; var output; var count; const input;
  comparison: TCUDPPComparison; const constant; n: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSortBits(plan: TCUDPPHandle; var keys; var values; valueBytes: NativeUInt;
  beginBit: Integer; endBit: Integer; order: TCUDPPSortOrder; n: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSparseMatrixVectorMultiplyScaled(matrix: TCUDPPHandle; var y; const x; const alpha;
  const beta): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppUpdatableSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration;
  nnz: NativeUInt; rows: NativeUInt; const A; const rowStart; const column): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppUpdatableSparseMatrix';
function cudppUpdatableSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration;
  nnz: NativeUInt; rows: NativeUInt; const A; const rowStart; column: PCardinal): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppUpdatableSparseMatrix';
function cudppUpdatableSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration;
  nnz: NativeUInt; rows: NativeUInt; const A; rowStart: PCardinal; const column): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppUpdatableSparseMatrix';
function cudppUpdatableSparseMatrix(var matrix: TCUDPPHandle; config: TCUDPPConfiguration;
  nnz: NativeUInt; rows: NativeUInt; const A; rowStart: PCardinal; column: PCardinal): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppUpdatableSparseMatrix';
function cudppSparseMatrixSetValues(matrix: TCUDPPHandle; const A): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSparseMatrixGetLayout(matrix: TCUDPPHandle; text: PAnsiChar;
  size: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppSparseMatrixGetBytes(matrix: TCUDPPHandle; out bytes: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSequence(plan: TCUDPPHandle; var output; const first; const step;
  n: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGather(plan: TCUDPPHandle; var output; const input; inputRecords: NativeUInt;
  recordBytes: NativeUInt; const indices; n: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRandOffset(plan: TCUDPPHandle; offset: UInt64): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppScanIndirect(plan: TCUDPPHandle; var output; const input; var n): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSegmentedScanIndirect(plan: TCUDPPHandle; var output; const input; const flags;
  var n): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppSegmentedScanIndirect';
function cudppSegmentedScanIndirect(plan: TCUDPPHandle; var output; const input; flags: PCardinal;
  var n): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppSegmentedScanIndirect';
function cudppCompactIndirect(plan: TCUDPPHandle; var output; var count; const input; const valid;
  var n): TCUDPPResult; cdecl; overload; external CUDPPDLL name 'cudppCompactIndirect';
function cudppCompactIndirect(plan: TCUDPPHandle; var output; var count; const input;
  valid: PCardinal; var n): TCUDPPResult;
  cdecl; overload; external CUDPPDLL name 'cudppCompactIndirect';
function cudppCompactIfIndirect(plan: TCUDPPHandle; var output; var count; const input;
  comparison: TCUDPPComparison; const constant; var n): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppReduceIndirect(plan: TCUDPPHandle; var output; const input; var n): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSortBitsIndirect(plan: TCUDPPHandle; var keys; var values; valueBytes: NativeUInt;
  beginBit: Integer; endBit: Integer; order: TCUDPPSortOrder; var n): TCUDPPResult;
  cdecl; external CUDPPDLL;

{ cudpp_texture.h }

function cudppCreateArray(out &array: TCUDPPHandle; info: PCUDPPArrayInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppDestroyArray(&array: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetArrayInfo(&array: TCUDPPHandle; info: PCUDPPArrayInfo): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppCopyToArray(&array: TCUDPPHandle; part: PCUDPPArrayPart; const source;
  pitch: NativeUInt; stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppCopyFromArray(var destination; pitch: NativeUInt; &array: TCUDPPHandle;
  part: PCUDPPArrayPart; stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppCopyArray(destination: TCUDPPHandle; destinationPart: PCUDPPArrayPart;
  source: TCUDPPHandle; sourcePart: PCUDPPArrayPart; stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppCreateTexture(out texture: TCUDPPHandle; &array: TCUDPPHandle;
  info: PCUDPPTextureInfo): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppDestroyTexture(texture: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppCreateSurface(out surface: TCUDPPHandle; &array: TCUDPPHandle;
  level: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppDestroySurface(surface: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetTextureObject(texture: TCUDPPHandle; out &object: UInt64): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetSurfaceObject(surface: TCUDPPHandle; out &object: UInt64): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppRegisterGLTexture(out texture: TCUDPPHandle; name: Cardinal;
  target: Cardinal): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppUnregisterGLTexture(texture: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppMapGLTexture(texture: TCUDPPHandle; out &array: TCUDPPHandle;
  stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppUnmapGLTexture(texture: TCUDPPHandle; stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;

{ cudpp_driver.h }

function cudppGetDriverVersion(out version: Integer): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetDeviceCount(out count: Integer): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetDeviceName(device: Integer; text: PAnsiChar; size: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetDeviceArchitecture(device: Integer; text: PAnsiChar;
  size: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetDeviceAttribute(device: Integer; attribute: TCUDPPDeviceAttribute;
  out value: UInt64): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetFastestDevice(out device: Integer): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppSetDevice(device: Integer): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetDevice(out device: Integer): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetBackend(out backend: TCUDPPBackend): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetCurrentDeviceName(text: PAnsiChar; size: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppCreateContext(out context: TCUDPPHandle; device: Integer): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppAdoptContext(out context: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppBindContext(context: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppUnbindContext(context: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppDestroyContext(context: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppCreateStream(out stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppDestroyStream(stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppWaitForStream(stream: TCUDPPStream; awaited: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppSynchronizeStream(stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppSynchronize: TCUDPPResult; cdecl; external CUDPPDLL;
function cudppIsStreamCapturing(stream: TCUDPPStream; out isCapturing: Integer): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppCreateTimer(out timer: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppDestroyTimer(timer: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppStartTimer(timer: TCUDPPHandle; stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppStopTimer(timer: TCUDPPHandle; stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppGetTimerSeconds(timer: TCUDPPHandle; out seconds: Double): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppAllocate(out memory: Pointer; bytes: NativeUInt;
  kind: TCUDPPMemoryKind): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppMalloc(out memory: Pointer; bytes: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppMallocPitch(out memory: Pointer; out pitch: NativeUInt; rowBytes: NativeUInt;
  rows: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppFree(memory: Pointer): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppCheckOnHost(const memory; name: PAnsiChar): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppFill(var destination; const item; itemBytes: NativeUInt; n: NativeUInt;
  stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppMemcpy(var destination; const source; bytes: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppMemcpy2D(var destination; destinationPitch: NativeUInt; const source;
  sourcePitch: NativeUInt; rowBytes: NativeUInt; rows: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppMemcpyAsync(var destination; const source; bytes: NativeUInt;
  stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppMemcpy2DAsync(var destination; destinationPitch: NativeUInt; const source;
  sourcePitch: NativeUInt; rowBytes: NativeUInt; rows: NativeUInt;
  stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppLoadModule(out module: TCUDPPHandle; const image; bytes: NativeUInt): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppLoadModuleFile(out module: TCUDPPHandle; path: PAnsiChar): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppCompileModule(out module: TCUDPPHandle; source: PAnsiChar; name: PAnsiChar;
  options: PPAnsiChar; count: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetModuleLog(module: TCUDPPHandle; var log: PAnsiChar): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppDestroyModule(module: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetGlobal(module: TCUDPPHandle; name: PAnsiChar; out memory: Pointer;
  out bytes: NativeUInt): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetKernel(module: TCUDPPHandle; name: PAnsiChar;
  out kernel: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppGetKernelAttribute(kernel: TCUDPPHandle; attribute: TCUDPPKernelAttribute;
  out value: UInt64): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppLaunchKernel(kernel: TCUDPPHandle; blocks: TCUDPPDim3; threads: TCUDPPDim3;
  sharedBytes: NativeUInt; arguments: PCUDPPArgument; count: NativeUInt;
  stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppRegisterGLBuffer(out buffer: TCUDPPHandle; name: Cardinal): TCUDPPResult;
  cdecl; external CUDPPDLL;
function cudppUnregisterGLBuffer(buffer: TCUDPPHandle): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppMapGLBuffer(buffer: TCUDPPHandle; out memory: Pointer; out bytes: NativeUInt;
  stream: TCUDPPStream): TCUDPPResult; cdecl; external CUDPPDLL;
function cudppUnmapGLBuffer(buffer: TCUDPPHandle; stream: TCUDPPStream): TCUDPPResult;
  cdecl; external CUDPPDLL;
