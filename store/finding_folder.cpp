#include "store/finding_folder.hpp"

#include "core/case_file.hpp"
#include "core/json.hpp"
#include "store/campaign.hpp"

namespace clstress {
namespace {

constexpr const char* finding_name = "finding.json";

void update_file(const fs::path& path, const std::string& bytes) {
  if (!fs::exists(path) || read_file(path) != bytes) write_file(path, bytes, Durability::cached);
}

void update_case(const fs::path& kernel, const TestCase& test) {
  update_file(side_file_of(kernel), side_file_text(test));
  update_file(kernel, test.source);
}

// Only the files that were written there go; a user's own notes keep the folder in being.
void redirect(const fs::path& old_folder, const std::string& id) {
  std::error_code ignored;
  if (!fs::is_symlink(old_folder)) {
    for (const char* name : {finding_name, "original.cl", "original.case.json", "repro.cl",
                             "repro.case.json", "repro.c", "report.md"}) {
      fs::remove(old_folder / name, ignored);
    }
  }
  fs::remove(old_folder, ignored);
  fs::create_directory_symlink(id, old_folder, ignored);
}

}  // namespace

bool is_finding_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / finding_name, ignored);
}

void write_finding_folder(const Finding& finding, const std::string& report,
                          const std::string& program) {
  const fs::path folder = finding.dir;
  if (fs::is_symlink(folder)) fs::remove(folder);
  const auto at_depth = [&](TestCase test) {
    test.depth = finding.depth;
    return test;
  };
  update_case(folder / "original.cl", at_depth(finding.original));
  update_case(folder / "repro.cl", at_depth(finding.repro));
  for (std::size_t i = 0; i < finding.prelude.size(); ++i) {
    update_case(folder / "prelude" / fmt::format("{:03}.cl", i), at_depth(finding.prelude[i]));
  }
  update_file(folder / "repro.c", program);
  update_file(folder / "report.md", report);
  Json json = finding;
  json["format"] = campaign_format;
  update_file(folder / finding_name, json_text(json, 2) + "\n");
  for (const std::string& alias : finding.aliases)
    redirect(folder.parent_path() / alias, finding.id);
}

Finding read_finding_folder(const fs::path& folder) {
  const fs::path file = folder / finding_name;
  const Json json = parse_json(read_file(file), file.string());
  Finding finding;
  try {
    if (json.at("format").get<int>() > campaign_format) {
      throw Error("a newer clstress wrote it; upgrade to read it");
    }
    finding = json;
  } catch (const std::exception& error) {
    throw Error("cannot read {}: {}", file.string(), json_error_text(error));
  }
  finding.dir = folder;
  const fs::path repro = folder / "repro.cl";
  if (fs::exists(side_file_of(repro))) finding.repro = read_case(repro);
  finding.repro.source = read_file(repro, most_kernel_bytes);
  if (finding.needs_warm_worker && fs::exists(folder / "prelude")) {
    for (const fs::path& earlier : find_kernels({folder / "prelude"})) {
      finding.prelude.push_back(read_case(earlier));
    }
  }
  return finding;
}

}  // namespace clstress
