#include "store/finding_folder.hpp"

#include "core/case_file.hpp"
#include "core/ir_files.hpp"
#include "core/json.hpp"
#include "core/spirv.hpp"
#include "core/text.hpp"
#include "signatures/title.hpp"
#include "store/campaign.hpp"
#include "store/generated_files.hpp"

namespace clstress {
namespace {

constexpr const char* finding_name = "finding.json";

// Replaces the folder of a finding that was merged into another with a link. A folder that holds
// someone's notes or edits stays.
void link_to_merged(const fs::path& old_folder, const std::string& id) {
  if (fs::is_directory(fs::symlink_status(old_folder)) && is_finding_folder(old_folder)) {
    GeneratedFiles(old_folder, finding_name)
        .remove({"original.cl", "original.case.json", "repro.cl", "repro.case.json", "repro.c",
                 "original.spv", "original.spvasm", "repro.spv", "repro.spvasm", "report.md",
                 llvm_ir_file, nir_file, finding_name});
  }
  std::error_code ignored;
  fs::remove(old_folder, ignored);
  fs::create_directory_symlink(id, old_folder, ignored);
}

// In a received folder, a link could put one of this user's private files into a report.
TestCase read_case_inside(const fs::path& kernel, const fs::path& folder) {
  for (const fs::path& file : {kernel, side_file_of(kernel)}) {
    if (!is_inside(file, folder)) {
      throw Error("{} leads out of the finding's folder; replace the link with a copy",
                  file.string());
    }
  }
  return read_case(kernel);
}

}  // namespace

bool is_finding_folder(const fs::path& folder) {
  std::error_code ignored;
  return fs::exists(folder / finding_name, ignored);
}

void write_finding_folder(const Finding& finding, const std::string& report,
                          const std::string& program) {
  const fs::path folder = finding.dir;
  for (const fs::path& part : {folder, folder / "prelude"}) {
    if (fs::is_symlink(part)) fs::remove(part);
  }
  GeneratedFiles files(folder, finding_name);
  const auto update_case = [&](const std::string& stem, TestCase test) {
    test.depth = finding.depth;
    files.update({{stem + ".case.json", side_file_text(test)},
                  {source_file_name(stem, test.source), test.source}});
    if (is_spirv(test.source)) files.update({{stem + ".spv", spirv_binary(test.source)}});
  };
  update_case("original", finding.original);
  update_case("repro", finding.repro);
  for (std::size_t i = 0; i < finding.prelude.size(); ++i) {
    update_case(fmt::format("prelude/{:03}", i), finding.prelude[i]);
  }
  files.update({{"repro.c", program}});
  // The name is stored data, so it only chooses among our own.
  for (const char* name : {llvm_ir_file, nir_file}) {
    if (finding.culprit.ir_file == name) files.update({{name, finding.culprit.ir}});
  }
  files.update({{"report.md", report}});
  Json json = finding;
  json["format"] = campaign_format;
  files.replace(finding_name, json_text(json, 2) + "\n");
  for (const std::string& alias : finding.aliases) {
    const bool is_id = !alias.empty() && alias.find_first_not_of("0123456789abcdef") == alias.npos;
    if (is_id && alias != finding.id) link_to_merged(folder.parent_path() / alias, finding.id);
  }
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
  replace_title_with_offset(finding);
  const fs::path repro =
      folder / (fs::exists(folder / "repro.spvasm") ? "repro.spvasm" : "repro.cl");
  const TestCase on_disk = read_case_inside(repro, folder);
  if (fs::exists(side_file_of(repro))) finding.repro = on_disk;
  finding.repro.source = on_disk.source;
  if (finding.needs_warm_worker) {
    for (const fs::path& earlier : list_folder(folder / "prelude")) {
      if (earlier.extension() == ".cl" || earlier.extension() == ".spvasm")
        finding.prelude.push_back(read_case_inside(earlier, folder));
    }
  }
  return finding;
}

}  // namespace clstress
