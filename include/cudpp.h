/* For clients that write "cudpp.h" and name no include folder of ours. */
#include "cudpp/cudpp.h"
