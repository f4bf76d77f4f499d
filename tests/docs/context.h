/* The names that the docs' fragments use without declaring them. */
#define OMPI_SKIP_MPICXX
#include <cudpp/dist/cudpp_mpi.h>

#ifdef __cplusplus

#include <cudpp/dist/cudpp_dist.hpp>

extern cudpp::Buffer<unsigned> cells, counts, indices, particles, starts;
extern cudpp::Buffer<float> cheap, depths, items, prices;
extern cudpp::Buffer<bool> mask;
extern std::size_t most_particles, n;
extern float *d_in, *d_out;
extern CUDPPStream stream;

#else

#include <cudpp/cudpp_driver.h>
#include <math.h>
#include <stdio.h>

enum { GL_TEXTURE_2D = 0x0DE1 };

extern CUDPPConfiguration config;
extern CUDPPPlanInfo info;
extern CUDPPExtent extent;
extern CUDPPHandle buffer, compact, matrix, plan, scan, sort;
extern CUDPPStream stream;
extern void *above, *below, *depths, *diagonal, *in, *indices, *items, *kept, *keys, *lent, *out,
    *queries, *rejected, *right, *values, *x, *y;
extern const double *A, *newA;
extern const unsigned *column, *flags, *rowStart;
extern size_t bytes, columns, *count, inRecords, outRecords, length, most_items, nnz, recordBytes,
    rowPitch, rows;
extern unsigned n, name;

#endif
