#include "watchdog/supervision/runner_options.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/files.hpp"
#include "core/process.hpp"
#include "core/text.hpp"
#include "watchdog/tracing/elf_image.hpp"

namespace clstress {
namespace {

// A sanitizer prints better stacks than ours, and its leak check needs ptrace for itself.
bool is_sanitizer_build(const Target& target) {
  // The only sign of one that is in a wrapper's own root.
  if (const auto preload = target.environment.find("LD_PRELOAD");
      preload != target.environment.end() &&
      (contains(preload->second, "libasan.") || contains(preload->second, "libtsan.") ||
       contains(preload->second, "libclang_rt.asan") ||
       contains(preload->second, "libclang_rt.tsan"))) {
    return true;
  }
  std::string path = target.library;
  if (!target.command.empty()) {
    path = find_on_path(target.command.front()).value_or(target.command.front());
  }
  const ElfImage image(path);
  return std::ranges::any_of(std::array{"__asan_init", "__msan_init", "__tsan_init"},
                             [&](auto name) { return image.dynamic_symbol(name).has_value(); });
}

bool is_tracing_tool(const std::string& word) {
  constexpr std::array tools{"gdb",    "gdbserver", "lldb",     "strace",
                             "ltrace", "rr",        "valgrind", "proot"};
  return std::ranges::count(tools, fs::path(word).filename().native()) != 0;
}

}  // namespace

bool can_be_traced(const Target& target) {
  const char* forbidden = std::getenv("CLSTRESS_NO_PTRACE");
  if (forbidden != nullptr && std::string_view(forbidden) == "1") return false;
  return std::ranges::none_of(target.wrapper, is_tracing_tool) && !is_sanitizer_build(target);
}

}  // namespace clstress
