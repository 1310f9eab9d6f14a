#include "seeds/seeds.hpp"

#include <set>

#include "core/case_file.hpp"
#include "core/embedded.hpp"
#include "core/text.hpp"

namespace clstress::embedded {
std::span<const EmbeddedFile> seeds();
}

namespace clstress {
namespace {

std::vector<int> versions_to_try(const TestCase& test, const Dialect& dialect) {
  const auto named = language_version(test.options);
  if (named && dialect.has_version(*named)) return {*named};
  std::vector<int> versions{dialect.default_version()};
  for (const int version : dialect.versions) {
    if (version > versions.front()) versions.push_back(version);
  }
  if (named > 120) std::ranges::reverse(versions);
  return versions;
}

// One that fails is parsed again as it stands, so that its errors have the lines that the user
// knows.
ParsedCase prepare_under(int version, const SeedFile& file, Parser& parser, Diagnosis& diagnosis) {
  TestCase test = file.test;
  test.options = with_language_version(test.options, version);
  test.parent.clear();
  test.mutations.clear();
  const Flattened flat = parser.flatten(test, file.folder);
  ParsedCase seed{flat.test, nullptr, file.name};
  diagnosis = flat.diagnosis;
  if (!diagnosis.compiles()) return seed;

  seed.program = parser.parse(seed.test);
  diagnosis = seed.program->diagnosis;
  if (!diagnosis.valid() && !diagnosis.gave_up()) {
    if (Diagnosis own = parser.check(test, file.folder); !own.valid()) diagnosis = std::move(own);
  }
  return seed;
}

std::string cause_with_remedy(const Diagnosis& diagnosis, const SeedFile& file) {
  std::string cause = diagnosis.gravest(Severity::forbidden)->located();
  if (file.folder.empty() || diagnosis.compiles() || diagnosis.gave_up()) return cause;
  return cause + "; if it needs headers or macros from its host, give -I DIR or -D NAME=VALUE";
}

}  // namespace

std::vector<SeedFile> built_in_seed_files() {
  std::vector<SeedFile> files;
  for (const EmbeddedFile& file : embedded::seeds()) {
    if (!file.name.ends_with(".cl")) continue;
    SeedFile& seed = files.emplace_back(SeedFile{.name = std::string(file.name)});
    const std::string side_name = side_file_of(seed.name).string();
    const auto side = std::ranges::find(embedded::seeds(), side_name, &EmbeddedFile::name);
    if (side != embedded::seeds().end()) seed.test = parse_side_file(side->bytes, side_name);
    seed.test.source = file.bytes;
  }
  return files;
}

std::vector<SeedFile> seed_files_at(const std::vector<fs::path>& paths) {
  std::vector<SeedFile> files;
  for (const fs::path& kernel : find_kernels(paths)) {
    files.push_back({kernel.string(), read_case(kernel), fs::absolute(kernel).parent_path()});
  }
  return files;
}

Seeds prepare_seeds(const std::vector<SeedFile>& files, Parser& parser) {
  Seeds seeds;
  std::set<std::string> ids;
  for (const SeedFile& file : files) {
    std::optional<ParsedCase> usable;
    std::string cause;
    for (const int version : versions_to_try(file.test, parser.dialect())) {
      Diagnosis diagnosis;
      ParsedCase seed = prepare_under(version, file, parser, diagnosis);
      const Diagnostic* fault = diagnosis.gravest(Severity::forbidden);
      if (fault == nullptr || (diagnosis.compiles() && fault->kind != "no-images")) {
        usable = std::move(seed);
        break;
      }
      if (cause.empty()) cause = cause_with_remedy(diagnosis, file);
      if (diagnosis.gave_up()) break;
    }
    if (usable && usable->program->nodes.size() == 1) {
      seeds.left_out.push_back(file.name + ": it holds no code");
    } else if (!usable) {
      seeds.left_out.push_back(file.name + ": " + cause);
    } else if (ids.insert(case_id(usable->test)).second) {
      seeds.usable.push_back(std::move(*usable));
    }
  }
  return seeds;
}

}  // namespace clstress
