// Finds the driver libraries without loading them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace clstress {

struct Driver {
  std::string origin;   // The .icd file, or the library itself.
  std::string library;  // An absolute path, or a name for the dynamic linker.
  std::string problem;  // Why the .icd file names no library.
};

// OCL_ICD_FILENAMES, then OCL_ICD_VENDORS or the system's vendors folder; with neither variable
// set, Oclgrind last. Variables in `environment` override our own.
std::vector<Driver> installed_drivers(const std::map<std::string, std::string>& environment);

// The system's drivers whatever the loader's variables say, then those that the variables add.
std::vector<Driver> all_known_drivers(const std::map<std::string, std::string>& environment);

// Those of a vendors folder, an .icd file or a library.
std::vector<Driver> drivers_at(const std::filesystem::path& path);

}  // namespace clstress
