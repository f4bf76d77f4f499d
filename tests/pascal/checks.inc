procedure Require(condition: Boolean; const what: string);
begin
  if not condition then raise Exception.Create('Wrong: ' + what);
end;

procedure Check(code: TCUDPPResult);
begin
  if code <> CUDPP_SUCCESS then raise Exception.Create(cudppGetLastErrorMessage);
end;

procedure Refused(code: TCUDPPResult; const cause: string);
begin
  Require((code <> CUDPP_SUCCESS) and (Pos(cause, cudppGetLastErrorMessage) > 0), cause);
end;
