// A guard lets a kernel be launched without running its body: an extra argument, which the case
// sets to 0, and an early return when it is 0. Some drivers compile only at launch, but running a
// mutant is unsafe: a wild store can corrupt the worker, and an endless loop can freeze a desktop.
#pragma once

#include <optional>

#include "core/test_case.hpp"
#include "language/program.hpp"

namespace clstress {

// Returns nothing if a kernel cannot be guarded, because a macro or an included file defines it.
std::optional<TestCase> with_guard(const TestCase& test, const Program& program);

bool is_guarded(const TestCase& test);
// Whether each kernel still takes the argument and begins with the return, after an edit.
bool guard_holds(const Program& program);
// Whether the node is a guard's `if` or its `return`.
bool is_part_of_guard(const Node& node);
// Undoes with_guard(), even after the source has been reformatted.
TestCase without_guard(const TestCase& test);

}  // namespace clstress
