// Signals that would end their process if no handler took them.
#pragma once

#include <sys/types.h>

#include <csignal>
#include <cstdint>

#include "watchdog/tracing/unwinder.hpp"

namespace clstress {

struct Fault {
  pid_t process = 0;
  int signal = 0;
  std::uint64_t address = 0;  // Of the memory that could not be accessed.
  bool stack_overflow = false;
  Backtrace trace;
};

inline bool is_fault(int signal) {
  return signal == SIGSEGV || signal == SIGBUS || signal == SIGILL || signal == SIGFPE ||
         signal == SIGABRT || signal == SIGTRAP || signal == SIGSYS;
}

inline bool overflows_stack(const RawStack& stack, std::uint64_t sp, std::uint64_t address) {
  constexpr std::uint64_t near = 4096;
  const Mapping* holder = find_mapping(stack.mappings, sp);
  return sp != 0 &&
         (holder == nullptr || !holder->writable || (sp - near <= address && address < sp + near));
}

}  // namespace clstress
