/* A stand-in for the nvcuda.dll of CUDPP 1.1's time, on a thread that has a context. */
__declspec(dllexport) int __stdcall cuCtxGetCurrent(void** context) {
  *context = context;
  return 0;
}
