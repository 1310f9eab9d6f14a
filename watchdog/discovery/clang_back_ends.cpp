// The command lines for Clang's GPU back ends, with their libraries of built-ins and verifiers.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "core/words.hpp"
#include "watchdog/discovery/offline.hpp"

namespace clstress {
namespace {

struct AmdChip {
  const char* suffix;
  const char* name;
  int first_major;  // The first Clang that knows it.
};

constexpr std::array<AmdChip, 5> amd_chips{{{"", "gfx900", 13},
                                            {"-gfx1030", "gfx1030", 13},
                                            {"-gfx942", "gfx942", 17},
                                            {"-gfx1100", "gfx1100", 16},
                                            {"-gfx1201", "gfx1201", 19}}};

// 19 from "Debian clang version 19.1.7"; 0 when the text has no such words.
int clang_major(std::string_view text) {
  constexpr std::string_view words = "clang version ";
  const std::size_t at = text.find(words);
  if (at == std::string_view::npos) return 0;
  return std::atoi(std::string(text.substr(at + words.size(), 4)).c_str());
}

// A Clang reads the bitcode of its own and older versions.
bool can_read_bitcode(int major, const fs::path& file) {
  std::error_code ignored;
  return fs::is_regular_file(file, ignored) && clang_major(read_file(file)) <= major;
}

// The folder above the program's `bin`, and then the system's.
std::vector<fs::path> prefixes_for(const std::string& program) {
  if (!contains(program, "/")) return {"/usr"};
  return {fs::path(program).parent_path().parent_path(), "/usr"};
}

std::optional<fs::path> find_r600_libclc(const std::string& program, int major) {
  for (const fs::path& prefix : prefixes_for(program)) {
    for (const char* folder : {"lib/clc", "lib64/clc", "share/clc"}) {
      fs::path bitcode = prefix / folder / "cedar-r600--.bc";
      if (can_read_bitcode(major, bitcode)) return bitcode;
    }
  }
  return std::nullopt;
}

// The folder of the newest of ROCm's device libraries that this Clang can link.
std::optional<fs::path> find_rocm_libraries(const std::string& program, int major) {
  std::vector<fs::path> folders;
  for (const fs::path& prefix : prefixes_for(program)) {
    for (int version = major; version >= 17; --version) {
      folders.push_back(prefix / fmt::format("lib/llvm-{0}/lib/clang/{0}", version));
    }
    folders.push_back(prefix / "lib/x86_64-linux-gnu");
  }
  folders.emplace_back("/opt/rocm");
  for (const fs::path& folder : folders) {
    if (can_read_bitcode(major, folder / "amdgcn/bitcode/ocml.bc"))
      return folder / "amdgcn/bitcode";
  }
  return std::nullopt;
}

}  // namespace

std::vector<Target> clang_back_ends(const Target& compiler, std::string_view wanted) {
  const std::string& clang = compiler.command.front();
  const std::string about = compiler_answer(compiler, {"-v", "--print-targets"}).output;
  const int major = clang_major(about);
  constexpr int first_with_builtin_declarations = 13;
  if (major < first_with_builtin_declarations) return {};

  std::vector<Target> targets;
  const auto offer = [&](const std::string& back_end, const std::string& suffix,
                         const std::string& chip, const std::string& flags) {
    if (!contains(about, " " + back_end + " ")) return;
    Target& target = targets.emplace_back(compiler);
    target.name = fmt::format("clang-{}-{}", major, suffix);
    target.device = chip;
    target.command = split_words(
        fmt::format("{} -x cl {}{} -fno-crash-diagnostics {{}} -o kernel.out", shell_line({clang}),
                    flags, major >= 17 ? " -fverify-intermediate-code" : ""));
    for (const std::string_view text : split(about, '\n')) {
      if (clang_major(text) != 0) target.version = text;
    }
  };
  // Distributions build LLVM without assertions, so bad code would otherwise go unnoticed.
  const std::string verifier = "-mllvm -verify-machineinstrs";

  const std::optional<fs::path> rocm = find_rocm_libraries(clang, major);
  for (const AmdChip& chip : amd_chips) {
    if (major < chip.first_major) continue;
    const std::string isa = fmt::format("oclc_isa_version_{}.bc", chip.name + 3);
    const std::string flags = fmt::format(
        "--target=amdgcn-amd-amdhsa -mcpu={} {} -S {}", chip.name,
        rocm && fs::exists(*rocm / isa) ? shell_line({"--rocm-device-lib-path=" + rocm->string()})
                                        : "-nogpulib",
        verifier);
    offer("amdgcn", fmt::format("amdgcn{}", chip.suffix), chip.name, flags);
    // GlobalISel is known to be incomplete, and leaves to SelectionDAG what it cannot select.
    offer("amdgcn", fmt::format("amdgcn{}-gisel", chip.suffix),
          fmt::format("{}, by GlobalISel", chip.name),
          flags + " -mllvm -global-isel -mllvm -global-isel-abort=0");
  }
  // No function that takes a struct passes the machine verifier on this back end.
  offer("nvptx64", "nvptx", "nvptx64", "--target=nvptx64-nvidia-nvcl -S");
  // Before version 20, Clang leaves SPIR-V to an outside translator.
  if (major >= 20) offer("spirv64", "spirv", "spirv64", "--target=spirv64 -c " + verifier);

  // These chips cannot make calls, so the built-in functions are linked in. LLVM declares that
  // their code does not pass the machine verifier.
  const std::optional<fs::path> libclc = find_r600_libclc(clang, major);
  if (!libclc) return targets;
  const std::string r600 = fmt::format("--target=r600 -Xclang -mlink-builtin-bitcode -Xclang {} -S",
                                       shell_line({*libclc}));
  offer("r600", "r600-cedar", "cedar", r600 + " -mcpu=cedar");
  // LLVM cannot select a store to global memory for this one, so it is offered only on request.
  if (contains(wanted, "rv770")) offer("r600", "r600-rv770", "rv770", r600 + " -mcpu=rv770");
  return targets;
}

}  // namespace clstress
