#include "capture/launch_saving.hpp"

#include <algorithm>
#include <set>

#include "capture/case_files.hpp"
#include "core/case_file.hpp"
#include "language/parser.hpp"

namespace clstress::capture {
namespace {

struct ParsedCase {
  TestCase test;
  std::vector<KernelSignature> kernels;
  std::string error;  // The parser's first.
};

ParsedCase parse_case(const fs::path& file, Parser& parser) {
  ParsedCase parsed{.test = read_case(file)};
  const std::shared_ptr<const Program> program = parser.parse(parsed.test);
  parsed.kernels = program->kernels;
  if (const Diagnostic* error = program->diagnosis.most_severe(Severity::error)) {
    parsed.error = error->located();
  }
  return parsed;
}

fs::path save_launch(const RecordedLaunch& launch, const ParsedCase& program,
                     const fs::path& folder) {
  const auto kernel =
      std::ranges::find(program.kernels, launch.launch.kernel, &KernelSignature::name);
  if (kernel == program.kernels.end()) {
    throw Error("clstress does not find it in {}{}{}", launch.program.file.string(),
                program.error.empty() ? "" : ": ", program.error);
  }
  return save_case(folder, kernel->name, make_launch_case(launch, program.test, *kernel));
}

template <class Item>
void add_once(std::vector<Item>& items, const Item& item) {
  if (!item.empty() && std::ranges::count(items, item) == 0) items.push_back(item);
}

std::vector<SkippedKernel> kernels_without_case(const std::list<RecordedLaunch>& launches) {
  std::set<std::pair<fs::path, std::string>> seen;
  for (const RecordedLaunch& launch : launches) {
    if (!launch.file.empty()) seen.emplace(launch.program.file, launch.launch.kernel);
  }
  std::vector<SkippedKernel> skipped;
  for (const RecordedLaunch& launch : launches) {
    if (seen.emplace(launch.program.file, launch.launch.kernel).second) {
      skipped.push_back({launch.launch.kernel, launch.skipped});
    }
  }
  return skipped;
}

}  // namespace

void save_launches(std::list<RecordedLaunch>& launches, const fs::path& folder, Devices& devices,
                   Recording& recording) {
  std::map<std::string, Parser> parsers;  // By device.
  std::map<fs::path, ParsedCase> programs;
  for (RecordedLaunch& launch : launches) {
    if (!launch.skipped.empty()) continue;
    const RecordedProgram& program = launch.program;
    try {
      if (!programs.contains(program.file)) {
        const auto parser =
            parsers.try_emplace(program.library + program.device, devices.dialect_of(program));
        programs.emplace(program.file, parse_case(program.file, parser.first->second));
      }
      launch.file = save_launch(launch, programs.at(program.file), folder);
      add_once(recording.launches, launch.file);
      add_once(recording.targets, devices.selector_for(program));
    } catch (const Error& error) {
      launch.skipped = error.what();
    }
  }
  recording.skipped = kernels_without_case(launches);
  save_skipped_kernels(folder, recording.skipped);
}

}  // namespace clstress::capture
