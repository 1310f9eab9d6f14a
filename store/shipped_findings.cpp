#include "store/shipped_findings.hpp"

#include "core/embedded.hpp"
#include "core/files.hpp"
#include "core/json.hpp"

namespace clstress {
namespace embedded {
std::span<const EmbeddedFile> found_bugs();
}  // namespace embedded

const std::vector<Finding>& shipped_findings() {
  static const std::vector<Finding> findings = [] {
    std::map<std::string, std::map<std::string, std::string_view>> folders;
    for (const EmbeddedFile& file : embedded::found_bugs()) {
      const fs::path path = file.name;
      folders[path.parent_path()][path.filename()] = file.bytes;
    }
    std::vector<Finding> all;
    for (const auto& [name, files] : folders) {
      Finding& finding = all.emplace_back(parse_json(files.at("finding.json"), name));
      finding.repro = parse_json(files.at("repro.case.json"), name);
      finding.repro.source = files.at("repro.cl");
      finding.known_as = name;
      finding.dir.clear();
    }
    return all;
  }();
  return findings;
}

}  // namespace clstress
