/* Additions to the CUDPP 1.1 interface. */
#ifndef CUDPP_CUDPP_EXT_H
#define CUDPP_CUDPP_EXT_H

#include "cudpp.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A fixed description of a result code. Never null. */
CUDPP_DLL const char* cudppGetErrorString(CUDPPResult result);

/* Why this thread's latest failed call failed, such as "cudppScan: n = 5000 exceeds the plan's
 * 4096". Empty if none has. The text lasts until the thread's next failure or its end. */
CUDPP_DLL const char* cudppGetLastErrorMessage(void);

#ifdef __cplusplus
}
#endif

#endif
