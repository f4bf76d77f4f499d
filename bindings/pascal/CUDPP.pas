{ CUDPP for Free Pascal and Delphi. }
unit CUDPP;

{$IFDEF FPC}{$MODE DELPHI}{$ENDIF}

interface

{$I cudpp.inc}

implementation

end.
