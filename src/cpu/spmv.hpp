#pragma once

#include "core/csr.hpp"

namespace cudpp::cpu {

// y += A x
void spmv(const Csr& matrix, void* y, const void* x);

}  // namespace cudpp::cpu
