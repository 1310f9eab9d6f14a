// A signature names a bug: equal for every case that meets it on one build of a driver, whatever
// the addresses, install paths, kernel's names or the worker's history.
#pragma once

#include <string>

#include "core/outcome.hpp"
#include "core/test_case.hpp"
#include "language/program.hpp"

namespace clstress {

// Empty for a success. `source` is the kernel, whose own names are taken out of messages.
std::string signature_of(const Outcome& outcome, const std::string& source);

// Whether two outcomes are one bug. A hang, and memory that grows past the cap in the same part of
// the compiler, are.
bool same_failure(const Outcome& a, const Outcome& b);

// A crash by a signal, other than a stack overflow: how damaged memory ends a compiler.
bool is_sudden_death(const Outcome& outcome);

// A SIGSEGV or SIGBUS other than a stack overflow.
bool is_wild_access(const Outcome& outcome);

// One fault can be reached from several callers, so findings that agree but for the outermost of
// three frames are one bug. Empty for a signature with fewer frames.
std::string without_outer_frame(const std::string& signature);

// A wild access lands in another place for each kernel, and wrong code needs optimisation in one
// kernel and not in the next. So two of either are also one bug when their reduced kernels call the
// same uncommon built-ins. Empty for any other failure or kernel.
std::string signature_by_builtins(const Outcome& outcome, const Program& reduced);

// Where a race shows changes from run to run. So under a load that allows one, every crash and hang
// gets the signature of that load.
void sign_as_race(const Load& load, Outcome& outcome);

// A line for the head of a bug report.
std::string title_of(const Outcome& outcome);
// Wrong code has no place or message, so its title names the built-ins of a small reproducer.
std::string title_of(const Outcome& outcome, const Program& reproducer);

// A diagnostic or assertion without its paths, positions, numbers and the kernel's names.
std::string normalised_message(const std::string& message, const std::string& source);
std::string without_paths(const std::string& message);
// Of a message, or of a stored signature that still has the shape of the dump.
std::string without_dump(const std::string& message);

}  // namespace clstress
