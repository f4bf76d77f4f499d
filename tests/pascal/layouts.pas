{ Pascal has the values, sizes and offsets that tests/abi/pins.h holds C to. }
program layouts;

{$MODE DELPHI}

uses SysUtils, CUDPP;

{$I checks.inc}

procedure Expect(const what: string; actual, for32Bits, for64Bits: NativeUInt);
begin
  Require(actual = {$IFDEF CPU32}for32Bits{$ELSE}for64Bits{$ENDIF}, what);
end;

{ For a field that holds a procedure, @ would give the procedure's address. }
function AddressOf(var field): NativeUInt;
begin
  Result := NativeUInt(@field);
end;

begin
  {$I pins.inc}
  WriteLn('The layouts are right.');
end.
