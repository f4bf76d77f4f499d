{ Runs the plans of cudppCreatePlan, on either back end. }
program verbs;

{$MODE DELPHI}

uses SysUtils, GLS.CUDAParallelPrimitives;

{$I checks.inc}

const
  Items: array[0..3] of ShortInt = (100, -3, 100, 100);
  N = Length(Items);

var
  input, output: PByte;
  extent: TCUDPPExtent;

function Info(algorithm: TCUDPPAlgorithm): TCUDPPPlanInfo;
begin
  Result := Default(TCUDPPPlanInfo);
  Result.size := SizeOf(Result);
  Result.algorithm := algorithm;
  Result.itemType := CUDPP_INT8;
  Result.maxItems := N;
end;

procedure Expect(const what: string; const expected: array of Int64);
var
  actual: array[0..N - 1] of Int64;
begin
  Check(cudppMemcpy(actual, output^, SizeOf(actual)));
  Require(CompareMem(@actual, @expected[0], Length(expected) * SizeOf(Int64)), what);
end;

procedure ScansInLentScratch;
var
  scan: TCUDPPPlanInfo;
  call: TCUDPPCallInfo;
  plan: TCUDPPHandle;
  initial: Int64;
begin
  scan := Info(CUDPP_SCAN);
  scan.resultType := CUDPP_INT64;
  scan.scratch := CUDPP_SCRATCH_BORROWED;
  Check(cudppCreatePlan(plan, @scan));

  call := Default(TCUDPPCallInfo);
  call.size := SizeOf(call);
  Check(cudppGetRequiredScratch(plan, call.scratchBytes));
  Check(cudppMalloc(call.scratch, call.scratchBytes));
  initial := 1000;
  Check(cudppRunScan(plan, output^, input^, initial, @extent, @call));
  Expect('a widening scan', [1100, 1097, 1197, 1297]);
  Check(cudppDestroyPlan(plan));
  Check(cudppFree(call.scratch));
end;

procedure Reduces;
var
  reduce: TCUDPPPlanInfo;
  plan: TCUDPPHandle;
begin
  reduce := Info(CUDPP_REDUCE);
  reduce.resultType := CUDPP_INT64;
  Check(cudppCreatePlan(plan, @reduce));
  Check(cudppRunReduce(plan, output^, input^, Pointer(nil)^, @extent, nil));
  Expect('a widening sum', [297]);
  Check(cudppDestroyPlan(plan));
end;

procedure FindsPositiveItems;
var
  compact: TCUDPPPlanInfo;
  plan: TCUDPPHandle;
  zero: ShortInt;
begin
  compact := Info(CUDPP_COMPACT);
  compact.keep := CUDPP_KEEP_GREATER;
  compact.indexType := CUDPP_INT64;
  Check(cudppCreatePlan(plan, @compact));
  zero := 0;
  { The count goes in front of the three indices. }
  Check(cudppFill(output^, zero, 1, SizeOf(Int64), nil));
  Check(cudppRunCompact(plan, Pointer(nil)^, output[SizeOf(Int64)], Pointer(nil)^, output^, input^,
    Pointer(nil)^, zero, @extent, nil));
  Expect('the count and the indices', [3, 0, 2, 3]);
  Check(cudppDestroyPlan(plan));
end;

procedure ArgsortsDownwards;
var
  sort: TCUDPPPlanInfo;
  plan: TCUDPPHandle;
begin
  sort := Info(CUDPP_SORT_RADIX);
  sort.indexType := CUDPP_INT64;
  sort.order := CUDPP_LARGEST_FIRST;
  Check(cudppCreatePlan(plan, @sort));
  Check(cudppRunSort(plan, Pointer(nil)^, Pointer(nil)^, output^, input^, Pointer(nil)^, @extent,
    nil));
  Expect('a stable argsort', [0, 2, 3, 1]);
  Check(cudppDestroyPlan(plan));
end;

procedure Selects;
var
  select: TCUDPPPlanInfo;
  plan: TCUDPPHandle;
begin
  select := Info(CUDPP_TOP_K);
  select.order := CUDPP_SMALLEST_FIRST;
  select.maxK := 2;
  Check(cudppCreatePlan(plan, @select));
  Check(cudppRunTopK(plan, Pointer(nil)^, output^, input^, 2, @extent, nil));
  Expect('the two smallest', [1, 0]);
  Check(cudppDestroyPlan(plan));
  select := Info(CUDPP_KTH_SMALLEST);
  Check(cudppCreatePlan(plan, @select));
  Check(cudppRunKthSmallest(plan, Pointer(nil)^, output^, input^, 1, 0.5, @extent, nil));
  Expect('the upper median', [2]);
  Check(cudppDestroyPlan(plan));
end;

{ All the items but the first are in order. }
procedure SearchesAndMerges;
var
  verb: TCUDPPPlanInfo;
  one, rest: TCUDPPExtent;
  plan: TCUDPPHandle;
  merged: array[0..N - 1] of ShortInt;
begin
  one := extent;
  one.length := 1;
  rest := extent;
  rest.length := N - 1;
  verb := Info(CUDPP_SEARCH);
  verb.side := CUDPP_UPPER_BOUND;
  verb.maxQueries := N;
  Check(cudppCreatePlan(plan, @verb));
  Check(cudppRunSearch(plan, output^, input[1], @rest, input^, @extent, nil));
  Expect('upper bounds', [3, 1, 3, 3]);
  Check(cudppDestroyPlan(plan));
  verb := Info(CUDPP_MERGE);
  Check(cudppCreatePlan(plan, @verb));
  Check(cudppRunMerge(plan, output^, Pointer(nil)^, input^, Pointer(nil)^, @one, input[1],
    Pointer(nil)^, @rest, nil));
  Check(cudppMemcpy(merged, output^, SizeOf(merged)));
  Require((merged[0] = -3) and (merged[1] = 100) and (merged[3] = 100), 'a merge');
  Check(cudppDestroyPlan(plan));
end;

procedure Groups;
var
  verb: TCUDPPPlanInfo;
  columns: TCUDPPExtent;
  runs: TCUDPPRunOutputs;
  range: array[0..1] of Double;
  plan: TCUDPPHandle;
begin
  verb := Info(CUDPP_DOT);
  verb.resultType := CUDPP_INT64;
  verb.shape := CUDPP_SHAPE_AXIS;
  columns := extent;
  columns.rows := 1;
  columns.length := 2;
  columns.inner := 2;
  Check(cudppCreatePlan(plan, @verb));
  Check(cudppRunDot(plan, output^, input^, input^, @columns, nil));
  Expect('the squared lengths of two columns', [20000, 10009]);
  Check(cudppDestroyPlan(plan));

  verb := Info(CUDPP_RUNS);
  runs := Default(TCUDPPRunOutputs);
  runs.size := SizeOf(runs);
  runs.lengths := output;
  Check(cudppCreatePlan(plan, @verb));
  Check(cudppRunRuns(plan, @runs, input^, Pointer(nil)^, @extent, nil));
  Expect('the lengths of runs', [1, 1, 2]);
  Check(cudppDestroyPlan(plan));

  verb := Info(CUDPP_HISTOGRAM);
  verb.maxBins := 2;
  range[0] := -100;
  range[1] := 100;
  Check(cudppCreatePlan(plan, @verb));
  Check(cudppRunHistogram(plan, output^, input^, Pointer(nil)^, 2, range, @extent, nil));
  Expect('a histogram', [1, 3]);
  Check(cudppDestroyPlan(plan));
end;

procedure MultipliesByTriples;
const
  Triples: array[0..5] of Integer = (1, 1, 0, 3, 2, 5);  { Rows, then columns, then values. }
var
  matrix: TCUDPPMatrixInfo;
  arrays: PInteger;
  plan: TCUDPPHandle;
  alpha, beta: Integer;
  y: array[0..1] of Integer;
begin
  Check(cudppMalloc(Pointer(arrays), SizeOf(Triples)));
  Check(cudppMemcpy(arrays^, Triples, SizeOf(Triples)));
  matrix := Default(TCUDPPMatrixInfo);
  matrix.size := SizeOf(matrix);
  matrix.itemType := CUDPP_INT32;
  matrix.indexType := CUDPP_INT32;
  matrix.rows := 2;
  matrix.columns := 4;
  matrix.nonzeros := 2;
  matrix.rowIndices := arrays;
  matrix.columnIndices := arrays + 2;
  matrix.values := arrays + 4;
  Check(cudppCreateMatrix(plan, @matrix));
  alpha := 1;
  beta := 0;
  Check(cudppSparseMatrixVectorMultiplyScaled(plan, output^, arrays^, alpha, beta));
  Check(cudppMemcpy(y, output^, SizeOf(y)));
  if (y[0] <> 0) or (y[1] <> 2 * Triples[0] + 5 * Triples[3]) then
  begin
    WriteLn('The product of a matrix of triples is wrong.');
    Halt(1);
  end;
  Check(cudppDestroySparseMatrix(plan));
  Check(cudppFree(arrays));
end;

procedure Latest(output, left, right: Pointer); cdecl;
begin
  if PShortInt(right)^ <> 0 then left := right;
  PShortInt(output)^ := PShortInt(left)^;
end;

procedure ScansWithItsOwnOperator;
var
  given: TCUDPPOperatorInfo;
  scan: TCUDPPPlanInfo;
  plan: TCUDPPHandle;
  none: ShortInt;
  actual: array[0..N - 1] of ShortInt;
begin
  none := 0;
  given := Default(TCUDPPOperatorInfo);
  given.size := SizeOf(given);
  given.itemBytes := 1;
  given.identity := @none;
  given.source := 'char combine(char a, char b) { return b != 0 ? b : a; }';
  given.onCpu := Latest;
  scan := Info(CUDPP_SCAN);
  scan.itemType := CUDPP_TYPE_DEFAULT;
  scan.mode := CUDPP_MODE_EXCLUSIVE;
  Check(cudppCreateOperator(scan.userOperator, @given));
  Check(cudppCreatePlan(plan, @scan));
  Check(cudppRunScan(plan, output^, input^, Pointer(nil)^, @extent, nil));
  Check(cudppMemcpy(actual, output^, N));
  Require((actual[0] = 0) and CompareMem(@actual[1], @Items, N - 1), 'the scan with an operator');
  Check(cudppDestroyPlan(plan));
  Check(cudppDestroyOperator(scan.userOperator));
end;

begin
  Check(cudppMalloc(Pointer(input), SizeOf(Items)));
  Check(cudppMalloc(Pointer(output), (N + 1) * SizeOf(Int64)));
  Check(cudppMemcpy(input^, Items, SizeOf(Items)));
  extent := Default(TCUDPPExtent);
  extent.size := SizeOf(extent);
  extent.length := N;
  ScansInLentScratch;
  Reduces;
  ScansWithItsOwnOperator;
  FindsPositiveItems;
  ArgsortsDownwards;
  Selects;
  SearchesAndMerges;
  Groups;
  MultipliesByTriples;
  WriteLn('Every verb is right.');
end.
