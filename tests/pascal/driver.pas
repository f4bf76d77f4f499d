{ Calls the rest of the unit, on either back end. }
program driver;

{$MODE DELPHI}

uses SysUtils, CUDPP;

{$I checks.inc}

var
  backend: TCUDPPBackend;

procedure Devices;
var
  count, device, version: Integer;
  name, current: array[0..255] of AnsiChar;
  value: UInt64;
begin
  Check(cudppGetFastestDevice(device));
  Check(cudppSetDevice(device));
  Check(cudppGetBackend(backend));
  Check(cudppGetDriverVersion(version));
  Require((version >= 12000) = (backend = CUDPP_BACKEND_CUDA), 'the driver''s version');
  Check(cudppGetDeviceName(device, name, SizeOf(name)));
  Check(cudppGetCurrentDeviceName(current, SizeOf(current)));
  Require(StrComp(name, current) = 0, 'the device''s name');
  Check(cudppGetDeviceCount(count));
  Check(cudppGetDeviceArchitecture(count - 1, name, 3));
  Require(StrLen(name) = 2, 'a name that is cut');
  Check(cudppGetDeviceAttribute(count - 1, CUDPP_DEVICE_MEMORY_BYTES, value));
  Require(value > 1 shl 20, 'the memory');
end;

procedure Contexts;
var
  device: Integer;
  context, adopted: TCUDPPHandle;
begin
  Check(cudppGetDevice(device));
  Check(cudppCreateContext(context, device));
  Check(cudppBindContext(context));
  Check(cudppAdoptContext(adopted));
  Check(cudppUnbindContext(context));
  Refused(cudppDestroyContext(context), 'adopted');
  Check(cudppDestroyContext(adopted));
  Check(cudppDestroyContext(context));
end;

procedure Transfers;
const
  Rows: array[0..5] of Byte = (1, 2, 3, 4, 5, 6);
var
  stream: TCUDPPStream;
  timer: TCUDPPHandle;
  pitched, pinned: Pointer;
  pitch: NativeUInt;
  seconds: Double;
begin
  Check(cudppCreateStream(stream));
  Check(cudppCreateTimer(timer));
  Check(cudppMallocPitch(pitched, pitch, 2, 2));
  Check(cudppAllocate(pinned, 4, CUDPP_MEMORY_PINNED));
  Check(cudppMemcpy2D(pitched^, pitch, Rows, 3, 2, 2));
  Check(cudppWaitForStream(stream, nil));
  Check(cudppStartTimer(timer, stream));
  Check(cudppMemcpyAsync(pitched^, Rows[5], 1, stream));
  Check(cudppMemcpy2DAsync(pinned^, 2, pitched^, pitch, 2, 2, stream));
  Check(cudppStopTimer(timer, stream));
  Check(cudppSynchronizeStream(stream));
  Require(PCardinal(pinned)^ = $05040206, 'the copies');
  Check(cudppGetTimerSeconds(timer, seconds));
  Require(seconds >= 0, 'the time');
  Check(cudppDestroyTimer(timer));
  Check(cudppDestroyStream(stream));
end;

procedure PlanQueries;
const
  Config: TCUDPPConfiguration =
    (algorithm: CUDPP_REDUCE; op: CUDPP_ADD; datatype: CUDPP_INT; options: 0);
var
  plan: TCUDPPHandle;
  stream, reported: TCUDPPStream;
  slot: Pointer;
  bytes: NativeUInt;
begin
  Check(cudppPlan(plan, Config, 1, 1, 0));
  Check(cudppCreateStream(stream));
  Check(cudppSetStream(plan, stream));
  Check(cudppGetStream(plan, reported));
  Check(cudppGetResultSlot(plan, slot));
  Check(cudppGetScratchBytes(plan, bytes));
  Require((reported = stream) and (slot <> nil) and (bytes >= 8), 'the plan''s stream and scratch');
end;

procedure Kernels;
const
  Ptx: PAnsiChar = '.version 7.0'#10'.target sm_75'#10'.address_size 64'#10 +
    '.visible .global .u32 total;'#10 +
    '.visible .entry add(.param .u32 amount) { .reg .u32 r;'#10 +
    'ld.param.u32 r, [amount]; red.global.add.u32 [total], r; ret; }';
  Blocks: TCUDPPDim3 = (x: 1; y: 2; z: 3);
  Threads: TCUDPPDim3 = (x: 4; y: 5; z: 1);
  Amount: Cardinal = 10;
  Argument: TCUDPPArgument = (value: @Amount; bytes: SizeOf(Amount));
var
  module, kernel: TCUDPPHandle;
  total: Pointer;
  bytes: NativeUInt;
  value: UInt64;
begin
  if backend = CUDPP_BACKEND_CPU then
  begin
    Refused(cudppLoadModule(module, Ptx^, StrLen(Ptx)), 'needs a GPU');
    Refused(cudppLaunchKernel(123456, Blocks, Threads, 0, @Argument, 1, nil), 'handle 123456');
    Exit;
  end;
  Refused(cudppLoadModuleFile(module, 'none.ptx'), 'none.ptx');
  Check(cudppLoadModule(module, Ptx^, StrLen(Ptx)));
  Check(cudppGetKernel(module, 'add', kernel));
  Check(cudppGetKernelAttribute(kernel, CUDPP_KERNEL_MAX_THREADS, value));
  Require(value = 1024, 'the kernel''s threads');
  Check(cudppLaunchKernel(kernel, Blocks, Threads, 0, @Argument, 1, nil));
  Check(cudppSynchronize);
  Check(cudppGetGlobal(module, 'total', total, bytes));
  Check(cudppMemcpy(value, total^, bytes));
  Require(value = 1200, 'the kernel''s sum');
  Check(cudppDestroyModule(module));
end;

{ There is no OpenGL context. }
procedure GLBuffers;
var
  buffer: TCUDPPHandle;
  memory: Pointer;
  bytes: NativeUInt;
begin
  Refused(cudppRegisterGLBuffer(buffer, 1), 'cudppRegisterGLBuffer');
  Refused(cudppMapGLBuffer(buffer, memory, bytes, nil), 'CUDPP_INVALID_HANDLE');
  Refused(cudppUnmapGLBuffer(buffer, nil), 'CUDPP_INVALID_HANDLE');
  Refused(cudppUnregisterGLBuffer(buffer), 'CUDPP_INVALID_HANDLE');
end;

begin
  Devices;
  Contexts;
  Transfers;
  PlanQueries;
  Kernels;
  GLBuffers;
  WriteLn('The driver layer is right.');
end.
