// The C++17 interface, header-only over the C one. Inputs come before outputs. A wrong type is a
// compile error, and a failure throws cudpp::Error.
#pragma once

#include "cpp/algorithms.hpp"
#include "cpp/buffer.hpp"
#include "cpp/device.hpp"
#include "cpp/module.hpp"
#include "cpp/np/compact.hpp"
#include "cpp/np/groups.hpp"
#include "cpp/np/hash_table.hpp"
#include "cpp/np/matrix.hpp"
#include "cpp/np/scan.hpp"
#include "cpp/np/search.hpp"
#include "cpp/np/sort.hpp"
#include "cpp/np/suffix_array.hpp"
#include "cpp/np/top_k.hpp"
#include "cpp/np/tridiagonal.hpp"
#include "cpp/plans.hpp"
#include "cpp/sparse_matrix.hpp"
#include "cpp/stream.hpp"
#include "cpp/texture.hpp"
