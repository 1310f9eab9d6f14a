// The registers of a thread that the caller traces and has stopped. All that depends on the
// processor is here; on any but x86-64, reading gives nothing.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace clstress {

std::optional<std::uint64_t> next_instruction(pid_t thread);
void jump_to(pid_t thread, std::uint64_t address);
// For a thread at the first instruction of a function.
void return_to_caller(pid_t thread);

// What a thread in a forked process needs to continue in this one's place.
struct ThreadState {
  std::vector<char> general;
  std::vector<char> vector;
  std::uint64_t blocked_signals = 0;
};
std::optional<ThreadState> state_of(pid_t thread);
void set_state(pid_t thread, ThreadState state);

}  // namespace clstress
