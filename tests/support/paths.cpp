#include "tests/support/paths.hpp"

#include <cstdlib>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clstress::testing {
namespace {

// Keeps the tests' commands out of the developer's own list of trusted commands, and cache.
[[maybe_unused]] const int state_folder_set =
    setenv("XDG_STATE_HOME", build_path("tests/state").c_str(), 1);
[[maybe_unused]] const int cache_folder_set =
    setenv("XDG_CACHE_HOME", build_path("tests/cache").c_str(), 1);

fs::path installed_compilers() {
  const char* chosen = std::getenv("CLSTRESS_TEST_DRIVERS");
  const char* home = std::getenv("HOME");
  return chosen != nullptr ? chosen : fs::path(home != nullptr ? home : "") / ".cache/cl-drivers";
}

fs::path conda_icd(const std::string& name) {
  const fs::path vendors = installed_compilers() / name / "etc/OpenCL/vendors";
  std::error_code missing;
  for (const auto& entry : fs::directory_iterator(vendors, missing)) {
    if (entry.path().extension() == ".icd") return entry.path();
  }
  return vendors / "*.icd";
}

}  // namespace

fs::path source_path(const std::string& relative) { return fs::path(SOURCE_DIR) / relative; }

fs::path build_path(const std::string& relative) {
  return fs::read_symlink("/proc/self/exe").parent_path().parent_path() / relative;
}

fs::path case_path(const std::string& name) { return source_path("tests/cases") / name; }

void require_available(const std::string& name) {
  const char* absent = std::getenv("CLSTRESS_TEST_WITHOUT");
  if (absent != nullptr && contains(fmt::format(" {} ", absent), " " + name + " ")) {
    // CTest looks for these words, as GoogleTest prints them.
    throw Error("[  SKIPPED ] this system has no {}", name);
  }
}

std::string driver_path(const std::string& name) {
  require_available(name);
  const std::map<std::string, fs::path> packaged{
      {"pocl3", "/etc/OpenCL/vendors/pocl.icd"},
      {"rusticl", "/etc/OpenCL/vendors/rusticl.icd"},
      {"clover", "/etc/OpenCL/vendors/mesa.icd"},
      {"oclgrind", "/usr/lib/oclgrind/liboclgrind-rt-icd.so"}};
  const fs::path path = packaged.contains(name) ? packaged.at(name) : conda_icd(name);
  if (!fs::exists(path)) throw Error("{} is missing; scripts/test installs it", path.string());
  return path;
}

std::string current_targets_file() {
  require_available("current-compilers");
  const fs::path file = installed_compilers() / "targets.json";
  if (!fs::exists(file)) throw Error("{} is missing; scripts/test installs it", file.string());
  return file;
}

}  // namespace clstress::testing
