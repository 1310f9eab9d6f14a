#include "watchdog/discovery/program_stamps.hpp"

#include "core/files.hpp"
#include "core/scratch.hpp"
#include "core/text.hpp"
#include "watchdog/discovery/user_paths.hpp"
#include "watchdog/file_stamp.hpp"
#include "watchdog/invocation.hpp"

namespace clstress {
namespace {

// Only a program that runs under the wrapper sees its files. The wrapper may print lines too.
std::string stamps_under_wrapper(Target compiler) {
  constexpr const char* script = R"sh(
    program=$(command -v "$0") || exit
    { echo "$program"; ldd "$program" | sed -n 's/.*=> \(\/.*\) (0x.*/\1/p'; } |
      while read -r file; do stat -L -c 'file stamp %s %.9Y' "$file"; done)sh";
  constexpr double seconds = 60;
  compiler.command = {"sh", "-c", script, compiler.command.front()};
  compiler.options.clear();
  const ScratchFolder folder;
  const std::string output =
      run_process(offline_invocation(compiler, folder.path(), {}, ""), seconds).output;
  std::string stamps;
  for (const std::string_view line : split(output, '\n')) {
    if (line.starts_with("file stamp ")) stamps += line;
  }
  return stamps;
}

}  // namespace

std::string program_stamps(const Target& compiler) {
  if (!compiler.wrapper.empty()) return stamps_under_wrapper(compiler);
  const std::string& name = compiler.command.front();
  const fs::path program = contains(name, "/") ? fs::path(name) : find_on_path(name).value_or(name);
  std::string stamps = file_stamp(program);
  for (const fs::path& library : libraries_needed_by(program)) stamps += file_stamp(library);
  return stamps;
}

}  // namespace clstress
