// Asks a driver for its IR of the reproducer, as it is before the passes that a culprit is among.
#include <array>
#include <cstdlib>

#include "core/ir_files.hpp"
#include "core/process.hpp"
#include "core/release.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "diagnosis/kept_ir.hpp"
#include "diagnosis/methods.hpp"

namespace clstress::diagnosis {
namespace {

// LLVM reads the bitcode of its own and older versions, and the nearest one changes it least.
std::optional<fs::path> disassembler_for(const Target& target) {
  constexpr std::string_view word = "LLVM ";
  constexpr int newest = 50;
  const std::size_t at = target.platform_version.find(word);
  if (at == std::string::npos) return std::nullopt;
  for (long major = std::strtol(&target.platform_version[at + word.size()], nullptr, 10);
       major < newest; ++major) {
    if (auto found = find_on_path(fmt::format("llvm-dis-{}", major))) return found;
  }
  return find_on_path("llvm-dis");
}

// A worker may build a program of its own first, so the latest file is the reproducer's.
fs::path latest_file(const fs::path& folder, std::string_view ending) {
  fs::path latest;
  for (const fs::path& file : files_under(folder)) {
    if (file.string().ends_with(ending) &&
        (latest.empty() || fs::last_write_time(file) > fs::last_write_time(latest))) {
      latest = file;
    }
  }
  return latest;
}

// program.bc is the input of the passes that make the work-group function.
std::string pocl_ir(Experiments& experiments) {
  const std::optional<fs::path> disassembler = disassembler_for(experiments.target());
  if (!disassembler || experiments.finding().outcome.stage < Stage::binary) return "";
  const ScratchFolder folder;
  Target dumping = with_variable(experiments.target(), "POCL_CACHE_DIR", folder.path());
  // Without the cache, PoCL removes a program's files when it is released.
  dumping.environment["POCL_KERNEL_CACHE"] = "1";
  dumping.environment["POCL_LEAVE_KERNEL_COMPILER_TEMP_FILES"] = "1";
  Job job = experiments.job();
  job.depth = Depth::build;
  if (Watchdog(dumping).run(job).verdict != Verdict::success) return "";
  const fs::path bitcode = latest_file(folder.path(), "/program.bc");
  const fs::path text = folder.path() / llvm_ir_file;
  if (bitcode.empty()) return "";
  run_process({.words = {*disassembler, bitcode, "-o", text}}, 30);
  return read_llvm_ir(text);
}

// The last stage's input for a compiler that did not finish, and otherwise the first's.
std::string igc_ir(Experiments& experiments) {
  const ScratchFolder folder;
  Target dumping = with_variable(experiments.target(), "IGC_DumpToCustomDir", folder.path() / "");
  dumping.environment["IGC_ShaderDumpEnable"] = "1";
  const bool has_built = Watchdog(dumping).run(experiments.job()).verdict == Verdict::success;
  fs::path chosen;
  for (const char* stage : {"_beforeUnification.ll", "_afterUnification.ll", "_optimized.ll"}) {
    if (fs::path file = latest_file(folder.path(), stage); !file.empty()) chosen = std::move(file);
    if (has_built) break;
  }
  return chosen.empty() ? "" : read_llvm_ir(chosen);
}

// The NIR that comes from SPIR-V, before any pass.
std::string rusticl_ir(Experiments& experiments) {
  const Target dumping = with_variable(experiments.target(), "RUSTICL_DEBUG", "nir", ",");
  const std::string output = Watchdog(dumping).run(experiments.job()).output;
  constexpr std::string_view heading = "\" after spirv_to_nir\n";
  const std::size_t at = output.rfind(heading);
  if (at == std::string::npos) return "";
  std::string nir = output.substr(at + heading.size());
  const std::size_t end = nir.rfind("\n}\n", nir.find("=== Printing"));
  if (end == std::string::npos) return "";
  nir.resize(end + 3);
  return contains(nir, " bytes left out]") ? "" : nir;
}

}  // namespace

void add_dumped_ir(Experiments& experiments, Culprit& culprit) {
  const Target& target = experiments.target();
  const Release release = release_of(target);
  if (experiments.finding().kind == FindingKind::accepts_invalid) return;
  const bool is_ocloc = !target.command.empty() && contains(target.command.front(), "ocloc");
  const char* file = llvm_ir_file;
  if (release.product == "PoCL") {
    culprit.ir = pocl_ir(experiments);
  } else if (is_ocloc || release.product == "Intel compute runtime") {
    culprit.ir = igc_ir(experiments);
  } else if (release.back_end.starts_with("Rusticl") && !is_older(release, {.version = "24.3"})) {
    culprit.ir = rusticl_ir(experiments);
    file = nir_file;
  }
  if (!culprit.ir.empty()) culprit.ir_file = file;
}

}  // namespace clstress::diagnosis
