// The checks that a candidate must pass before it is run.
#pragma once

#include <array>
#include <cstdint>

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

// Compared in order: tokens, brackets and separators, used declarations, the distance of types and
// numbers from `int` and 0, bytes, work-items, and the size of the options and arguments. Every
// accepted edit lowers it, so a reduction ends. Brackets count apart because one pass may add some
// that a later pass removes.
using CaseSize = std::array<std::uint64_t, 7>;
CaseSize size_of(const TestCase& test, const Program& program);

// Options under which the parser also warns of values that are read before they are set.
constexpr const char* unset_value_warnings = " -Wuninitialized -Wconditional-uninitialized";

// Whether `after` has no new kind of error or extension, no new warning of undefined behaviour, and
// a kernel if `before` had one.
bool adds_no_defect(const Program& before, const Program& after);

// Counts the loops with no exit, whose condition their body cannot change.
std::size_t endless_loops(const Program& program);

}  // namespace clstress::passes
