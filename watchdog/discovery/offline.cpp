#include "watchdog/discovery/offline.hpp"

#include <algorithm>
#include <cstdlib>
#include <future>

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/discovery/user_paths.hpp"

namespace clstress {
namespace {

Target compiler_target(std::string name, std::vector<std::string> command, std::string chip,
                       const TargetRequest& request) {
  return {.name = std::move(name),
          .platform = fs::path(command.front()).filename(),
          .device = std::move(chip),
          .kind = TargetKind::offline,
          .back_end_depth = Depth::build,
          .command = std::move(command),
          .environment = request.environment,
          .wrapper = request.wrapper};
}

// 19 from "Debian clang version 19.1.7"; 0 when the text has no such words.
int clang_major(std::string_view text) {
  constexpr std::string_view words = "clang version ";
  const std::size_t at = text.find(words);
  if (at == std::string_view::npos) return 0;
  return std::atoi(std::string(text.substr(at + words.size(), 4)).c_str());
}

struct Libclc {
  fs::path bitcode;
  int major = 0;  // A Clang reads the bitcode of its own and older versions.
};

Libclc find_r600_libclc() {
  for (const char* folder : {"/usr/lib/clc", "/usr/lib64/clc", "/usr/share/clc"}) {
    const fs::path bitcode = fs::path(folder) / "cedar-r600--.bc";
    if (fs::exists(bitcode)) return {bitcode, clang_major(read_file(bitcode))};
  }
  return {};
}

std::vector<Target> clang_targets(const std::string& clang, const Libclc& libclc,
                                  const TargetRequest& request, std::string_view wanted) {
  const std::string about = run_process({.words = {clang, "-v", "--print-targets"}}, 30).output;
  const int major = clang_major(about);
  std::vector<Target> targets;
  const auto offer = [&](const std::string& back_end, const char* suffix, const char* chip,
                         const std::string& flags) {
    if (major == 0 || !contains(about, " " + back_end + " ")) return;
    const std::string line =
        fmt::format("{} -x cl {} -fno-crash-diagnostics {{}} -o kernel.out", clang, flags);
    targets.push_back(compiler_target(fmt::format("clang-{}-{}", major, suffix), split_words(line),
                                      chip, request));
    for (const std::string_view text : split(about, '\n')) {
      if (clang_major(text) != 0) targets.back().version = text;
    }
  };

  offer("amdgcn", "amdgcn", "gfx900", "--target=amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -S");
  offer("nvptx64", "nvptx", "nvptx64", "--target=nvptx64-nvidia-nvcl -S");
  // Before version 20, Clang leaves SPIR-V to an outside translator.
  if (major >= 20) offer("spirv64", "spirv", "spirv64", "--target=spirv64 -c");
  if (libclc.bitcode.empty() || major < libclc.major) return targets;
  // These chips cannot make calls, so the built-in functions are linked in.
  const std::string r600 =
      "--target=r600 -Xclang -mlink-builtin-bitcode -Xclang " + libclc.bitcode.string() + " -S";
  offer("r600", "r600-cedar", "cedar", r600 + " -mcpu=cedar");
  // LLVM cannot select a store to global memory for this one, so it is offered only on request.
  if (contains(wanted, "rv770")) offer("r600", "r600-rv770", "rv770", r600 + " -mcpu=rv770");
  return targets;
}

// clang-N by rising N, then plain `clang` unless it is one of those.
std::vector<std::string> clangs_on_path(std::string_view wanted) {
  std::vector<std::string> names;
  std::vector<fs::path> programs;
  const auto add = [&](const std::string& name) {
    const std::optional<fs::path> found = find_on_path(name);
    if (!found || std::ranges::count(programs, fs::canonical(*found)) != 0) return;
    programs.push_back(fs::canonical(*found));
    names.push_back(name);
  };
  constexpr int first_with_builtin_declarations = 13;
  for (int major = first_with_builtin_declarations; major < 50; ++major) {
    add(fmt::format("clang-{}", major));
  }
  for (const std::string& name : names) {
    if (wanted.starts_with(name + "-")) return {name};
  }
  add("clang");
  return names;
}

}  // namespace

std::vector<Target> offline_targets(const TargetRequest& request, std::string_view wanted) {
  std::vector<Target> targets;
  if (find_on_path("ocloc")) {
    // With -q it would not print the build log.
    targets.push_back(compiler_target("ocloc", split_words("ocloc compile -file {} -device tgllp"),
                                      "tgllp", request));
    if (wanted == "ocloc") return targets;
  }
  const Libclc libclc = find_r600_libclc();
  std::vector<std::future<std::vector<Target>>> running;
  for (const std::string& clang : clangs_on_path(wanted)) {
    running.push_back(
        std::async(std::launch::async, clang_targets, clang, libclc, request, wanted));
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

Target command_target(const std::string& command, const TargetRequest& request) {
  const std::vector<std::string> words = split_words(command);
  if (words.empty() || !contains(join({words.begin() + 1, words.end()}, " "), "{}")) {
    throw Error("--command needs a program and {{}} for the kernel's path, as in 'clang -c {{}}'");
  }
  return compiler_target(fs::path(words.front()).filename(),
                         with_absolute_paths(words, "--command"), "offline compiler", request);
}

}  // namespace clstress
