// What a candidate must meet before a driver sees it.
#pragma once

#include <array>
#include <cstdint>

#include "reducer/passes/pass.hpp"

namespace clstress::passes {

// Ordered, with no endless descent. Brackets and separators come second, since a pass may add some
// that a later one takes away.
using Bulk = std::array<std::uint64_t, 5>;
Bulk bulk_of(const TestCase& test, const Program& program);

// Options under which the parser also warns of values that are read before they are set.
constexpr const char* unset_value_warnings = " -Wuninitialized -Wconditional-uninitialized";

// It has no new kind of error or extension and no new warning of undefined behaviour, and it has a
// kernel if there was one.
bool is_as_sound(const Program& before, const Program& after);

// Loops that nothing leaves, and whose condition nothing in them can change.
std::size_t endless_loops(const Program& program);

}  // namespace clstress::passes
