// A file that is written whole or not at all.
#pragma once

#include <cstdio>
#include <filesystem>
#include <functional>
#include <string>

namespace apps {

class OutputFile {
 public:
  // Changes nothing yet, but throws if the file could not be written, so that a long run does not
  // end that way. "-" is standard output.
  explicit OutputFile(const std::string& path);

  bool is_standard_output() const { return is_standard_output_; }

  // Whether writing would replace this file. "-" is standard input.
  bool replaces(const std::string& input) const;

  // A draft takes the file's place only once it is complete. Pipes and devices have no draft.
  void write(const std::function<void(std::FILE*)>& fill) const;

 private:
  void require(bool succeeded) const;
  void replace(const std::function<void(std::FILE*)>& fill) const;

  std::string name_;
  bool is_standard_output_;
  std::filesystem::path replaced_;  // With links followed. Empty for a pipe or a device.
};

}  // namespace apps
