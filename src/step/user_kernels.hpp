// Compiles the library's kernels around a client's operator.
#pragma once

#include "core/user_operator.hpp"
#include "driver/compiler/compiler.hpp"
#include "step/site.hpp"

namespace cudpp::step {

// Only those that a plan needs are compiled, since each takes a good part of a second.
class UserKernels {
 public:
  static UserKernels for_groups(const UserOperator& op, bool scans, bool has_columns);
  static UserKernels for_whole_scan(const UserOperator& op, bool backward, bool exclusive);

  // Only items of a word have the kernels of the plain scan.
  static bool has_whole_scan(const UserOperator& op) { return op.bytes == 4 || op.bytes == 8; }

  // Refuses an operator that lacks its form for the site's back end. Returns the name of the module
  // in which the kernels can then be found.
  std::string load(const Site& site) const;

  driver::Source source(const driver::Target& target) const;

 private:
  UserKernels(const UserOperator& op, std::string kernels);

  std::string module(const driver::Target& target) const;

  const UserOperator& op_;
  std::string algebra_;  // These two are lines of macros from kernels/user/kernels.cuh.
  std::string kernels_;
};

}  // namespace cudpp::step
