/* Every released value, size and offset, asserted in a way that C99 and C++98 allow. */
#include <cudpp/cudpp_driver.h>

#define PIN(name, condition) typedef char pinned_##name[(condition) ? 1 : -1]

PIN(results, CUDPP_SUCCESS == 0 && CUDPP_ERROR_INVALID_HANDLE == 1 &&
                 CUDPP_ERROR_ILLEGAL_CONFIGURATION == 2 && CUDPP_ERROR_UNKNOWN == 9999);
PIN(options, CUDPP_OPTION_FORWARD == 1 && CUDPP_OPTION_BACKWARD == 2 &&
                 CUDPP_OPTION_EXCLUSIVE == 4 && CUDPP_OPTION_INCLUSIVE == 8 &&
                 CUDPP_OPTION_CTA_LOCAL == 16 && CUDPP_OPTION_KEYS_ONLY == 32 &&
                 CUDPP_OPTION_KEY_VALUE_PAIRS == 64);
PIN(datatypes,
    CUDPP_CHAR == 0 && CUDPP_UCHAR == 1 && CUDPP_INT == 2 && CUDPP_UINT == 3 && CUDPP_FLOAT == 4);
PIN(operators, CUDPP_ADD == 0 && CUDPP_MULTIPLY == 1 && CUDPP_MIN == 2 && CUDPP_MAX == 3);
PIN(algorithms, CUDPP_SCAN == 0 && CUDPP_SEGMENTED_SCAN == 1 && CUDPP_COMPACT == 2 &&
                    CUDPP_REDUCE == 3 && CUDPP_SORT_RADIX == 4 && CUDPP_SPMVMULT == 5 &&
                    CUDPP_RAND_MD5 == 6 && CUDPP_ALGORITHM_INVALID == 7);
PIN(added_datatypes, CUDPP_SHORT == 5 && CUDPP_USHORT == 6 && CUDPP_DOUBLE == 7 &&
                         CUDPP_LONGLONG == 8 && CUDPP_ULONGLONG == 9);
PIN(added_algorithms, CUDPP_RAND_PHILOX == 8 && CUDPP_SEQUENCE == 9 && CUDPP_GATHER == 10);
PIN(comparisons, CUDPP_LESS == 0 && CUDPP_LESS_EQUAL == 1 && CUDPP_EQUAL == 2 &&
                     CUDPP_NOT_EQUAL == 3 && CUDPP_GREATER_EQUAL == 4 && CUDPP_GREATER == 5);
PIN(sort_orders, CUDPP_ASCENDING == 0 && CUDPP_DESCENDING == 1);
PIN(backends, CUDPP_BACKEND_CPU == 0 && CUDPP_BACKEND_CUDA == 1);
PIN(device_attributes, CUDPP_DEVICE_BACKEND == 0 && CUDPP_DEVICE_MEMORY_BYTES == 1 &&
                           CUDPP_DEVICE_BYTES_PER_SECOND == 2 && CUDPP_DEVICE_PROCESSORS == 3 &&
                           CUDPP_DEVICE_COMPUTE_CAPABILITY == 4 && CUDPP_DEVICE_L2_BYTES == 5 &&
                           CUDPP_DEVICE_MAX_SHARED_BYTES == 6 && CUDPP_DEVICE_MAX_THREADS == 7 &&
                           CUDPP_DEVICE_MAX_THREADS_X == 8 && CUDPP_DEVICE_MAX_THREADS_Y == 9 &&
                           CUDPP_DEVICE_MAX_THREADS_Z == 10 && CUDPP_DEVICE_MAX_BLOCKS_X == 11 &&
                           CUDPP_DEVICE_MAX_BLOCKS_Y == 12 && CUDPP_DEVICE_MAX_BLOCKS_Z == 13);
PIN(memory_kinds, CUDPP_MEMORY_DEVICE == 0 && CUDPP_MEMORY_PINNED == 1 &&
                      CUDPP_MEMORY_MAPPED == 2 && CUDPP_MEMORY_MANAGED == 3);
PIN(kernel_attributes, CUDPP_KERNEL_MAX_THREADS == 0 && CUDPP_KERNEL_REGISTERS == 1 &&
                           CUDPP_KERNEL_LOCAL_BYTES == 2 && CUDPP_KERNEL_SHARED_BYTES == 3 &&
                           CUDPP_KERNEL_CONSTANT_BYTES == 4 &&
                           CUDPP_KERNEL_COMPUTE_CAPABILITY == 5);
PIN(enums, sizeof(CUDPPResult) == 4 && sizeof(CUDPPOption) == 4 && sizeof(CUDPPDatatype) == 4 &&
               sizeof(CUDPPOperator) == 4 && sizeof(CUDPPAlgorithm) == 4 &&
               sizeof(CUDPPComparison) == 4 && sizeof(CUDPPSortOrder) == 4 &&
               sizeof(CUDPPBackend) == 4 && sizeof(CUDPPDeviceAttribute) == 4 &&
               sizeof(CUDPPMemoryKind) == 4 && sizeof(CUDPPKernelAttribute) == 4);
PIN(configuration,
    sizeof(CUDPPConfiguration) == 16 && offsetof(CUDPPConfiguration, algorithm) == 0 &&
        offsetof(CUDPPConfiguration, op) == 4 && offsetof(CUDPPConfiguration, datatype) == 8 &&
        offsetof(CUDPPConfiguration, options) == 12);
PIN(dimensions, sizeof(CUDPPDim3) == 12 && offsetof(CUDPPDim3, x) == 0 &&
                    offsetof(CUDPPDim3, y) == 4 && offsetof(CUDPPDim3, z) == 8);
PIN(arguments, sizeof(CUDPPArgument) == 2 * sizeof(void*) && offsetof(CUDPPArgument, value) == 0 &&
                   offsetof(CUDPPArgument, bytes) == sizeof(void*));
PIN(handles, sizeof(CUDPPHandle) == sizeof(size_t) && sizeof(CUDPPStream) == sizeof(void*) &&
                 CUDPP_INVALID_HANDLE == 0xC0DABAD1);
