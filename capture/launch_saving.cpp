#include "capture/launch_saving.hpp"

#include <algorithm>
#include <set>

#include "capture/case_files.hpp"
#include "core/case_file.hpp"
#include "core/log.hpp"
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
  if (has_specialization_constants(parsed.test)) {
    log::warning(
        "{} has specialization constants, which are not recorded: its launches use the defaults, "
        "and the application's results are not kept",
        file.string());
  }
  return parsed;
}

fs::path save_launch(const RecordedLaunch& launch, const ParsedCase& program,
                     const std::optional<Target>& target, const fs::path& folder) {
  const auto kernel =
      std::ranges::find(program.kernels, launch.launch.kernel, &KernelSignature::name);
  if (kernel == program.kernels.end()) {
    throw Error("clstress does not find it in {}{}{}", launch.program.file.string(),
                program.error.empty() ? "" : ": ", program.error);
  }
  LaunchCase made = make_launch_case(launch, program.test, *kernel);
  made.target = target;
  return save_case(folder, kernel->name, made);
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

// What an earlier capture into the folder skipped stays, unless this one launched it too.
std::vector<SkippedKernel> with_earlier_ones(std::vector<SkippedKernel> skipped,
                                             const std::list<RecordedLaunch>& launches,
                                             const fs::path& folder) {
  std::set<std::string> launched;
  for (const RecordedLaunch& launch : launches) launched.insert(launch.launch.kernel);
  try {
    for (SkippedKernel& earlier : read_skipped_kernels(folder)) {
      if (!launched.contains(earlier.kernel)) skipped.push_back(std::move(earlier));
    }
  } catch (const Error& error) {
    log::warning("the earlier list of skipped kernels is replaced: {}", error.what());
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
      const std::optional<Target> target = devices.target_of(program);
      if (!programs.contains(program.file)) {
        const auto parser = parsers.try_emplace(program.library + program.device,
                                                target ? target->dialect : full_dialect());
        programs.emplace(program.file, parse_case(program.file, parser.first->second));
      }
      launch.file = save_launch(launch, programs.at(program.file), target, folder);
      add_once(recording.launches, launch.file);
      add_once(recording.targets, devices.selector_for(program));
    } catch (const Error& error) {
      launch.skipped = error.what();
    }
  }
  recording.skipped = kernels_without_case(launches);
  save_skipped_kernels(folder, with_earlier_ones(recording.skipped, launches, folder));
}

}  // namespace clstress::capture
