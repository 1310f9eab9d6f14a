// Reads the file that --targets names. docs/targets.md describes it.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace clstress {

// As the file has it: its paths may be relative. It has one of `driver`, `compiler` and `command`.
struct TargetEntry {
  std::string name;
  std::filesystem::path folder;  // The file's.
  std::string driver;
  std::string compiler;
  std::vector<std::string> command;
  std::string device;
  std::map<std::string, std::string> environment;
  std::vector<std::string> wrapper;
  std::string options;
  bool compile_only = false;
};

// In the file's order; never empty. Nothing that it names is looked at.
std::vector<TargetEntry> read_targets_file(const std::filesystem::path& file);

}  // namespace clstress
