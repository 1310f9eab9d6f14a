// A vendors folder of a test's own making.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/files.hpp"
#include "core/scratch.hpp"

namespace clstress::testing {

class Vendors {
 public:
  fs::path add(const std::string& name, const std::string& contents) const {
    write_file(path() / name, contents, Durability::cached);
    return path() / name;
  }

  const fs::path& path() const { return folder_.path(); }

  // Shows clstress these drivers alone, and no offline compiler.
  std::map<std::string, std::optional<std::string>> environment(
      std::map<std::string, std::optional<std::string>> more = {}) const {
    more.insert({{"OCL_ICD_VENDORS", path()},
                 {"OCL_ICD_FILENAMES", std::nullopt},
                 {"LP_CL", std::nullopt},
                 {"RUSTICL_ENABLE", std::nullopt},
                 {"PATH", path()}});
    return more;
  }

 private:
  ScratchFolder folder_;
};

}  // namespace clstress::testing
