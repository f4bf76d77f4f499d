/* A draft of the calls that are planned for cudppCreatePlan. The library has none of them. It shows
 * that they fit the released structs, which will gain the fields below at their ends. The tests
 * compile it. */
#include <cudpp/cudpp_ext.h>

typedef struct PlannedExtent {
  CUDPPExtent released;
  size_t outPitch; /* Where the output's rows differ from the input's. */
} PlannedExtent;

typedef struct PlannedCallInfo {
  CUDPPCallInfo released;
  const CUDPPStream* stream; /* For this call alone. */
  const void* deviceInitial; /* One for each row or segment. */
} PlannedCallInfo;

#define CUDPP_COVERING const CUDPPExtent *extent, const CUDPPCallInfo *call

CUDPPResult cudppRunSequence(CUDPPHandle plan, void* out, const void* first, const void* step,
                             CUDPP_COVERING);
CUDPPResult cudppRunGather(CUDPPHandle plan, void* out, const void* in, size_t inRecords,
                           size_t recordBytes, const void* indices, CUDPP_COVERING);
