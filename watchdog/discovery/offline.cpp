#include "watchdog/discovery/offline.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <future>
#include <set>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/user_paths.hpp"

namespace clstress {
namespace {

Target compiler_target(std::vector<std::string> command, const TargetRequest& request) {
  const std::string program = fs::path(command.front()).filename();
  return {.name = program,
          .platform = program,
          .device = "offline compiler",
          .kind = TargetKind::offline,
          .back_end_depth = Depth::build,
          .command = std::move(command),
          .environment = request.environment,
          .wrapper = request.wrapper};
}

// The suffix of a target's name, and ocloc's name for the device: Xe-LP, HPG, HPC, LPG, Xe2, Xe3.
constexpr std::array<std::pair<const char*, const char*>, 6> intel_devices{{{"", "tgllp"},
                                                                            {"-dg2", "dg2-g10"},
                                                                            {"-pvc", "pvc"},
                                                                            {"-mtl", "mtl"},
                                                                            {"-bmg", "bmg"},
                                                                            {"-ptl", "ptl"}}};

std::vector<Target> ocloc_back_ends(Target compiler, const std::string& name) {
  compiler.version = ocloc_version(compiler);
  const std::string help = compiler_answer(compiler, {"compile", "--help"}).output;
  std::vector<Target> targets;
  for (const auto& [suffix, device] : intel_devices) {
    if (!contains(help, fmt::format(" {},", device))) continue;
    Target& target = targets.emplace_back(compiler);
    target.name = name + suffix;
    target.device = device;
    // With -q it would not print the build log.
    target.command.insert(target.command.end(), {"compile", "-file", "{}", "-device", device});
  }
  return targets;
}

// PROGRAM-VERSION by rising version, then plain PROGRAM; of links to one file, only the first.
std::vector<std::string> versions_on_path(const std::string& program, bool plain_comes_first) {
  std::vector<std::string> names;
  const char* path = std::getenv("PATH");
  for (const std::string_view folder : split(path != nullptr ? path : "", ':')) {
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
      const std::string name = entry.path().filename();
      if (name.starts_with(program + "-") && name.size() > program.size() + 1 &&
          name.find_first_not_of("0123456789.", program.size() + 1) == std::string::npos) {
        names.push_back(name);
      }
    }
  }
  std::ranges::sort(names, [](const std::string& a, const std::string& b) {
    return strverscmp(a.c_str(), b.c_str()) < 0;
  });
  names.insert(plain_comes_first ? names.begin() : names.end(), program);
  std::set<fs::path> files;
  std::vector<std::string> distinct;
  for (const std::string& name : names) {
    const std::optional<fs::path> found = find_on_path(name);
    if (found && files.insert(fs::canonical(*found)).second) distinct.push_back(name);
  }
  return distinct;
}

}  // namespace

std::vector<Target> back_ends_of(const std::string& program, const TargetRequest& request,
                                 std::string_view wanted) {
  const Target compiler = compiler_target({program}, request);
  return compiler.platform.starts_with("ocloc") ? ocloc_back_ends(compiler, "ocloc")
                                                : clang_back_ends(compiler, wanted);
}

std::vector<Target> offline_targets(const TargetRequest& request, std::string_view wanted) {
  std::vector<Target> targets;
  for (const std::string& ocloc : versions_on_path("ocloc", true)) {
    if (wanted.starts_with("clang-")) break;
    const std::string name = targets.empty() ? "ocloc" : ocloc;
    std::ranges::move(ocloc_back_ends(compiler_target({ocloc}, request), name),
                      std::back_inserter(targets));
  }
  if (wanted.starts_with("ocloc")) return targets;

  std::vector<std::string> clangs = versions_on_path("clang", false);
  const auto named = std::ranges::find_if(clangs, [&](const std::string& clang) {
    return clang != "clang" && wanted.starts_with(clang + "-") && !wanted.ends_with("-2");
  });
  if (named != clangs.end()) clangs = {*named};
  std::vector<std::future<std::vector<Target>>> running;
  for (const std::string& clang : clangs) {
    running.push_back(std::async(std::launch::async, back_ends_of, clang, request, wanted));
  }
  for (auto& compiler : running) {
    for (Target& target : compiler.get()) {
      // A plain `clang` of a version that is here already is another build, such as one's own.
      if (std::ranges::count(targets, target.name, &Target::name) != 0) target.name += "-2";
      targets.push_back(std::move(target));
    }
  }
  return targets;
}

Target command_target(const std::vector<std::string>& words, const TargetRequest& request) {
  if (words.empty() || !contains(join({words.begin() + 1, words.end()}, " "), "{}")) {
    throw Error("a command needs a program and {{}} for the kernel's path, as in 'clang -c {{}}'");
  }
  return compiler_target(with_absolute_paths(words, "--command", {}, !request.wrapper.empty()),
                         request);
}

}  // namespace clstress
