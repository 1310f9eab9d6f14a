#include "watchdog/tracing/unwinder.hpp"

#include <sys/ptrace.h>
#include <sys/user.h>

#include <map>
#include <mutex>

#include "watchdog/tracing/module_symbols.hpp"

namespace clstress {
namespace {

int find_no_debug_file(Dwfl_Module* /*module*/, void** /*data*/, const char* /*name*/,
                       Dwarf_Addr /*base*/, const char* /*file*/, const char* /*link*/,
                       GElf_Word /*checksum*/, char** /*found*/) {
  return -1;
}

// libdw would open the module's path in our own root.
int find_mapped_file(Dwfl_Module* module, void** files, const char* name, Dwarf_Addr base,
                     char** found, Elf** elf) {
  const std::string path = static_cast<const ProcessFiles*>(*files)->our_path(name);
  return dwfl_linux_proc_find_elf(module, files, path.c_str(), base, found, elf);
}

int set_module_data(Dwfl_Module* /*module*/, void** data, const char* /*name*/, Dwarf_Addr /*base*/,
                    void* value) {
  *data = value;
  return DWARF_CB_OK;
}

const Dwfl_Callbacks unwind_tables_only{.find_elf = find_mapped_file,
                                        .find_debuginfo = find_no_debug_file};

bool is_executable(const RawStack& stack, std::uint64_t address) {
  const Mapping* mapping = find_mapping(stack.mappings, address);
  return mapping != nullptr && mapping->executable;
}

int collect_frame(Dwfl_Frame* frame, void* argument) {
  RawStack& stack = *static_cast<RawStack*>(argument);
  Dwarf_Addr address = 0;
  bool interrupted = false;
  // Past code without unwind tables libdw guesses, and a wrong guess leads outside all code.
  if (!dwfl_frame_pc(frame, &address, &interrupted) || !is_executable(stack, address)) {
    return DWARF_CB_ABORT;
  }
  stack.addresses.push_back({address, !interrupted});
  return stack.addresses.size() < most_frames ? DWARF_CB_OK : DWARF_CB_ABORT;
}

void collect_frames(pid_t thread, RawStack& stack) {
  const DwflSession session(dwfl_begin(&unwind_tables_only), dwfl_end);
  dwfl_linux_proc_report(session.get(), thread);
  dwfl_report_end(session.get(), nullptr, nullptr);
  dwfl_getmodules(session.get(), set_module_data, &stack.files, 0);
  if (dwfl_linux_proc_attach(session.get(), thread, true) == 0) {
    dwfl_getthread_frames(session.get(), thread, collect_frame, &stack);
  }
}

// After a call through a wild pointer, the return address on top of the stack leads to the caller.
// After a wild jump, as by a broken switch, it lies above the function's own frame.
void collect_frames_of_wild_call([[maybe_unused]] pid_t thread, [[maybe_unused]] RawStack& stack) {
#ifdef __x86_64__
  user_regs_struct actual{};
  if (ptrace(PTRACE_GETREGS, thread, nullptr, &actual) != 0) return;
  user_regs_struct caller = actual;
  constexpr int most_words = 64;
  for (int word = 0; word < most_words; ++word) {
    caller.rip = ptrace(PTRACE_PEEKDATA, thread, caller.rsp, nullptr) - 1;
    caller.rsp += sizeof caller.rip;
    if (is_executable(stack, caller.rip)) break;
  }
  ptrace(PTRACE_SETREGS, thread, nullptr, &caller);
  collect_frames(thread, stack);
  ptrace(PTRACE_SETREGS, thread, nullptr, &actual);
#endif
}

}  // namespace

RawStack unwind(pid_t thread) {
  RawStack stack{.mappings = read_mappings(thread), .files = ProcessFiles(thread)};
  if (const std::uint64_t pc = position_of(thread).pc; pc != 0 && is_executable(stack, pc)) {
    collect_frames(thread, stack);
    if (stack.addresses.empty()) stack.addresses.push_back({pc, false});
  } else {
    collect_frames_of_wild_call(thread, stack);
  }
  return stack;
}

Backtrace symbolize(const RawStack& stack, const std::filesystem::path& worker_folder) {
  // By MappedFile::key.
  using Modules = std::map<std::string, std::unique_ptr<ModuleSymbols>>;
  static Modules modules;
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  Backtrace trace;
  Modules built_modules;
  for (const auto& [address, is_return] : stack.addresses) {
    const Mapping& mapping = *find_mapping(stack.mappings, address);
    const bool in_folder = stack.files.own_path(mapping.path).starts_with(worker_folder.native());
    const bool in_memory = mapping.path.empty() || mapping.path.starts_with("/memfd:") ||
                           mapping.path.starts_with("/dev/zero") || mapping.path == "[heap]";
    trace.in_generated_code |= in_folder || in_memory;
    if (!mapping.is_file()) {
      const std::uint64_t offset = address - mapping.begin;
      const std::string name = std::filesystem::path(mapping.path).filename();
      trace.frames.push_back({.module = in_memory || in_folder ? "" : name, .offset = offset});
      continue;
    }
    const MappedFile file = stack.files.file_of(mapping);
    auto& module = (in_folder ? built_modules : modules)[file.key];
    if (!module) module = std::make_unique<ModuleSymbols>(file.path, stack.files.root());
    trace.frames.push_back(
        module->frame_at(address - module->image().load_address(mapping), is_return));
  }
  return trace;
}

}  // namespace clstress
