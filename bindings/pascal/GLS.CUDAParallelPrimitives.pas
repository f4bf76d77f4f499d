{ The same as the unit CUDPP, under the name that GLScene's programs use. }
unit GLS.CUDAParallelPrimitives;

{$IFDEF FPC}{$MODE DELPHI}{$ENDIF}

interface

{$I cudpp.inc}

implementation

end.
