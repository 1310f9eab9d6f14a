#include "core/installation.hpp"

#include "core/error.hpp"
#include "core/files.hpp"

namespace clstress {

std::string_view clstress_version() { return CLSTRESS_VERSION; }

fs::path helper_path(std::string_view name) {
  static const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  fs::path path = prefix / "libexec/clstress" / name;
  if (!fs::exists(path)) throw Error("{} is missing; build or install again", path.string());
  return path;
}

}  // namespace clstress
