// Starts a program so that it is traced from its first instruction and cannot outlive us.
#pragma once

#include <sys/types.h>

#include "core/descriptor.hpp"
#include "core/process.hpp"

namespace clstress {

struct StartedProgram {
  pid_t pid = 0;  // It leads a process group. The calling thread must reap it.
  bool traced = false;
  Descriptor kill_pipe;  // Once this is closed, by us or by our death, the group is killed.
};

// A traced program runs nothing until the caller resumes it. Throws as Process does.
StartedProgram start_traced(Invocation invocation, bool use_ptrace);

}  // namespace clstress
