#include "watchdog/tracing/registers.hpp"

#include <elf.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>

#include <cerrno>
#include <cstddef>

namespace clstress {

#ifdef __x86_64__

namespace {

constexpr std::size_t instruction_pointer = offsetof(user_regs_struct, rip);
constexpr std::size_t stack_pointer = offsetof(user_regs_struct, rsp);

std::vector<char> read_register_set(pid_t thread, long set) {
  std::vector<char> bytes(16 << 10);
  iovec place{bytes.data(), bytes.size()};
  bytes.resize(ptrace(PTRACE_GETREGSET, thread, set, &place) == 0 ? place.iov_len : 0);
  return bytes;
}

void write_register_set(pid_t thread, long set, std::vector<char>& bytes) {
  iovec place{bytes.data(), bytes.size()};
  ptrace(PTRACE_SETREGSET, thread, set, &place);
}

}  // namespace

std::optional<std::uint64_t> next_instruction(pid_t thread) {
  errno = 0;
  const long address = ptrace(PTRACE_PEEKUSER, thread, instruction_pointer, nullptr);
  if (errno != 0) return std::nullopt;
  return address;
}

void jump_to(pid_t thread, std::uint64_t address) {
  ptrace(PTRACE_POKEUSER, thread, instruction_pointer, address);
}

void return_to_caller(pid_t thread) {
  const std::uint64_t top = ptrace(PTRACE_PEEKUSER, thread, stack_pointer, nullptr);
  jump_to(thread, ptrace(PTRACE_PEEKDATA, thread, top, nullptr));
  ptrace(PTRACE_POKEUSER, thread, stack_pointer, top + sizeof top);
}

// The general registers include the thread pointer, and the system call to be restarted.
std::optional<ThreadState> state_of(pid_t thread) {
  ThreadState state{read_register_set(thread, NT_PRSTATUS),
                    read_register_set(thread, NT_X86_XSTATE)};
  if (ptrace(PTRACE_GETSIGMASK, thread, sizeof state.blocked_signals, &state.blocked_signals) !=
      0) {
    return std::nullopt;
  }
  return state;
}

void set_state(pid_t thread, ThreadState state) {
  write_register_set(thread, NT_PRSTATUS, state.general);
  write_register_set(thread, NT_X86_XSTATE, state.vector);
  ptrace(PTRACE_SETSIGMASK, thread, sizeof state.blocked_signals, &state.blocked_signals);
}

#else

std::optional<std::uint64_t> next_instruction(pid_t /*thread*/) { return std::nullopt; }
void jump_to(pid_t /*thread*/, std::uint64_t /*address*/) {}
void return_to_caller(pid_t /*thread*/) {}
std::optional<ThreadState> state_of(pid_t /*thread*/) { return std::nullopt; }
void set_state(pid_t /*thread*/, ThreadState /*state*/) {}

#endif

}  // namespace clstress
