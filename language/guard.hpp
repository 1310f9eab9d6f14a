// Some drivers compile only at launch, but a mutant's wild store can corrupt a warm worker and its
// endless loop can freeze a desktop. A guard lets a kernel be launched without running: one more
// argument, which the case sets to 0, and an early return on it.
#pragma once

#include <optional>

#include "core/test_case.hpp"
#include "language/program.hpp"

namespace clstress {

// Nothing when a kernel cannot be guarded, because a macro or an included file defines it.
std::optional<TestCase> with_guard(const TestCase& test, const Program& program);

bool is_guarded(const TestCase& test);
// Whether each kernel still takes the argument and begins with the return, after an edit.
bool guard_holds(const Program& program);
// Undoes with_guard(), in any layout.
TestCase without_guard(const TestCase& test);

}  // namespace clstress
