#include "watchdog/spirv.hpp"

#include "core/error.hpp"
#include "core/files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/invocation.hpp"

namespace clstress {
namespace {

// A translator reads only the bitcode of its own version of LLVM.
int translator_version() {
  for (int major = 50; major >= 13; --major) {
    if (find_on_path(fmt::format("llvm-spirv-{}", major)) &&
        find_on_path(fmt::format("clang-{}", major))) {
      return major;
    }
  }
  throw Error(
      "the route spirv needs clang-N and llvm-spirv-N of one version on PATH; install both, such "
      "as Debian's clang-15 and llvm-spirv-15");
}

std::vector<std::string> front_end_command(int version, const Dialect& dialect) {
  std::vector<std::string> words = split_words(
      fmt::format("clang-{} -x cl --target={} -emit-llvm -c -fno-crash-diagnostics {{}} -o case.bc",
                  version, dialect.address_bits == 32 ? "spir" : "spir64"));
  // Optimised bitcode can hold types and intrinsics that SPIR-V lacks.
  words.insert(words.end(), {"-Xclang", "-disable-llvm-passes", "-Xclang",
                             "-cl-ext=-all,+" + join(dialect.extensions, ",+")});
  // llvm-spirv-15 cannot read the opaque pointers that Clang 15 writes by default.
  if (version == 15) words.insert(words.end(), {"-Xclang", "-no-opaque-pointers"});
  return words;
}

}  // namespace

Translation translate_to_spirv(const Target& target, const std::string& source,
                               const std::string& options, const Limits& limits) {
  if (!target.dialect.has("cl_khr_il_program")) {
    throw Error("{} does not take SPIR-V; choose another route or target", target.name);
  }
  const int version = translator_version();
  const ScratchFolder folder;
  const fs::path kernel = folder.path() / "case.cl";
  write_file(kernel, source, Durability::cached);
  const auto run_tool = [&](std::vector<std::string> command, const std::string& more) {
    const Target tool{.command = std::move(command)};
    return run_process(offline_invocation(tool, folder.path(), kernel.filename(), more),
                       limits.timeout);
  };

  const Completion compiled = run_tool(front_end_command(version, target.dialect), options);
  if (compiled.exit_code != 0) {
    const bool refused = compiled.exit_code == 1 && !contains(compiled.output, "Stack dump:");
    return {.status = refused ? Translation::Status::refused : Translation::Status::failed,
            .log = compiled.output};
  }
  // Every device that takes SPIR-V takes 1.0, which cannot express all of OpenCL C 2.0.
  const bool is_old = !target.dialect.has_version(200) && !target.dialect.has_version(300);
  const Completion translated =
      run_tool(split_words(fmt::format("llvm-spirv-{} --spirv-max-version={} case.bc -o case.spv",
                                       version, is_old ? "1.0" : "1.2")),
               "");
  if (translated.exit_code != 0) return {.log = compiled.output + translated.output};
  return {Translation::Status::translated, read_file(folder.path() / "case.spv"), compiled.output};
}

}  // namespace clstress
