#pragma once

#include <string>

namespace spmv {

inline std::string banner(const std::string& kind) {
  return "%%MatrixMarket matrix " + kind + "\n";
}

}  // namespace spmv
