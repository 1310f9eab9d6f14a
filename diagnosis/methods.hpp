// The ways to find a culprit. Each leaves the name empty where it cannot tell.
#pragma once

#include "core/finding.hpp"
#include "diagnosis/experiments.hpp"

namespace clstress::diagnosis {

// failing_pass.cpp: the pass that a stack, or LLVM's own stack dump, names.
Culprit failing_pass(const Outcome& outcome);
// The same for a hang or a slow build, which must be in that pass at two different times.
Culprit sampled_pass(Experiments& experiments);
// The library that it fails in, if that is a component with one job.
Culprit failing_library(const Outcome& outcome);

// messages.cpp
Culprit missing_builtin(const Outcome& outcome);
Culprit failed_assertion(const Outcome& outcome);  // Or Rust's panic.

// wrong_builtin.cpp
Culprit wrong_builtin(Experiments& experiments);

// switches.cpp: the part that one of the driver's variables turns off, or -cl-opt-disable.
Culprit curing_switch(Experiments& experiments);
Culprit optimiser(Experiments& experiments);

// bisection.cpp: the first pass under -opt-bisect-limit that brings the failure.
Culprit bisected_pass(Experiments& experiments);

// llvm_reproducer.cpp: for Clang, the IR and the `opt` or `llc` line. A culprit with no name gets
// that of the stage that fails.
void add_llvm_reproducer(Experiments& experiments, Culprit& culprit);
// dumped_ir.cpp: for a driver that can dump its IR.
void add_dumped_ir(Experiments& experiments, Culprit& culprit);

}  // namespace clstress::diagnosis
