// Finds an offline compiler's dialect from the macros that it defines.
#include "core/files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/offline.hpp"
#include "watchdog/discovery/program_stamps.hpp"
#include "watchdog/discovery/user_paths.hpp"
#include "watchdog/invocation.hpp"

namespace clstress {
namespace {

constexpr double query_seconds = 60;
constexpr const char* narrow_macro = "HAS_32_BIT_ADDRESSES";

// Those of `macros` that the compiler defines. It stops at the #error, before any back end.
std::vector<std::string> defined_macros(const Target& target, std::vector<std::string> macros,
                                        const std::string& options) {
  std::string source =
      fmt::format("#if __SIZEOF_SIZE_T__ == 4\n#define {}\n#endif\n", narrow_macro);
  for (const std::string& macro : macros) {
    source += fmt::format("#ifdef {0}\n#warning <{0}>\n#endif\n", macro);
  }
  const ScratchFolder folder;
  const fs::path kernel = folder.path() / "macros.cl";
  write_file(kernel, source + "#error done\n", Durability::cached);
  const std::string output =
      run_process(offline_invocation(target, folder.path(), kernel, options), query_seconds).output;
  std::erase_if(macros, [&](const std::string& macro) { return !contains(output, macro + ">"); });
  return macros;
}

Dialect claimed_dialect(const Target& target) {
  // The back end for r600 has no generic address space, whatever the front end accepts.
  const bool is_r600 = contains(join(target.command, " "), "=r600");
  Dialect dialect{.extensions = full_dialect().extensions};
  dialect.extensions.insert(dialect.extensions.end(), {"CL_VERSION_3_0", narrow_macro});
  dialect.extensions =
      defined_macros(target, dialect.extensions, is_r600 ? "-cl-std=CL1.2" : "-cl-std=CL3.0");
  if (std::erase(dialect.extensions, narrow_macro) != 0) dialect.address_bits = 32;
  // The back end for SPIR-V refuses the blocks that enqueue_kernel takes, as function pointers.
  if (contains(join(target.command, " "), "=spirv")) {
    std::erase(dialect.extensions, "__opencl_c_device_enqueue");
  }
  if (std::erase(dialect.extensions, "CL_VERSION_3_0") != 0 && !is_r600) {
    // What 3.0 made optional, 2.0 requires.
    if (dialect.has("__opencl_c_device_enqueue") && dialect.has("__opencl_c_pipes")) {
      dialect.versions.push_back(200);
    }
    dialect.versions.push_back(300);
  }
  return dialect;
}

Completion answer_in(const ScratchFolder& folder, Target compiler,
                     const std::vector<std::string>& arguments) {
  compiler.command.resize(1);
  compiler.command.insert(compiler.command.end(), arguments.begin(), arguments.end());
  return run_process(offline_invocation(compiler, folder.path(), {}, ""), query_seconds);
}

std::string first_line_of(const std::string& text) {
  return std::string(trim(text.substr(0, text.find('\n'))));
}

}  // namespace

Completion compiler_answer(const Target& compiler, const std::vector<std::string>& arguments) {
  return answer_in(ScratchFolder(), compiler, arguments);
}

// Every ocloc writes it to a file, and only later ones print it too.
std::string ocloc_version(const Target& compiler) {
  const ScratchFolder folder;
  answer_in(folder, compiler, {"query", "OCL_DRIVER_VERSION"});
  const fs::path file = folder.path() / "OCL_DRIVER_VERSION";
  if (!fs::exists(file)) return {};
  const std::string text = read_file(file);
  return first_line_of(text.substr(0, text.find('\0')));
}

Target described_compiler(Target target) {
  with_absolute_paths({target.command.front()}, target.name.c_str(), {}, !target.wrapper.empty());
  // An unknown program is run only on cases, and is assumed to support plain OpenCL C 1.2.
  if (target.platform.starts_with("clang")) {
    const Completion answer = compiler_answer(target, {"--version"});
    target.version = answer.exit_code == 0 ? first_line_of(answer.output) : "";
    target.dialect = claimed_dialect(target);
  } else if (target.platform.starts_with("ocloc")) {
    target.version = ocloc_version(target);
    target.dialect = claimed_dialect(target);
  }
  target.build_id = hex_hash_of(target.version + program_stamps(target));
  return target;
}

}  // namespace clstress
